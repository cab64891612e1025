// Decides the contents of each cell, and which cells are uncertain.
#ifndef NINE_INFERENCE_CELL_DECISIONS_H
#define NINE_INFERENCE_CELL_DECISIONS_H

#include "core/inference/grid_result.h"
#include "core/inference/role_hypotheses.h"

// Sets the fields of `result` from `mesh` to `confirmable_cells`, except `is_printed_answer`, and
// its `score`. `roles` must have been selected for `model` as it is now.
void decide_cells(const grid_model *model, const role_selection *roles, grid_result *result);

// Makes `result` unconfident for a reason that concerns no cell in particular. Records express
// uncertainty only by cells, so this marks the few least clear ones, and no fix confirms them.
void mark_grid_uncertain(const grid_observation *observation, grid_result *result);

bool has_spec_uncertainty(const spec_uncertainty *uncertainty);

#endif
