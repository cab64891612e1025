// Summarizes the lines of a mesh as inputs of the mesh model.
//
// Every feature is invariant under rotation and reflection of the mesh, and ignores edges outside
// the image. A weight is the logarithm of edge_measurement.weight, and a pair is {least, greatest}.
#ifndef NINE_DETECTION_LINE_FEATURES_H
#define NINE_DETECTION_LINE_FEATURES_H

#include "core/detection/mesh_lines.h"

// Of the thin lines, of the inner box lines, or of the borders.
typedef struct {
    float support, low_support; // the mean of the edges, and their first decile
    float min_line_support;
    float log_contrast; // the median
    float weight_quartiles[3];
    float log_step;
    float offset, max_line_offset;
} line_group_features;

// Of the band of cells beyond one border.
typedef struct {
    float support;         // of the inner lines, where they would continue
    float relative_weight; // of those, to the same lines inside the border
    float closing_support; // of the next line that is parallel to the border
} continuation_features;

typedef struct {
    line_group_features thin_lines, box_lines, borders;
    float box_weight_excess[2]; // of box lines over thin lines, on each axis
    float box_step_excess[2];   // the same for the step, which shows shaded boxes
    float box_weight_margin;    // of the lightest box line over the boldest thin line
    float border_weight_margin; // of the lightest border over the box lines
    float band_supports[2];     // of the edges that cross one row or column
    float light_fraction;       // of the inner edges
    float weight_range;         // between the first and last deciles of the inner edges
    float bold_fraction;        // of the inner edges, above the middle of that range
    float loose_end_fraction;   // of the inner intersections, with exactly one bold edge
    float region_cell_fraction; // of the cells, in a region of bold edges that has `size` cells
    float log_region_count;     // relative to `size`
    continuation_features continuations[4]; // in descending order of support
} line_features;

void compute_line_features(const mesh_lines *lines, line_features *features);

#endif
