// A puzzle as the list of its parts, so that it is fixed and evaluated once, whatever its layout.
// overrides.h applies a fix to it, and solver.h evaluates it.
#ifndef NINE_PUZZLE_WHOLE_PUZZLE_H
#define NINE_PUZZLE_WHOLE_PUZZLE_H

#include "core/puzzle/state.h"

// Both pointers are borrowed.
typedef struct {
    puzzle_state *state;
    // Receives the part's constraints when they change, and `state` then points to it. It may
    // already be `state->constraints`. A single classic grid never uses it.
    constraint_set *storage;
} puzzle_part;

// A part whose other parts are missing, as in a video frame, is a puzzle with `part_count` 1.
typedef struct {
    int part_count;
    puzzle_part parts[MAX_PARTS];
} whole_puzzle;

// Merges the givens of all parts, and stores the result as `puzzle_givens` in the spec of each. It
// does nothing to a puzzle with one part.
void whole_puzzle_merge_givens(const whole_puzzle *puzzle);

#endif
