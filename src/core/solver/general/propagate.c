// The propagation loop, and the revision of peers, relations, units and tables.
#include "core/solver/general/propagate.h"

#include "core/solver/general/nogoods.h"
#include "core/solver/general/revise_sums.h"

// Applies a change of `cell` to its peers and relations, and queues its constraints.
static bool propagate_change(propagator *state, int cell, int constraint_word_count)
{
    const search_problem *problem = state->problem;
    const search_variable *variable = &problem->variables[cell];
    const unsigned digits = state->candidates[cell], removed = state->removed_digits[cell];
    state->removed_digits[cell] = 0;
    state->operation_count += 8;
    const bool has_same_bounds = (removed < digits) & !(removed & (digits ^ (digits - 1)));
    for (int word = 0; word < constraint_word_count; word++)
        state->pending[word] |= variable->constraints[word] &
                                ~(state->bound_constraints[word] & -(uint64_t)has_same_bounds);
    for (int i = 0; i < variable->unit_count; i++)
        state->unit_changes[variable->units[i]] |= removed;
    if (!(digits & (digits - 1))) {
        const int digit_index = __builtin_ctz(digits);
        state->cause = (removal_cause){CAUSE_PEER, (unsigned)cell};
        for (int word = 0; word < problem->word_count; word++)
            if (!eliminate_digit(state, word,
                                 state->positions[word][digit_index] & variable->peers[word],
                                 digit_index))
                return false;
    }
    for (const search_arc *arc = variable->arcs; arc; arc = arc->next) {
        state->operation_count += 2;
        state->cause =
            (removal_cause){CAUSE_ARC, (unsigned)((const uint64_t *)arc - problem->arena)};
        if (!restrict_candidates(state, (unsigned)arc->target, arc->supports[digits]))
            return false;
    }
    return true;
}

// Places the hidden singles, and eliminates the locked candidates of the digits that have changed.
static bool revise_unit(propagator *state, const search_constraint *item, unsigned changed_digits)
{
    unsigned in_one_cell = 0, in_two_cells = 0, in_three_cells = 0, in_four_cells = 0,
             solved_digits = 0;
    for (int i = 0; i < item->cell_count; i++) {
        const unsigned digits = state->candidates[item->cells[i]];
        in_four_cells |= in_three_cells & digits;
        in_three_cells |= in_two_cells & digits;
        in_two_cells |= in_one_cell & digits;
        in_one_cell |= digits;
        solved_digits |= digits & (digits - 1) ? 0 : digits;
    }
    const unsigned open_digits = item->required_digits & ~solved_digits;
    if (open_digits & ~in_one_cell)
        return false;
    const unsigned hidden_singles = open_digits & ~in_two_cells;
    for (int i = 0; hidden_singles && i < item->cell_count; i++) {
        const unsigned digit = state->candidates[item->cells[i]] & hidden_singles;
        if (digit)
            restrict_candidates(state, item->cells[i], digit & -digit);
        if (digit & (digit - 1))
            return false;
    }
    const unsigned locked_digits = open_digits & changed_digits & in_two_cells & ~in_four_cells;
    return !locked_digits ||
           eliminate_locked_digits(state, item->cells, item->cell_count, locked_digits);
}

// Simple tabular reduction: moves the tuples that are still possible to the front, and keeps the
// candidates that they use.
static bool revise_table(propagator *state, const search_constraint *item)
{
    const int size = state->problem->size;
    const unsigned all_digits = (1U << size) - 1;
    digit_tuple candidates = all_digits;
    for (int i = item->cell_count - 1; i >= 0; i--)
        candidates = candidates << size | state->candidates[item->cells[i]];
    auto result = &state->table_results[item->table_index];
    if (result->run_number == state->run_number && result->candidates == candidates)
        return true;
    digit_tuple *tuples = item->tuples, support = 0;
    const int old_count = state->tuple_counts[item->table_index];
    int count = 0;
    for (int i = 0; i < old_count; i++) {
        const digit_tuple tuple = tuples[i];
        const bool is_possible = !(tuple & ~candidates);
        tuples[i] = tuples[count];
        tuples[count] = tuple;
        count += is_possible;
        support |= tuple & -(digit_tuple)is_possible;
    }
    state->operation_count += old_count;
    state->tuple_counts[item->table_index] = (uint16_t)count;
    if (!count)
        return false;
    result->run_number = state->run_number;
    result->candidates = support | (digit_tuple)all_digits << size * item->cell_count;
    unsigned open_digits = 0;
    for (int i = 0; i < item->cell_count; i++, support >>= size) {
        const unsigned digits = support & all_digits;
        restrict_candidates(state, item->cells[i], digits);
        open_digits |= digits & (digits - 1) ? digits : 0;
    }
    const unsigned locked_digits = open_digits & ~(unsigned)support;
    return !locked_digits ||
           eliminate_locked_digits(state, item->cells, item->cell_count, locked_digits);
}

static bool revise_with_handler(propagator *state, const constraint_view *view)
{
    digit_set candidates[MAX_CONSTRAINT_LENGTH];
    for (int i = 0; i < view->cell_count; i++)
        candidates[i] = state->candidates[view->cells[i]];
    state->operation_count += 2 * view->cell_count * view->cell_count;
    if (!view->handler->propagate(view, state->problem->size, candidates))
        return false;
    for (int i = 0; i < view->cell_count; i++)
        if (!restrict_candidates(state, view->cells[i], candidates[i]))
            return false;
    return true;
}

static bool revise_constraint(propagator *state, int index)
{
    const search_constraint *item = &state->problem->constraints[index];
    state->operation_count += 8 + 2 * item->cell_count;
    state->cause = (removal_cause){CAUSE_CONSTRAINT, (unsigned)index};
    switch (item->kind) {
    case SEARCH_UNIT:
        const unsigned changed_digits = state->unit_changes[index];
        state->unit_changes[index] = 0;
        return revise_unit(state, item, changed_digits);
    case SEARCH_TABLE:
        return revise_table(state, item);
    case SEARCH_COMBINATIONS:
        return revise_combinations(state, item);
    case SEARCH_SUM:
        return revise_sum(state, item);
    case SEARCH_HANDLER:
        break;
    }
    return revise_with_handler(state, &item->view);
}

// Changes are processed before any constraint is revised, so the revise functions can assume that
// the digit of a solved cell is in none of its peers. Constraints are revised round-robin.
static bool revise_all(propagator *state)
{
    const int word_count = (state->problem->constraint_count + 63) / 64;
    int word = 0;
    uint64_t later_bits = ~0ULL;
    for (;;) {
        for (int i = 0; i < state->changed_count; i++)
            if (!propagate_change(state, state->changed_cells[i], word_count))
                return false;
        state->changed_count = 0;
        for (int empty_count = 0; !(state->pending[word] & later_bits); empty_count++) {
            if (empty_count == word_count)
                return true;
            word = word + 1 < word_count ? word + 1 : 0;
            later_bits = ~0ULL;
        }
        const int bit = __builtin_ctzll(state->pending[word] & later_bits);
        state->pending[word] ^= 1ULL << bit;
        later_bits = ~1ULL << bit;
        if (!revise_constraint(state, 64 * word + bit))
            return false;
    }
}

bool propagate_to_fixpoint(propagator *state)
{
    state->run_number++;
    state->failed_cell = -1;
    // Nogoods come last, since the constraints alone find most contradictions.
    do {
        if (!revise_all(state) || (state->nogoods && !propagate_nogoods(state)))
            return false;
    } while (state->changed_count);
    state->visited_length = state->trail_length;
    return true;
}
