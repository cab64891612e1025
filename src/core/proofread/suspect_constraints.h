// Finds the drawn constraints, such as thermometers, that may be misprinted in a faulty puzzle.
#ifndef NINE_PROOFREAD_SUSPECT_CONSTRAINTS_H
#define NINE_PROOFREAD_SUSPECT_CONSTRAINTS_H

#include "core/puzzle/state.h"

constexpr int MAX_SUSPECT_CONSTRAINTS = 4;

// The indexes are those of constraint_set_get().
typedef struct {
    int count; // of all suspects; only the first few are stored
    int indexes[MAX_SUSPECT_CONSTRAINTS];
    cell_set cells;
} suspect_list;

// Returns the constraints other than units and cages that the full `board` violates.
suspect_list find_violated_constraints(const constraint_set *constraints, const digit_board *board);

// Returns each listed constraint without which `state` has a solution. It is empty if the search
// exceeds its budget.
suspect_list find_removable_constraints(const puzzle_state *state);

#endif
