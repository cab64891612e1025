// Summarizes the backgrounds and the ink of a mesh's cells as inputs of the mesh model.
//
// Every feature is invariant under rotation and reflection of the mesh, and ignores cells outside
// the image. Lengths are in cells.
#ifndef NINE_DETECTION_INK_FEATURES_H
#define NINE_DETECTION_INK_FEATURES_H

#include "core/geometry/mesh.h"
#include "core/geometry/pyramid.h"

typedef struct {
    float visible_fraction; // of the cells
    float background;       // the median gray level, from 0 to 1
    // Of the cells, those whose background has a contrast of 0.1, 0.3 and 0.55 with the lightest of
    // their neighbors.
    float shaded_fractions[3];
    float checker_contrast;     // between the backgrounds of the two colors of a chessboard
    float log_ink_contrasts[3]; // the first decile, the median and the maximum of the cells
    float center_ink_fraction;  // of the cells, those with ink in their center
    float rim_ink_fraction;     // those with ink only outside it
    float light_ink_fraction;   // of the cells with ink
    // The rest are means over the cells with ink.
    float coverage;        // the fraction of the cell
    float centroid_bias;   // the length of the mean vector from the center to the ink's centroid
    float centroid_offset; // the mean length of that vector
    float spreads[2];      // the standard deviations of the ink on the two axes, the least first
} ink_features;

void compute_ink_features(const image_pyramid *pyramid, const grid_mesh *mesh,
                          ink_features *features);

#endif
