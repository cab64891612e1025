// Accumulates the frames of a video into the observation of one grid.
#ifndef NINE_PIPELINE_FUSED_GRID_H
#define NINE_PIPELINE_FUSED_GRID_H

#include "core/pipeline/grid.h"
#include "core/recognition/temporal_fusion.h"

// A frame with more uncertain cells is poor as a whole.
constexpr int MAX_UNCERTAIN_CELLS_PER_FRAME = 6;

typedef struct {
    page_grid grid;
    fused_probabilities cells[MAX_CELLS];
    int contradiction_counts[MAX_CELLS]; // consecutive frames that contradict a confirmed cell
    int agreement_count;                 // consecutive frames with the same confident result
} fused_grid;

// Starts anew from a `keyframe`, a frame that was processed as a page. Then add it as a frame.
void fused_grid_init(fused_grid *fused, const page_grid *keyframe);

// Replaces the rules by those of `keyframe`; edges and sums are not fused. Then add it as a frame.
void fused_grid_set_rules(fused_grid *fused, const page_grid *keyframe);

// Adds the newly classified `cells` of `frame`, and infers the grid again. Returns those that were
// accepted. It may swap the role hypotheses of `frame`.
cell_set fused_grid_add_frame(fused_grid *fused, page_grid *frame, cell_set cells);

// Whether enough consecutive frames have given the same confident result.
bool fused_grid_is_confirmed(const fused_grid *fused);

int count_uncertain_cells(const grid_result *result);

#endif
