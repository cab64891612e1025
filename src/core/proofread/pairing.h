// Pairs printed answers with their puzzles, both by their digits and by their caption numbers.
#ifndef NINE_PROOFREAD_PAIRING_H
#define NINE_PROOFREAD_PAIRING_H

#include "core/proofread/grid_index.h"

// Repairs the captions of `grids`, and sets each item's `numbering`, `sequence`, `digit_match` and
// `number_match`. A nearly full grid that proves to be an answer gets ROLE_ANSWER. Returns false if
// out of memory.
[[nodiscard]] bool pair_answers(grid_index *grids);

#endif
