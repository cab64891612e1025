// The solver for any rules: propagation and depth-first search within a budget.
#ifndef NINE_SOLVER_GENERAL_SEARCH_H
#define NINE_SOLVER_GENERAL_SEARCH_H

#include "core/base/cancellation.h"
#include "core/puzzle/board.h"

// As count_solutions_cancellable(), for a `limit` of at least 1. Subtracts the work done from
// `*budget`. Sets it to -1 if the search stopped early, because the budget ran out, an allocation
// failed or `cancellation` was cancelled. For a puzzle with several parts, `puzzle_solution`
// receives all cells of the first solution, if there is one. Otherwise it must be nullptr.
uint64_t search_general(const constraint_set *constraints, const digit_board *givens,
                        uint64_t limit, int64_t *budget, digit_board solutions[2],
                        puzzle_board *puzzle_solution, const cancellation_token *cancellation);

#endif
