// Pools the evidence of sites whose classes look alike locally, so that the rest of the path or of
// the grid decides between them.
#ifndef NINE_INFERENCE_DRAWINGS_POOLING_H
#define NINE_INFERENCE_DRAWINGS_POOLING_H

#include "core/inference/drawings/labeling.h"

// Makes each connected stroke a thermometer or a line as a whole, mainly by whether it has a bulb.
void pool_strokes(int size, variable_costs *costs);

// Takes a V for a chevron in a grid with chevrons and no X, and the reverse.
void pool_chevrons(variable_costs *costs);

#endif
