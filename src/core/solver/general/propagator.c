// Initializes the state of propagation, and removes locked candidates from it.
#include "core/solver/general/propagator.h"

#include <string.h>

typedef uint64_t word_pair __attribute__((vector_size(16), aligned(8), may_alias));
static_assert(VARIABLE_WORDS % 2 == 0, "sets of variables are processed in pairs of words");

void propagator_init(propagator *state, search_problem *problem)
{
    state->problem = problem;
    state->nogoods = nullptr;
    state->nogood_stack_size = 0;
    state->changed_count = state->trail_length = state->visited_length = 0;
    state->run_number = 0;
    memset(state->positions, 0, sizeof state->positions);
    const digit_set all_digits = get_all_digits(problem->rules);
    for (int cell = 0; cell < problem->variable_count; cell++) {
        const digit_set digits = problem->initial_candidates[cell];
        state->candidates[cell] = digits;
        state->removed_digits[cell] =
            digits != all_digits || problem->variables[cell].arcs ? all_digits : 0;
        if (state->removed_digits[cell])
            state->changed_cells[state->changed_count++] = (uint16_t)cell;
        FOR_DIGITS (digit, digits)
            state->positions[cell / 64][digit - 1] |= 1ULL << cell % 64;
    }
    propagator_queue_all(state);
}

void propagator_queue_all(propagator *state)
{
    memset(state->pending, 0, sizeof state->pending);
    memset(state->bound_constraints, 0, sizeof state->bound_constraints);
    for (int i = 0; i < state->problem->constraint_count; i++) {
        if (state->problem->constraints[i].kind == SEARCH_SUM)
            set_bit(state->bound_constraints, (unsigned)i);
        if (!state->problem->constraints[i].is_disabled)
            set_bit(state->pending, (unsigned)i);
        state->unit_changes[i] = 0;
    }
}

void clear_queues(propagator *state)
{
    memset(state->pending, 0, sizeof state->pending);
    while (state->changed_count)
        state->removed_digits[state->changed_cells[--state->changed_count]] = 0;
}

bool eliminate_locked_digits(propagator *state, const cell_index *cells, int cell_count,
                             unsigned digits)
{
    const search_problem *problem = state->problem;
    state->cause.kind = CAUSE_LOCKED;
    for (; digits; digits &= digits - 1) {
        const int digit_index = __builtin_ctz(digits);
        state->operation_count += 2 * cell_count;
        for (int word = 0; word < problem->word_count; word += 2) {
            word_pair targets = {state->positions[word][digit_index],
                                 state->positions[word + 1][digit_index]};
            for (int i = 0; i < cell_count; i++)
                targets &= *(const word_pair *)&problem->variables[cells[i]].peers[word] |
                           ((uint64_t)(state->candidates[cells[i]] >> digit_index & 1) - 1);
            if ((targets[0] | targets[1]) &&
                !(eliminate_digit(state, word, targets[0], digit_index) &&
                  eliminate_digit(state, word + 1, targets[1], digit_index)))
                return false;
        }
    }
    return true;
}
