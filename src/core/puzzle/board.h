// The digits in a puzzle's cells.
#ifndef NINE_PUZZLE_BOARD_H
#define NINE_PUZZLE_BOARD_H

#include "core/puzzle/constraint_set.h"

typedef struct {
    uint8_t digit[MAX_CELLS]; // row by row; 0 in an empty cell and after the grid's last cell
} digit_board;

// These return the number and the set of the cells that have a digit.
int board_count_filled(const digit_board *board);
cell_set board_get_filled_cells(const digit_board *board);

// Returns the cells in which `first` and `second` differ.
cell_set board_find_differences(const digit_board *first, const digit_board *second);

// Returns `givens`, with its empty cells taken from `entries`.
digit_board board_merge(const digit_board *givens, const digit_board *entries);

// Writes, for each empty cell, the digits that are not in a constraint of distinct digits with it.
// A filled cell gets the empty set.
void board_compute_candidates(const constraint_set *constraints, const digit_board *board,
                              digit_set candidates[MAX_CELLS]);

#endif
