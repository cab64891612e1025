// Compares boxes of either orientation with the regions of a jigsaw, by the edges alone.
#ifndef NINE_INFERENCE_REGIONS_H
#define NINE_INFERENCE_REGIONS_H

#include "core/recognition/boundaries.h"

typedef struct {
    int box_width;
    float transposition_cost; // that the boxes have the other orientation; INFINITY if square
    bool is_jigsaw;
    bool may_be_colored; // no borders are drawn, but colors may mark regions
    bool is_drawn;       // the boxes or regions were observed, and are not merely assumed
    edge_set borders;    // of the most probable jigsaw, even if they form no valid regions
    edge_set uncertain_borders;
} region_estimate;

// With `has_cages`, colors are taken to mark cages.
region_estimate estimate_regions(const structure_sites *sites, bool has_cages);

#endif
