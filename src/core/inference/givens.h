// Infers the givens: the most probable ones, given that a puzzle nearly always has a unique
// solution.
#ifndef NINE_INFERENCE_GIVENS_H
#define NINE_INFERENCE_GIVENS_H

#include "core/puzzle/board.h"
#include "core/recognition/cell_probabilities.h"
#include "core/solver/search_memo.h"

typedef struct {
    digit_board givens;
    digit_board solution; // empty unless `status` is NINE_SOLVED
    nine_status status;
    float posterior[MAX_CELLS][MAX_SIZE + 1]; // of each given in each cell; index 0 is no given
    float occlusion_factor; // by which `status` raises the odds that a cell is occluded; at least 1
    float log_evidence;     // the log-probability of the observation, summed over the hypotheses
} given_estimate;

// Returns whether the rules of `spec` can determine a solution with few givens or none, as cages,
// thermometers and negative constraints can.
bool may_have_no_givens(const puzzle_spec *spec);

// `rules_solution` is the unique solution of `constraints` without givens, or else empty. A role
// hypothesis must have been applied to `cells`. The most probable givens get the solver's
// `search_budget`, and all alternatives share SHARED_SEARCH_BUDGET. `memo` may be nullptr.
void estimate_givens(const constraint_set *constraints, const digit_board *rules_solution,
                     const cell_probabilities cells[], int64_t search_budget, search_memo *memo,
                     given_estimate *estimate);

// Returns a lower bound on -log_evidence without a search: 0 unless the givens are far too few.
float compute_min_givens_cost(const constraint_set *constraints, const cell_probabilities cells[]);

#endif
