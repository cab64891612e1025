// Conflict-driven search: it learns a nogood from each contradiction, jumps back to the decision
// that caused it, and prefers the variables of recent conflicts.
#include "core/solver/general/search.h"

#include "core/solver/general/branching.h"
#include "core/solver/general/derived_sums.h"
#include "core/solver/general/learning.h"
#include "core/solver/general/propagate.h"
#include "core/solver/general/tables.h"
#include "core/solver/general/translate.h"

#include <stdlib.h>
#include <string.h>

constexpr int OPERATIONS_PER_BUDGET_UNIT = 500;
// About a millisecond.
constexpr int OPERATIONS_PER_CANCELLATION_CHECK = 1000 * OPERATIONS_PER_BUDGET_UNIT;

// The search restarts after each round. The first round has this many conflicts, and each further
// one half as many more. After the last derivation, a restart only loses work, so they become rare.
constexpr int FIRST_ROUND_CONFLICTS = 20;
constexpr int LATE_ROUND_GROWTH = 4;

// Most puzzles take less time to solve than to analyze, so sums are derived only in these rounds.
constexpr int DERIVATION_ROUND = 1;
constexpr int THOROUGH_DERIVATION_ROUND = 5;

// The limits of a table's tuples in the first round, and in later ones.
constexpr int FIRST_MAX_TUPLES = 100;
constexpr int MAX_TUPLES = 300;

constexpr int MAX_NOGOODS = 500; // before a restart deletes some

// A nogood excludes each of the first solutions. Further ones are counted by plain backtracking.
constexpr int MAX_EXCLUDED_SOLUTIONS = 50;

typedef struct {
    propagator propagator;
    uint64_t solution_count, limit;
    int64_t max_operation_count, next_check_count;
    const cancellation_token *cancellation;
    digit_board *solutions;
    digit_set first_solution[MAX_VARIABLES];
    branching_weights weights;
    conflict_set conflict;
    decision_stack stack;
    nogood_store nogoods;
} search_state;

static void record_solution(search_state *search)
{
    const propagator *state = &search->propagator;
    if (search->solution_count == 0)
        memcpy(search->first_solution, state->candidates,
               (size_t)state->problem->variable_count * sizeof *state->candidates);
    for (int cell = 0; search->solutions && search->solution_count < 2 &&
                       cell < state->problem->rules->cell_count;
         cell++)
        search->solutions[search->solution_count].digit[cell] =
            (uint8_t)get_first_digit(state->candidates[cell]);
    search->solution_count++;
}

// Returns whether the search may continue. Cancellation sets the remaining budget to zero.
static bool has_budget(search_state *search)
{
    if (search->propagator.operation_count >= search->next_check_count) {
        search->next_check_count =
            search->propagator.operation_count + OPERATIONS_PER_CANCELLATION_CHECK;
        if (is_cancelled(search->cancellation))
            search->max_operation_count = -1;
    }
    return search->propagator.operation_count <= search->max_operation_count;
}

// Returns true if the search is complete. Returns false if the budget runs out, or at the root
// after `conflicts_left` conflicts.
static bool search_round(search_state *search, int64_t conflicts_left)
{
    propagator *state = &search->propagator;
    decision_stack *stack = &search->stack;
    int cell = -1; // of the decision that is being propagated, if any
    digit_set digit = 0;
    while (has_budget(search)) {
        const bool is_consistent = propagate_to_fixpoint(state);
        if (cell >= 0)
            branching_record_decision(&search->weights, cell, digit, !is_consistent);
        cell = is_consistent ? choose_decision(&search->weights, state, &digit) : -1;
        if (cell >= 0) {
            push_decision(stack, state, cell, digit);
            continue;
        }
        if (is_consistent)
            record_solution(search);
        if (!stack->depth || search->solution_count == search->limit)
            return true;
        if (search->solution_count > MAX_EXCLUDED_SOLUTIONS) {
            const search_decision *last = &stack->items[stack->depth - 1];
            backtrack_to_depth(stack, state, stack->depth - 1);
            remove_candidates(state, (unsigned)last->cell, last->digit);
            continue;
        }
        if (!state->nogoods)
            nogood_store_init(&search->nogoods, state);
        if (is_consistent)
            exclude_solution(&search->conflict, stack, state);
        else if (learn_from_contradiction(&search->conflict, stack, state))
            branching_record_conflict(&search->weights, &search->conflict);
        else
            return true;
        if (--conflicts_left == 0 || is_nogood_store_full(state)) {
            backtrack_to_depth(stack, state, 0);
            return false;
        }
    }
    return false;
}

