// Saves and restores the state of the propagator.
#include "core/solver/general/decisions.h"

#include <string.h>

void push_decision(decision_stack *stack, propagator *state, int cell, digit_set digit)
{
    const search_problem *problem = state->problem;
    search_decision *saved = &stack->items[stack->depth++];
    saved->cell = cell;
    saved->digit = digit;
    saved->trail_length = state->trail_length;
    saved->nogood_stack_size = state->nogood_stack_size;
    memcpy(saved->candidates, state->candidates,
           (size_t)problem->variable_count * sizeof *state->candidates);
    memcpy(saved->positions, state->positions,
           (size_t)problem->word_count * sizeof *state->positions);
    memcpy(saved->tuple_counts, state->tuple_counts,
           (size_t)problem->table_count * sizeof *state->tuple_counts);
    state->cause = (removal_cause){CAUSE_DECISION, 0};
    restrict_candidates(state, (unsigned)cell, digit);
}

void backtrack_to_depth(decision_stack *stack, propagator *state, int depth)
{
    if (depth == stack->depth)
        return;
    const search_problem *problem = state->problem;
    const search_decision *saved = &stack->items[stack->depth = depth];
    clear_queues(state);
    state->trail_length = state->visited_length = saved->trail_length;
    state->nogood_stack_size = saved->nogood_stack_size;
    memcpy(state->candidates, saved->candidates,
           (size_t)problem->variable_count * sizeof *state->candidates);
    memcpy(state->positions, saved->positions,
           (size_t)problem->word_count * sizeof *state->positions);
    memcpy(state->tuple_counts, saved->tuple_counts,
           (size_t)problem->table_count * sizeof *state->tuple_counts);
}
