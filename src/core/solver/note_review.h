// Determines which of a player's notes (pencil marks) a hint may rely on.
#ifndef NINE_SOLVER_NOTE_REVIEW_H
#define NINE_SOLVER_NOTE_REVIEW_H

#include "core/puzzle/state.h"

typedef struct {
    // There are notes, but they are not meant to list every candidate. The other fields are empty.
    bool is_partial;
    cell_set missing_solution; // the cells whose notes lack the solution's digit
    // In the other cells, the digits that the notes exclude. Never includes the solution's digit.
    digit_set eliminated[MAX_CELLS];
} note_review;

// Fills `review` from the notes of `state`, which must have a unique solution. Notes that were read
// with low confidence are ignored.
void review_notes(const puzzle_state *state, note_review *review);

#endif