// Returns whether the search is complete. A restart chooses the first decisions again with the
// learned weights, and adapts the constraints to the candidates that remain at the root.
static bool search_with_restarts(search_state *search, search_problem *problem)
{
    propagator *state = &search->propagator;
    propagator_init(state, problem);
    branching_init(&search->weights, problem);
    const int stated_count = problem->constraint_count;
    int64_t conflict_limit = FIRST_ROUND_CONFLICTS;
    for (int round = 0, counted_conflicts = 0; has_budget(search); round++) {
        if (!propagate_to_fixpoint(state))
            return true;
        if (state->nogoods && (state->nogoods->count > MAX_NOGOODS || is_nogood_store_full(state)))
            reduce_nogoods(state);
        disable_unused_sums(state, stated_count,
                            search->weights.conflict_count - counted_conflicts);
        counted_conflicts = search->weights.conflict_count;
        if (round == DERIVATION_ROUND || round == THOROUGH_DERIVATION_ROUND) {
            add_derived_sums(state, stated_count, round == THOROUGH_DERIVATION_ROUND);
            propagator_queue_all(state);
            if (problem->is_infeasible || !propagate_to_fixpoint(state))
                return true;
        }
        if (round <= DERIVATION_ROUND || round == THOROUGH_DERIVATION_ROUND)
            tabulate_constraints(state, round ? MAX_TUPLES : FIRST_MAX_TUPLES);
        memset(state->use_counts, 0, (size_t)problem->constraint_count * sizeof *state->use_counts);
        if (search_round(search, conflict_limit))
            return true;
        if (round < THOROUGH_DERIVATION_ROUND)
            conflict_limit += conflict_limit / 2;
        else if (conflict_limit < INT32_MAX)
            conflict_limit *= LATE_ROUND_GROWTH;
    }
    return false;
}

uint64_t search_general(const constraint_set *constraints, const digit_board *givens,
                        uint64_t limit, int64_t *budget, digit_board solutions[2],
                        puzzle_board *puzzle_solution, const cancellation_token *cancellation)
{
    search_problem *problem = *budget > 0 ? search_problem_new(constraints) : nullptr;
    search_state *search = problem && translate_puzzle(problem, givens)
                               ? problem_allocate(problem, nullptr, sizeof *search)
                               : nullptr;
    if (!search) {
        free(problem);
        *budget = -1;
        return 0;
    }
    search->solution_count = 0;
    search->stack.depth = 0;
    search->limit = limit;
    search->solutions = solutions;
    search->cancellation = cancellation;
    search->next_check_count = 0;
    search->max_operation_count = *budget < INT64_MAX / OPERATIONS_PER_BUDGET_UNIT
                                      ? *budget * OPERATIONS_PER_BUDGET_UNIT
                                      : INT64_MAX;
    // The cost of building the problem.
    search->propagator.operation_count =
        40 * (problem->constraint_count + constraint_set_get_total(constraints));
    const bool is_complete = problem->is_infeasible || search_with_restarts(search, problem);
    const int64_t remaining_budget =
        *budget - 1 - search->propagator.operation_count / OPERATIONS_PER_BUDGET_UNIT;
    *budget = !is_complete ? -1 : remaining_budget > 0 ? remaining_budget : 0;
    const uint64_t count = search->solution_count;
    for (int cell = 0; puzzle_solution && count && cell < MAX_PUZZLE_CELLS; cell++)
        puzzle_solution->digit[cell] =
            (uint8_t)get_first_digit(search->first_solution[problem->puzzle_variables[cell]]);
    free(problem);
    return count;
}
