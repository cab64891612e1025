// The working state of the inference of one puzzle, with all its parts.
#ifndef NINE_INFERENCE_PUZZLE_MODEL_H
#define NINE_INFERENCE_PUZZLE_MODEL_H

#include "core/inference/grid_model.h"
#include "core/inference/grid_result.h"

typedef struct {
    int part_count; // the length of both arrays
    grid_model *models;
    grid_result *const *results;
} puzzle_model;

// Decides the cells of all parts under the rules and known cells of their models. The earlier
// contents of the results have no effect.
void decide_puzzle(const puzzle_model *puzzle);

#endif
