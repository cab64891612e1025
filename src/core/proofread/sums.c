// Checks the cage sums of a killer puzzle.
#include "core/proofread/sums.h"

#include "core/solver/solver.h"

#include <stddef.h>

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare
#define FOR_CAGES(cage, set)                                         \
    for (const cell_group *cage = (set)->groups + (set)->unit_count; \
         cage < (set)->groups + (set)->group_count; cage++)
// NOLINTEND(bugprone-macro-parentheses)

const cell_group *find_cage_at(const constraint_set *constraints, int cell)
{
    FOR_CAGES (cage, constraints)
        if (cage->cells[0] == cell)
            return cage;
    return nullptr;
}

int compute_cage_total(const cell_group *cage, const digit_board *board)
{
    int total = 0;
    for (int i = 0; i < cage->cell_count; i++)
        total += board->digit[cage->cells[i]];
    return total;
}

cell_set find_mismatched_cages(const constraint_set *constraints, const digit_board *board)
{
    cell_set cages = {};
    FOR_CAGES (cage, constraints)
        if (compute_cage_total(cage, board) != cage->sum)
            add_cell(&cages, cage->cells[0]);
    return cages;
}

static void set_sum(puzzle_spec *spec, const cell_group *cage, int sum)
{
    for (int i = 0; i < cage->cell_count; i++)
        spec->sums[cage->cells[i]] = i ? 0 : (uint8_t)sum;
}

void build_with_board_sums(const constraint_set *constraints, const digit_board *board,
                           constraint_set *result)
{
    result->spec = constraints->spec;
    FOR_CAGES (cage, constraints)
        set_sum(&result->spec, cage, compute_cage_total(cage, board));
    constraint_set_build(result, &result->spec);
}

static bool is_sum_possible(const constraint_set *constraints, const cell_group *cage, int sum)
{
    const int min_sum = cage->cell_count * (cage->cell_count + 1) / 2;
    return sum >= min_sum &&
           sum <= min_sum + cage->cell_count * (constraints->size - cage->cell_count);
}

cell_set find_impossible_cages(const constraint_set *constraints)
{
    cell_set cages = {};
    FOR_CAGES (cage, constraints)
        if (!is_sum_possible(constraints, cage, cage->sum))
            add_cell(&cages, cage->cells[0]);
    return cages;
}

int compute_board_total(const constraint_set *constraints)
{
    return constraints->cell_count * (constraints->size + 1) / 2;
}

int compute_sum_excess(const constraint_set *constraints)
{
    int covered_cell_count = 0, total = 0;
    FOR_CAGES (cage, constraints) {
        covered_cell_count += cage->cell_count;
        total += cage->sum;
    }
    return covered_cell_count == constraints->cell_count ? total - compute_board_total(constraints)
                                                         : 0;
}

cell_set find_suspect_cages(const constraint_set *constraints, const digit_board *givens,
                            const cancellation_token *cancellation)
{
    const int excess = compute_sum_excess(constraints);
    int64_t budget = DEFAULT_SEARCH_BUDGET;
    cell_set suspects = {};
    FOR_CAGES (cage, constraints) {
        if (!excess || !is_sum_possible(constraints, cage, cage->sum - excess))
            continue;
        constraint_set trial = {.spec = constraints->spec};
        set_sum(&trial.spec, cage, cage->sum - excess);
        constraint_set_build(&trial, &trial.spec);
        if (solve_cancellable(&trial, givens, &budget, &(digit_board){}, cancellation) ==
            NINE_SOLVED)
            add_cell(&suspects, cage->cells[0]);
    }
    return suspects;
}
