// The revision of digit combinations and of linear equations.
#ifndef NINE_SOLVER_GENERAL_REVISE_SUMS_H
#define NINE_SOLVER_GENERAL_REVISE_SUMS_H

#include "core/solver/general/propagator.h"

// These revise a constraint of SEARCH_COMBINATIONS or SEARCH_SUM, and return false at a
// contradiction.
bool revise_combinations(propagator *state, const search_constraint *item);
bool revise_sum(propagator *state, const search_constraint *item);

// How far the sum of an equation is above the least value of its left side, and below the greatest.
// A negative slack is a contradiction.
typedef struct {
    int above_min, below_max;
} sum_slack;

// Returns the slack of a SEARCH_SUM, which need not be one of the problem's constraints.
sum_slack compute_sum_slack(propagator *state, const search_constraint *item);

#endif
