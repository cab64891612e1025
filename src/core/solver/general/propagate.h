// Constraint propagation: removes the candidates that no solution can use.
#ifndef NINE_SOLVER_GENERAL_PROPAGATE_H
#define NINE_SOLVER_GENERAL_PROPAGATE_H

#include "core/solver/general/propagator.h"

// Revises the queued constraints until no candidate changes. Returns false at a contradiction,
// after which an earlier node must be restored.
bool propagate_to_fixpoint(propagator *state);

#endif
