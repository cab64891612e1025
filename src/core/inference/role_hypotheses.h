// Selects among the hypotheses about which digits are givens and which are entries.
#ifndef NINE_INFERENCE_ROLE_HYPOTHESES_H
#define NINE_INFERENCE_ROLE_HYPOTHESES_H

#include "core/inference/givens.h"
#include "core/inference/grid_model.h"

typedef struct {
    float cost; // the negative log-posterior plus a constant; comparable between sets of rules
    given_estimate estimate;
    cell_probabilities cells[MAX_CELLS]; // with the selected hypothesis applied
    // The total posterior of the hypotheses that disagree on whether a cell holds a given.
    float role_error_probabilities[MAX_CELLS];
} role_selection;

// Selects the best hypothesis under the rules of `model`.
void select_roles(const grid_model *model, role_selection *selection);

// Returns a lower bound on the cost of select_roles() under any rules.
float compute_min_role_cost(const grid_model *model);

// Returns the givens under the hypothesis with the highest prior, without using the rules.
// `are_givens_optional` is may_have_no_givens(), with which handwriting is never a given.
digit_board get_observed_givens(const grid_model *model, bool are_givens_optional);

// The same for any `hypothesis` below ROLE_HYPOTHESIS_COUNT.
digit_board get_hypothesis_givens(const grid_model *model, int hypothesis,
                                  bool are_givens_optional);

// Returns the mean number of givens under the priors of the hypotheses.
float compute_expected_given_count(const grid_model *model);

// Returns the index of the hypothesis with the highest prior.
int find_highest_prior(const grid_model *model);

// Returns the most probable digit of each cell in either role, without using the rules.
digit_board get_observed_digits(const grid_model *model);

// Updates the priors of the hypotheses with the knowledge that the digit observed in `cell` has the
// role `cell_class`, which is NINE_GIVEN or NINE_ENTRY. Call it before model_set_cell().
void update_role_priors(grid_model *model, int cell, nine_kind cell_class);

#endif
