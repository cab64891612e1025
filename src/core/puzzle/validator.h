// Finds the constraints that a board violates.
#ifndef NINE_PUZZLE_VALIDATOR_H
#define NINE_PUZZLE_VALIDATOR_H

#include "core/puzzle/board.h"

typedef struct {
    constraint_view view; // the violated constraint; it borrows from the constraint set
    const char *name;     // its static name, such as "row 9"
    int digit;            // a repeated digit, or 0 for another violation, such as a wrong sum
    cell_set cells;       // the cells that violate it
    int index;            // of the constraint, for constraint_set_get()
} constraint_violation;

// Advances `violation`, which must start zeroed except for the first `index` to try, to the next
// violation of `board`, in order of constraint and then of digit. Returns false after the last one.
bool find_next_violation(const constraint_set *constraints, const digit_board *board,
                         constraint_violation *violation);

// Returns the cells of all violations.
cell_set find_conflicting_cells(const constraint_set *constraints, const digit_board *board);

#endif
