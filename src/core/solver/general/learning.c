// Conflict analysis to the first unique implication point, and the minimization of its nogood.
#include "core/solver/general/learning.h"

#include <string.h>

constexpr int MAX_MINIMIZATION_DEPTH = 4;
constexpr int MAX_MINIMIZED_CELLS = 30; // a longer nogood would still be too long to watch

static void set_conflict_level(conflict_set *conflict, const decision_stack *stack, int level)
{
    conflict->level_candidates = stack->items[level - 1].candidates;
    conflict->level_cell_count = 0;
    for (int i = 0; i < conflict->seen_count; i++) {
        const int cell = conflict->seen_cells[i];
        conflict->level_cell_count +=
            (conflict->digits[cell] & conflict->level_candidates[cell]) != 0;
    }
}

static void init_conflict(conflict_set *conflict, const decision_stack *stack, propagator *state)
{
    const size_t byte_count = (size_t)state->problem->variable_count * sizeof(digit_set);
    conflict->state = state;
    conflict->root_candidates = stack->items[0].candidates;
    conflict->seen_count = 0;
    memset(conflict->digits, 0, byte_count);
    memset(conflict->seen_digits, 0, byte_count);
    memcpy(conflict->candidates, state->candidates, byte_count);
    set_conflict_level(conflict, stack, stack->depth);
}

// Replaces the latest removals in the conflict by their causes, until only one variable has any of
// the conflict's level. Returns that level, or 0 if the conflict holds at the root.
static int resolve_conflict(conflict_set *conflict, const decision_stack *stack)
{
    propagator *state = conflict->state;
    const removal *entry = state->trail + state->trail_length;
    int level = stack->depth;
    while (conflict->level_cell_count != 1) {
        if (!conflict->level_cell_count) {
            if (!--level)
                break;
            set_conflict_level(conflict, stack, level);
            continue;
        }
        entry--;
        const unsigned kept_digits = conflict->candidates[entry->cell];
        const unsigned digits = conflict->digits[entry->cell] & entry->digits;
        conflict->candidates[entry->cell] |= entry->digits;
        if (!digits)
            continue;
        conflict->digits[entry->cell] ^= digits;
        conflict->level_cell_count -=
            !(conflict->digits[entry->cell] & conflict->level_candidates[entry->cell]);
        explain_removal(conflict, entry->cause, entry->cell, digits, kept_digits);
    }
    state->operation_count += state->trail + state->trail_length - entry;
    return level;
}

// For each variable, the removals that are known to follow from a conflict, and those that are not.
typedef struct {
    propagator *state;
    digit_set implied[MAX_VARIABLES], independent[MAX_VARIABLES];
} implication_cache;

static bool has_implied_cause(implication_cache *cache, int cell, int digit, int depth);

// Returns whether the removal of `digits` from `cell` follows from the conflict.
static inline bool are_implied(implication_cache *cache, int cell, unsigned digits, int depth)
{
    digits &= ~cache->implied[cell];
    if (!digits)
        return true;
    if (digits & cache->independent[cell] || depth == MAX_MINIMIZATION_DEPTH)
        return false;
    FOR_DIGITS (digit, (int)digits) {
        if (!has_implied_cause(cache, cell, digit, depth + 1)) {
            cache->independent[cell] |= digit_to_set(digit);
            return false;
        }
        cache->implied[cell] |= digit_to_set(digit);
    }
    return true;
}

// It tries only the causes whose explanation does not depend on the candidates at their time.
static bool has_implied_cause(implication_cache *cache, int cell, int digit, int depth)
{
    propagator *state = cache->state;
    const removal_cause cause = state->trail[state->trail_indexes[cell][digit - 1]].cause;
    state->operation_count += 4;
    if (cause.kind == CAUSE_PEER)
        return are_implied(cache, cause.index,
                           get_all_digits(state->problem->rules) ^ digit_to_set(digit), depth);
    if (cause.kind == CAUSE_ARC) {
        const search_arc *arc = get_arc(state->problem, cause.index);
        return are_implied(cache, arc->source, arc->converse_supports[digit_to_set(digit)], depth);
    }
    if (cause.kind != CAUSE_CONSTRAINT && cause.kind != CAUSE_LOCKED)
        return false;
    const search_constraint *item = &state->problem->constraints[cause.index];
    if (item->kind != SEARCH_UNIT)
        return false;
    const bool is_locked = cause.kind == CAUSE_LOCKED;
    for (int i = 0; i < item->cell_count; i++)
        if (!is_exempt_cell(state->problem, is_locked, cell, item->cells[i]) &&
            !are_implied(cache, item->cells[i],
                         is_locked ? digit_to_set(digit) : state->candidates[cell], depth))
            return false;
    return true;
}

// Adds the nogood of a resolved conflict of `level`, without the removals that follow from its
// others, and jumps back to the highest level of all literals but the one that it enforces.
static void learn_nogood(const conflict_set *conflict, decision_stack *stack, int level,
                         bool is_permanent)
{
    propagator *state = conflict->state;
    implication_cache cache;
    cache.state = state;
    int cell_count = 0;
    for (int cell = 0; cell < state->problem->variable_count; cell++) {
        cell_count += conflict->digits[cell] != 0;
        cache.implied[cell] = conflict->digits[cell] | (digit_set)~conflict->root_candidates[cell];
        cache.independent[cell] = 0;
    }
    nogood_literal literals[MAX_VARIABLES + 1];
    bool has_level[MAX_VARIABLES] = {};
    int literal_count = 1, level_count = 1, target_level = 0;
    for (int i = 0; i < conflict->seen_count; i++) {
        const uint16_t cell = conflict->seen_cells[i];
        nogood_literal literal = {cell, conflict->digits[cell]};
        FOR_DIGITS (digit, cell_count <= MAX_MINIMIZED_CELLS
                               ? literal.digits & ~conflict->level_candidates[cell]
                               : 0)
            if (has_implied_cause(&cache, cell, digit, 0))
                literal.digits ^= digit_to_set(digit);
        if (literal.digits & conflict->level_candidates[cell]) {
            literals[0] = literal;
        } else if (literal.digits) {
            int literal_level = level - 1;
            while (!(stack->items[literal_level - 1].candidates[cell] & literal.digits))
                literal_level--;
            level_count += !has_level[literal_level];
            has_level[literal_level] = true;
            literals[literal_count++] = literal;
            if (literal_level > target_level) {
                target_level = literal_level;
                literals[literal_count - 1] = literals[1];
                literals[1] = literal;
            }
        }
    }
    state->operation_count += 16 * conflict->seen_count;
    backtrack_to_depth(stack, state, target_level);
    add_nogood(state, literals, literal_count, is_permanent ? 0 : level_count);
}

bool learn_from_contradiction(conflict_set *conflict, decision_stack *stack, propagator *state)
{
    init_conflict(conflict, stack, state);
    const int cell = state->failed_cell;
    if (cell >= 0)
        conflict_add(conflict, cell, ~(unsigned)state->candidates[cell]);
    explain_removal(conflict, state->cause, cell, cell >= 0 ? state->candidates[cell] : 0, 0);
    const int level = resolve_conflict(conflict, stack);
    if (level)
        learn_nogood(conflict, stack, level, false);
    return level > 0;
}

void exclude_solution(conflict_set *conflict, decision_stack *stack, propagator *state)
{
    init_conflict(conflict, stack, state);
    for (const search_decision *item = stack->items; item < stack->items + stack->depth; item++)
        conflict_add(conflict, item->cell, item->candidates[item->cell] ^ item->digit);
    learn_nogood(conflict, stack, stack->depth, true);
}
