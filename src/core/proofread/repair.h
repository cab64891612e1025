// Finds the smallest change that gives a faulty puzzle its intended solution.
#ifndef NINE_PROOFREAD_REPAIR_H
#define NINE_PROOFREAD_REPAIR_H

#include "core/base/cancellation.h"
#include "core/puzzle/board.h"

// Returns the cells that must take the digit of `solution` to make it unique: the `givens` that
// contradict it, and a minimum set of new givens. If that search exceeds its budget, the new givens
// are only minimal: none can be omitted. `cancellation` may be nullptr.
cell_set find_repair(const constraint_set *constraints, const digit_board *givens,
                     const digit_board *solution, const cancellation_token *cancellation);

#endif
