// The solver's interface. It selects the vectorized search for classic rules, or else the general
// search, whose work is bounded by a budget. One part of a puzzle is solved together with the
// others, whose givens come from `puzzle_givens` in its spec.
#ifndef NINE_SOLVER_SOLVER_H
#define NINE_SOLVER_SOLVER_H

#include "core/puzzle/whole_puzzle.h"

// A budget counts units of work of about a microsecond. It is not a time, so that results are the
// same on every machine.
constexpr int DEFAULT_SEARCH_BUDGET = 2'000'000;

// The limit of state_count_solutions() for classic rules, whose search takes about constant time
// per solution. Enumerating this many takes about as long as DEFAULT_SEARCH_BUDGET.
constexpr int MAX_CLASSIC_SOLUTION_COUNT = 10'000'000;

// Returns the number of solutions, stopping at `limit` or when DEFAULT_SEARCH_BUDGET runs out.
// Writes the first two to `solutions`, which may be nullptr.
uint64_t count_puzzle_solutions(const constraint_set *constraints, const digit_board *givens,
                                uint64_t limit, digit_board solutions[2]);

// As count_puzzle_solutions(), but also stops when `cancellation`, which may be nullptr, is
// cancelled.
uint64_t count_solutions_cancellable(const constraint_set *constraints, const digit_board *givens,
                                     uint64_t limit, digit_board solutions[2],
                                     const cancellation_token *cancellation);

// Returns the status of the puzzle. Writes the solution to `solution` if the status is NINE_SOLVED,
// and otherwise an empty board. Subtracts its work from `*budget`, which several calls may share.
// When that reaches 0, the status is NINE_TOO_HARD, unless the givens conflict or the rules are
// classic.
nine_status solve_with_budget(const constraint_set *constraints, const digit_board *givens,
                              int64_t *budget, digit_board *solution);

// As solve_with_budget(). Cancelling `cancellation`, which may be nullptr, has the same effect as
// an exhausted budget.
nine_status solve_cancellable(const constraint_set *constraints, const digit_board *givens,
                              int64_t *budget, digit_board *solution,
                              const cancellation_token *cancellation);

// Solves the givens of `state` and evaluates its entries, which sets all of its result fields.
void state_evaluate(puzzle_state *state);

// As state_evaluate() for every part, but with one search. A given in a shared cell counts for both
// parts, and if they have different ones, there is no solution. Each part gets the status of the
// whole puzzle, or NINE_CONFLICT if its own givens violate a constraint. If the rules of the parts
// differ, as cages do, each part is solved under its own rules.
void whole_puzzle_evaluate(const whole_puzzle *puzzle);

// Returns the number of solutions of an evaluated `state`, up to `limit`. Sets `*is_incomplete` if
// the budget or MAX_CLASSIC_SOLUTION_COUNT ended the count.
uint64_t state_count_solutions(const puzzle_state *state, uint64_t limit, bool *is_incomplete);

// Returns the cells in which two solutions of an evaluated `state` differ, or the empty set unless
// its status is NINE_MANY_SOLUTIONS.
cell_set state_find_ambiguous_cells(const puzzle_state *state);

#endif
