// Seeded puzzle generators for the tests, and a reference solver.
#ifndef NINE_TESTS_PUZZLES_H
#define NINE_TESTS_PUZZLES_H

#include "core/puzzle/state.h"
#include "core/puzzle/validator.h"

// Advances `*seed`, and returns a number from 0 to `bound` - 1.
int random_below(uint64_t *seed, int bound);

// Builds the rows, columns and boxes of a grid with boxes of the given size.
void build_box_constraints(constraint_set *constraints, int box_width, int box_height);

// Parses 81 characters, with '.' for an empty cell.
digit_board parse_board_line(const char *line);

// Returns a full classic board.
digit_board make_random_solution(uint64_t *seed);

// Returns a classic puzzle with that `solution`, from which no given can be removed.
digit_board make_minimal_puzzle(uint64_t *seed, const digit_board *solution);

// Returns `board` with its digits, lines and bands permuted, and possibly transposed. Equal seeds
// give equal permutations.
digit_board make_isomorph(uint64_t seed, const digit_board *board);

// As solve_with_budget(), with DEFAULT_SEARCH_BUDGET.
nine_status solve_puzzle(const constraint_set *constraints, const digit_board *givens,
                         digit_board *solution);

// Counts the solutions up to `limit`. It uses only the validator, and no code of the solvers.
uint64_t count_by_backtracking(const constraint_set *constraints, digit_board board,
                               uint64_t limit);

#endif
