// The stack of decisions that lead to the current node of the search.
#ifndef NINE_SOLVER_GENERAL_DECISIONS_H
#define NINE_SOLVER_GENERAL_DECISIONS_H

#include "core/solver/general/propagator.h"

// A decision that `cell` has `digit`, and the state of the propagator before it.
typedef struct {
    int cell;
    digit_set digit;
    int trail_length;
    uint32_t nogood_stack_size;
    digit_set candidates[MAX_VARIABLES];
    uint64_t positions[VARIABLE_WORDS][MAX_SIZE];
    uint16_t tuple_counts[MAX_TABLES];
} search_decision;

// The level of a removal is the number of decisions at its time.
typedef struct {
    int depth;
    search_decision items[MAX_VARIABLES];
} decision_stack;

// Saves `state`, which must be at a fixpoint, and restricts the unsolved `cell` to `digit`.
void push_decision(decision_stack *stack, propagator *state, int cell, digit_set digit);

// Undoes all decisions but the first `depth` ones, with their consequences.
void backtrack_to_depth(decision_stack *stack, propagator *state, int depth);

#endif
