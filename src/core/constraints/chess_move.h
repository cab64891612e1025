// What the rules share that forbid equal digits a chess move apart.
#ifndef NINE_CONSTRAINTS_CHESS_MOVE_H
#define NINE_CONSTRAINTS_CHESS_MOVE_H

#include "core/constraints/relation.h"
#include "core/constraints/unit.h"

// For a handler's `generate`: adds a pair for every two cells that are `short_step` apart along one
// axis and `long_step` along the other. Both must be positive.
void add_move_pairs(constraint_set *constraints, const constraint_handler *handler, int short_step,
                    int long_step);

// The initializers of a handler whose pairs of cells differ.
#define CHESS_MOVE_HANDLER_FIELDS                                                               \
    .has_distinct_digits = true, .relation = get_other_digits, .propagate = relation_propagate, \
    .decompose = decompose_distinct_digits

#endif
