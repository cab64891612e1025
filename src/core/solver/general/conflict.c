// Explains why a candidate was removed, in terms of earlier removals.
#include "core/solver/general/conflict.h"

#include "core/solver/general/revise_sums.h"

// The explanation that is valid for any constraint: everything that its cells have lost.
static void add_all_removals(conflict_set *conflict, const search_constraint *item)
{
    for (int i = 0; i < item->cell_count; i++)
        conflict_add(conflict, item->cells[i], ~(unsigned)conflict->candidates[item->cells[i]]);
}

// A required digit has no cell, or none but `cell` or the peers of `cell`.
static void explain_unit(conflict_set *conflict, const search_constraint *item, bool is_locked,
                         int cell, unsigned digit)
{
    if (cell < 0) {
        digit = item->required_digits;
        for (int i = 0; i < item->cell_count; i++)
            digit &= ~conflict->candidates[item->cells[i]];
        digit &= -digit;
    }
    for (int i = 0; i < item->cell_count; i++)
        if (!is_exempt_cell(conflict->state->problem, is_locked, cell, item->cells[i]))
            conflict_add(conflict, item->cells[i], digit);
}

// Each tuple that would support the removed digits has lost one of its own. It prefers a removal
// that is in the conflict already, and then the earliest one.
static void explain_table(conflict_set *conflict, const search_constraint *item, bool is_locked,
                          int cell, unsigned digits)
{
    propagator *state = conflict->state;
    const int size = state->problem->size;
    const digit_tuple all_digits = (1U << size) - 1;
    digit_tuple removed = 0, known = 0, excluded = 0;
    uint16_t trail_indexes[64];
    for (int i = 0; i < item->cell_count; i++) {
        const int other = item->cells[i], shift = i * size;
        removed |= (all_digits & ~conflict->candidates[other]) << shift;
        known |= (all_digits & (conflict->digits[other] | ~conflict->root_candidates[other]))
                 << shift;
        if (is_exempt_cell(state->problem, is_locked, cell, other))
            excluded |= (is_locked ? digits : all_digits & ~digits) << shift;
        for (int bit = 0; bit < size; bit++)
            trail_indexes[shift + bit] = state->trail_indexes[other][bit];
    }
    digit_tuple chosen = 0;
    known |= excluded;
    for (int i = 0; i < item->tuple_count; i++) {
        if (item->tuples[i] & known)
            continue;
        digit_tuple bits = item->tuples[i] & removed;
        int earliest = __builtin_ctzll(bits);
        while (bits &= bits - 1)
            if (trail_indexes[__builtin_ctzll(bits)] < trail_indexes[earliest])
                earliest = __builtin_ctzll(bits);
        known |= 1ULL << earliest;
        chosen |= 1ULL << earliest;
    }
    state->operation_count += item->tuple_count + 8 * item->cell_count;
    for (int i = 0; i < item->cell_count; i++)
        conflict_add(conflict, item->cells[i], (unsigned)(chosen >> i * size & all_digits));
}

// The left side of the equation is too high if `sign` is 1, or too low if it is -1, when `cell` has
// `digit`. Adds the bounds that make it so, and relaxes them by the amount that it has to spare.
static void explain_bound(conflict_set *conflict, const search_constraint *item, int sign, int cell,
                          int digit)
{
    int excess = -sign * item->sum - 1;
    for (int i = 0; i < item->cell_count; i++) {
        const int coefficient = sign * item->coefficients[i];
        const unsigned digits = conflict->candidates[item->cells[i]];
        excess += coefficient * (item->cells[i] == cell ? digit
                                 : coefficient > 0      ? get_first_digit(digits)
                                                        : get_last_digit(digits));
    }
    // With a negative excess, the bound relies on distinct digits.
    const bool needs_own_bound = excess < 0;
    for (int i = 0; i < item->cell_count; i++) {
        const int other = item->cells[i], coefficient = sign * item->coefficients[i];
        if (other == cell && !needs_own_bound)
            continue;
        const unsigned digits = conflict->candidates[other];
        const int bound = coefficient > 0 ? get_first_digit(digits) : get_last_digit(digits);
        const unsigned beyond = conflict->root_candidates[other] &
                                (coefficient > 0 ? get_digit_range(1, bound - 1)
                                                 : get_digit_range(bound + 1, MAX_SIZE));
        const unsigned missing = beyond & ~conflict->digits[other];
        const int loss = !missing
                             ? 0
                             : coefficient * (bound - (coefficient > 0 ? get_first_digit(missing)
                                                                       : get_last_digit(missing)));
        if (loss <= excess)
            excess -= loss;
        else
            conflict_add(conflict, other, beyond);
    }
}

static void explain_sum(conflict_set *conflict, const search_constraint *item, int cell,
                        unsigned digits, unsigned kept_digits)
{
    conflict->state->operation_count += 6 * item->cell_count;
    if (cell < 0) {
        explain_bound(conflict, item,
                      compute_sum_slack(conflict->state, item).above_min < 0 ? 1 : -1, -1, 0);
        return;
    }
    if (!kept_digits) {
        add_all_removals(conflict, item);
        return;
    }
    int index = 0;
    while (item->cells[index] != cell)
        index++;
    const int sign = item->coefficients[index] > 0 ? 1 : -1;
    const unsigned low_digits = digits & ((kept_digits & -kept_digits) - 1),
                   high_digits = digits & ~low_digits;
    if (high_digits)
        explain_bound(conflict, item, sign, cell, get_first_digit(high_digits));
    if (low_digits)
        explain_bound(conflict, item, -sign, cell, get_last_digit(low_digits));
}

static void explain_nogood(conflict_set *conflict, nogood *item, int cell)
{
    item->is_used = true;
    conflict->state->operation_count += 2 * item->literal_count;
    for (int i = 0; i < item->literal_count; i++)
        if (item->literals[i].cell != cell)
            conflict_add(conflict, item->literals[i].cell, item->literals[i].digits);
}

void explain_removal(conflict_set *conflict, removal_cause cause, int cell, unsigned digits,
                     unsigned kept_digits)
{
    const search_problem *problem = conflict->state->problem;
    conflict->state->operation_count += 10;
    if (cause.kind == CAUSE_PEER) {
        conflict_add(conflict, cause.index, ~digits);
        return;
    }
    if (cause.kind == CAUSE_ARC) {
        const search_arc *arc = get_arc(problem, cause.index);
        conflict_add(conflict, arc->source, arc->converse_supports[digits]);
        return;
    }
    if (cause.kind == CAUSE_NOGOOD) {
        explain_nogood(conflict, get_nogood(conflict->state->nogoods, cause.index), cell);
        return;
    }
    const search_constraint *item = &problem->constraints[cause.index];
    conflict->state->use_counts[cause.index]++;
    const bool is_locked = cause.kind == CAUSE_LOCKED;
    conflict->state->operation_count += 2 * item->cell_count;
    if (item->kind == SEARCH_UNIT)
        explain_unit(conflict, item, is_locked, cell, is_locked ? digits : kept_digits);
    else if (item->kind == SEARCH_TABLE)
        explain_table(conflict, item, is_locked, cell, digits);
    else if (cause.kind == CAUSE_BOUNDS)
        explain_sum(conflict, item, cell, digits, kept_digits);
    else
        add_all_removals(conflict, item);
}
