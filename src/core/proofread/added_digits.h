// Recognizes answers that print only the digits that the solver adds, and omit the givens.
#ifndef NINE_PROOFREAD_ADDED_DIGITS_H
#define NINE_PROOFREAD_ADDED_DIGITS_H

#include "core/proofread/grid_index.h"

// Gives each such grid ROLE_ANSWER, and sets its `omits_givens` and `omitted_digits`. It needs the
// items' `numbering`. Returns false if out of memory.
[[nodiscard]] bool find_added_digit_answers(grid_index *grids);

#endif
