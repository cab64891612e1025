// The set of removals that causes a contradiction, and the explanation of each removal.
#ifndef NINE_SOLVER_GENERAL_CONFLICT_H
#define NINE_SOLVER_GENERAL_CONFLICT_H

#include "core/solver/general/nogoods.h"

// A set of removed candidates that cannot all be false in a solution.
typedef struct {
    propagator *state;
    const digit_set *root_candidates; // the others are false in every solution, and are left out
    digit_set digits[MAX_VARIABLES];  // the set, by variable

    // The candidates before the removal that is being explained.
    digit_set candidates[MAX_VARIABLES];

    // The candidates before the decision of the conflict's level, and the number of variables that
    // have one of those in `digits`.
    const digit_set *level_candidates;
    int level_cell_count;

    // The variables that have been in the set at any time, with the digits that they had there.
    digit_set seen_digits[MAX_VARIABLES];
    uint16_t seen_cells[MAX_VARIABLES + 1];
    int seen_count;
} conflict_set;

// Adds the removed `digits` of `cell` to `conflict`.
static inline void conflict_add(conflict_set *conflict, int cell, unsigned digits)
{
    digits &= conflict->root_candidates[cell];
    const unsigned level_digits = conflict->level_candidates[cell];
    conflict->level_cell_count +=
        !(conflict->digits[cell] & level_digits) & !!(digits & level_digits);
    conflict->digits[cell] |= digits;
    conflict->seen_cells[conflict->seen_count] = (uint16_t)cell;
    conflict->seen_count += !conflict->seen_digits[cell] & !!digits;
    conflict->seen_digits[cell] |= digits;
}

// Returns whether a constraint that removed a digit from `cell` may still need it in `other`. That
// is a peer of `cell` for CAUSE_LOCKED, and otherwise `cell` itself.
static inline bool is_exempt_cell(const search_problem *problem, bool is_locked, int cell,
                                  int other)
{
    return is_locked ? are_peers(problem, cell, other) : other == cell;
}

// Adds to `conflict` earlier removals that let `cause` remove `digits` from `cell`, which kept
// `kept_digits`. With the `cell` -1, adds those that made the constraint of `cause` fail.
void explain_removal(conflict_set *conflict, removal_cause cause, int cell, unsigned digits,
                     unsigned kept_digits);

#endif
