// Selects a search, and derives the status of a puzzle from its solution count.
#include "core/solver/solver.h"

#include "core/puzzle/validator.h"
#include "core/solver/classic/search.h"
#include "core/solver/general/search.h"

#include <string.h>

// What a classic search subtracts from the budget. Only `limit` bounds that search.
constexpr int CLASSIC_SEARCH_WORK = 3;

#if defined(__x86_64__)
bool processor_has_avx2(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}

bool processor_has_avx512(void)
{
    return processor_has_avx2() && __builtin_cpu_supports("avx512f") &&
           __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw");
}
#endif

static uint64_t search_classic(const digit_board *givens, uint64_t limit, digit_board solutions[2],
                               const cancellation_token *cancellation)
{
#if defined(__x86_64__)
    if (processor_has_avx512())
        return search_avx512(givens, limit, solutions, cancellation);
    if (processor_has_avx2())
        return search_avx2(givens, limit, solutions, cancellation);
#endif
    return search_portable(givens, limit, solutions, cancellation);
}

static uint64_t count_with_budget(const constraint_set *constraints, const digit_board *givens,
                                  uint64_t limit, int64_t *budget, digit_board solutions[2],
                                  const cancellation_token *cancellation)
{
    if (solutions)
        solutions[0] = solutions[1] = (digit_board){};
    if (!limit)
        return 0;
    if (!constraints->is_classic)
        return search_general(constraints, givens, limit, budget, solutions, nullptr, cancellation);
    *budget = *budget > CLASSIC_SEARCH_WORK ? *budget - CLASSIC_SEARCH_WORK : 0;
    return search_classic(givens, limit, solutions, cancellation);
}

uint64_t count_solutions_cancellable(const constraint_set *constraints, const digit_board *givens,
                                     uint64_t limit, digit_board solutions[2],
                                     const cancellation_token *cancellation)
{
    return count_with_budget(constraints, givens, limit, &(int64_t){DEFAULT_SEARCH_BUDGET},
                             solutions, cancellation);
}

uint64_t count_puzzle_solutions(const constraint_set *constraints, const digit_board *givens,
                                uint64_t limit, digit_board solutions[2])
{
    return count_solutions_cancellable(constraints, givens, limit, solutions, nullptr);
}

// Returns the status of a search that found `solution_count` solutions, without regard to
// conflicts.
static nine_status get_search_status(uint64_t solution_count, bool is_incomplete)
{
    if (is_incomplete)
        return NINE_TOO_HARD;
    return solution_count == 0   ? NINE_NO_SOLUTION
           : solution_count == 1 ? NINE_SOLVED
                                 : NINE_MANY_SOLUTIONS;
}

// Returns NINE_CONFLICT if `givens` violate a constraint, and otherwise `search_status`.
static nine_status get_grid_status(nine_status search_status, const constraint_set *constraints,
                                   const digit_board *givens)
{
    const bool has_solution = search_status == NINE_SOLVED || search_status == NINE_MANY_SOLUTIONS;
    return !has_solution && has_any_cell(find_conflicting_cells(constraints, givens))
               ? NINE_CONFLICT
               : search_status;
}

nine_status solve_cancellable(const constraint_set *constraints, const digit_board *givens,
                              int64_t *budget, digit_board *solution,
                              const cancellation_token *cancellation)
{
    digit_board solutions[2];
    const uint64_t count =
        count_with_budget(constraints, givens, 2, budget, solutions, cancellation);
    const bool is_incomplete = *budget < 0;
    *budget = is_incomplete ? 0 : *budget;
    *solution = count == 1 && !is_incomplete ? solutions[0] : (digit_board){};
    return get_grid_status(get_search_status(count, is_incomplete), constraints, givens);
}

nine_status solve_with_budget(const constraint_set *constraints, const digit_board *givens,
                              int64_t *budget, digit_board *solution)
{
    return solve_cancellable(constraints, givens, budget, solution, nullptr);
}

void state_evaluate(puzzle_state *state)
{
    state->status =
        solve_cancellable(state->constraints, &state->givens, &(int64_t){DEFAULT_SEARCH_BUDGET},
                          &state->solution, state->cancellation);
    state_evaluate_entries(state);
}

// Returns whether the search problems of all parts are equivalent.
static bool has_uniform_rules(const whole_puzzle *puzzle)
{
    const constraint_set *first = puzzle->parts[0].state->constraints;
    for (int part = 0; part < puzzle->part_count; part++) {
        const constraint_set *constraints = puzzle->parts[part].state->constraints;
        if (constraints->spec.rule_flags != first->spec.rule_flags ||
            constraints->spec.rule_flags & (RULE_JIGSAW | RULE_KILLER) ||
            constraints->box_width != first->box_width || constraints->listed_count ||
            constraints->spec_error)
            return false;
    }
    return true;
}

// Solves the `puzzle_givens` of `state` under its rules. `*solution` is valid with NINE_SOLVED.
static nine_status solve_all_parts(const puzzle_state *state, puzzle_board *solution)
{
    const puzzle_spec *spec = &state->constraints->spec;
    if (memchr(spec->puzzle_givens.digit, CONTRADICTORY_DIGIT, MAX_PUZZLE_CELLS))
        return NINE_NO_SOLUTION;
    digit_board givens = {};
    puzzle_board_copy_part(&spec->puzzle_givens, spec_get_part(spec), givens.digit);
    int64_t budget = DEFAULT_SEARCH_BUDGET;
    const uint64_t count = search_general(state->constraints, &givens, 2, &budget, nullptr,
                                          solution, state->cancellation);
    return get_search_status(count, budget < 0);
}

void whole_puzzle_evaluate(const whole_puzzle *puzzle)
{
    if (puzzle->part_count == 1) {
        state_evaluate(puzzle->parts[0].state);
        return;
    }
    whole_puzzle_merge_givens(puzzle);
    const bool is_uniform = has_uniform_rules(puzzle);
    puzzle_board solution;
    nine_status status = NINE_NO_SOLUTION;
    for (int part = 0; part < puzzle->part_count; part++) {
        puzzle_state *state = puzzle->parts[part].state;
        if (part == 0 || !is_uniform)
            status = solve_all_parts(state, &solution);
        state->status = get_grid_status(status, state->constraints, &state->givens);
        state->solution = (digit_board){};
        if (status == NINE_SOLVED)
            puzzle_board_copy_part(&solution, part, state->solution.digit);
        state_evaluate_entries(state);
    }
}

uint64_t state_count_solutions(const puzzle_state *state, uint64_t limit, bool *is_incomplete)
{
    int64_t budget = DEFAULT_SEARCH_BUDGET;
    const bool is_capped = state->constraints->is_classic && limit > MAX_CLASSIC_SOLUTION_COUNT;
    limit = is_capped ? MAX_CLASSIC_SOLUTION_COUNT : limit;
    const uint64_t count = state->status == NINE_MANY_SOLUTIONS
                               ? count_with_budget(state->constraints, &state->givens, limit,
                                                   &budget, nullptr, state->cancellation)
                               : state->status == NINE_SOLVED;
    *is_incomplete = budget < 0 || state->status == NINE_TOO_HARD || (is_capped && count == limit);
    return count;
}

cell_set state_find_ambiguous_cells(const puzzle_state *state)
{
    digit_board solutions[2];
    if (state->status != NINE_MANY_SOLUTIONS ||
        count_solutions_cancellable(state->constraints, &state->givens, 2, solutions,
                                    state->cancellation) < 2)
        return (cell_set){};
    return board_find_differences(&solutions[0], &solutions[1]);
}
