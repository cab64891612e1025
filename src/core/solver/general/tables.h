// Replaces small constraints by tables of their solutions. A table is arc consistent together with
// the peers and relations among its cells, and finds the digits that its cells must contain.
#ifndef NINE_SOLVER_GENERAL_TABLES_H
#define NINE_SOLVER_GENERAL_TABLES_H

#include "core/solver/general/propagator.h"

// Converts each sum or combination constraint that has few unsolved cells, and at most
// `max_tuple_count` solutions with the current candidates. `state` must be at the root of the
// search and at a fixpoint.
void tabulate_constraints(propagator *state, int max_tuple_count);

#endif
