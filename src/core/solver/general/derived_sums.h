// Equations that follow from the stated ones and the units. They are redundant, but they let
// propagation find contradictions that it otherwise finds only after many decisions.
#ifndef NINE_SOLVER_GENERAL_DERIVED_SUMS_H
#define NINE_SOLVER_GENERAL_DERIVED_SUMS_H

#include "core/solver/general/propagator.h"

// Adds the derived equations that are short or tight with the current candidates. The first
// `stated_count` constraints are the stated ones. If `is_thorough`, it takes about a millisecond
// and adds many more. `state` must be at the root of the search and at a fixpoint. May set the
// problem's `is_infeasible`.
void add_derived_sums(propagator *state, int stated_count, bool is_thorough);

// Disables the derived equations that have explained few of the last `conflict_count` conflicts, by
// the `use_counts` of `state`.
void disable_unused_sums(propagator *state, int stated_count, int conflict_count);

#endif
