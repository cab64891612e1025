// Derives nogoods from contradictions and from solutions, and jumps back to where they apply.
#ifndef NINE_SOLVER_GENERAL_LEARNING_H
#define NINE_SOLVER_GENERAL_LEARNING_H

#include "core/solver/general/conflict.h"
#include "core/solver/general/decisions.h"

// In both functions, `stack` must not be empty, and `state` must have a nogood store with room.

// Analyzes the contradiction of `state` into `conflict`, and adds its nogood. Returns false if it
// shows that no solution remains.
bool learn_from_contradiction(conflict_set *conflict, decision_stack *stack, propagator *state);

// Adds a permanent nogood that excludes the solution in `state`. `conflict` is scratch space.
void exclude_solution(conflict_set *conflict, decision_stack *stack, propagator *state);

#endif
