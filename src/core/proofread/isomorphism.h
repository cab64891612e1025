// Tests classic puzzles for isomorphism. Two are isomorphic if one becomes the other by relabeling
// digits, permuting the rows of a band or the columns of a stack, permuting bands or stacks, and
// transposing.
#ifndef NINE_PROOFREAD_ISOMORPHISM_H
#define NINE_PROOFREAD_ISOMORPHISM_H

#include "core/puzzle/board.h"

// Returns a hash that is equal for isomorphic 9 x 9 boards. Other boards rarely collide, but can.
uint64_t compute_isomorphism_invariant(const digit_board *board);

// The exact test, by a search over all 2,592 arrangements of the columns.
bool are_isomorphic(const digit_board *first, const digit_board *second);

#endif
