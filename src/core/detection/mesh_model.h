// The mesh model: estimates from lines and ink alone whether a mesh lies on a Sudoku, so that the
// cells of other meshes need not be classified. models/stages/lattices.py fits it.
#ifndef NINE_DETECTION_MESH_MODEL_H
#define NINE_DETECTION_MESH_MODEL_H

#include "core/detection/ink_features.h"
#include "core/detection/line_features.h"

// The inputs of the model. Every field consists of floats.
typedef struct {
    float is_size[6]; // 4, 6, 8, 9, 12 and 16
    float log_cell_size;
    float log_aspect_ratio;       // of a cell, without its sign
    float skew;                   // the cosine of the angle between the axes, without its sign
    float log_taper;              // between the first and the last column, plus the same for rows
    float residual, max_residual; // from a smooth surface, in cells
    float max_log_spacing_ratio;  // between two adjacent rows or columns
    line_features lines;
    ink_features ink;
} mesh_features;

typedef struct {
    float log_odds;  // that each cell of the mesh is a cell of one Sudoku of the same size
    float log_error; // if so, the expected greatest distance between their centers, in cells
} mesh_estimate;

// `mesh` may have any orientation, and may extend outside the image.
void measure_mesh_features(const image_pyramid *pyramid, const grid_mesh *mesh,
                           mesh_features *features);

mesh_estimate run_mesh_model(const mesh_features *features);

#endif
