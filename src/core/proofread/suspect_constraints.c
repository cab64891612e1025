// Tests a puzzle's constraints against its printed answer, or solves it without each of them.
#include "core/proofread/suspect_constraints.h"

#include "core/constraints/listed.h"
#include "core/puzzle/validator.h"
#include "core/solver/solver.h"

static void add_suspect(suspect_list *suspects, const constraint_set *constraints, int index)
{
    const constraint_view view = constraint_set_get(constraints, index);
    suspects->cells |= constraint_view_get_cells(&view);
    if (suspects->count < MAX_SUSPECT_CONSTRAINTS)
        suspects->indexes[suspects->count] = index;
    suspects->count++;
}

suspect_list find_violated_constraints(const constraint_set *constraints, const digit_board *board)
{
    suspect_list suspects = {};
    int previous_index = -1;
    for (constraint_violation violation = {}; find_next_violation(constraints, board, &violation);
         previous_index = violation.index)
        if (violation.index >= constraints->group_count && violation.index != previous_index)
            add_suspect(&suspects, constraints, violation.index);
    return suspects;
}

suspect_list find_removable_constraints(const puzzle_state *state)
{
    const constraint_set *constraints = state->constraints;
    int64_t budget = DEFAULT_SEARCH_BUDGET;
    suspect_list suspects = {};
    for (int i = 0; i < constraints->listed_count; i++) {
        constraint_set trial = {.spec = constraints->spec};
        spec_remove_constraint(&trial.spec, nullptr, constraints->listed_indexes[i]);
        constraint_set_build(&trial, &trial.spec);
        const nine_status status = solve_cancellable(&trial, &state->givens, &budget,
                                                     &(digit_board){}, state->cancellation);
        if (status == NINE_TOO_HARD)
            return (suspect_list){};
        if (status == NINE_SOLVED || status == NINE_MANY_SOLUTIONS)
            add_suspect(&suspects, constraints, constraints->group_count + i);
    }
    return suspects;
}
