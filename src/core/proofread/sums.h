// Finds misprinted sums in a killer puzzle. In a cell set, a cage is identified by its first cell.
#ifndef NINE_PROOFREAD_SUMS_H
#define NINE_PROOFREAD_SUMS_H

#include "core/base/cancellation.h"
#include "core/puzzle/board.h"

// Returns the cage whose first cell is `cell`, or nullptr.
const cell_group *find_cage_at(const constraint_set *constraints, int cell);

// Returns the total of the digits of `board` in `cage`.
int compute_cage_total(const cell_group *cage, const digit_board *board);

// Returns the cages whose totals on `board` differ from their sums.
cell_set find_mismatched_cages(const constraint_set *constraints, const digit_board *board);

// Builds `result` from `constraints`, with each sum replaced by its total on the full `board`.
void build_with_board_sums(const constraint_set *constraints, const digit_board *board,
                           constraint_set *result);

// Returns the cages whose sums no distinct digits can reach.
cell_set find_impossible_cages(const constraint_set *constraints);

// Returns the total of all digits in a solution, such as 405.
int compute_board_total(const constraint_set *constraints);

// Returns the total of all sums minus compute_board_total(), or 0 unless cages cover the board.
int compute_sum_excess(const constraint_set *constraints);

// Returns each cage for which subtracting the excess from its sum gives a unique solution.
cell_set find_suspect_cages(const constraint_set *constraints, const digit_board *givens,
                            const cancellation_token *cancellation);

#endif
