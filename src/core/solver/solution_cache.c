// A cache of solutions for similar sets of givens.
#include "core/solver/solution_cache.h"

#include "core/puzzle/validator.h"

// Returns whether `board` has every digit of `subset`.
static bool contains_board(const digit_board *board, const digit_board *subset)
{
    uint8_t has_difference = 0;
    for (int cell = 0; cell < NINE_CELLS; cell++)
        has_difference |= (subset->digit[cell] != 0) & (subset->digit[cell] != board->digit[cell]);
    return !has_difference;
}

// Returns how many cached solutions match `givens`, up to 2.
static int count_cached_solutions(const solution_cache *cache, const digit_board *givens)
{
    int count = 0;
    for (int i = 0; i < cache->solution_count && i < MAX_CACHED_SOLUTIONS && count < 2; i++)
        count += contains_board(&cache->solutions[i], givens);
    return count;
}

// Returns the solution of a cached puzzle if `givens` is that puzzle plus digits of its solution,
// which keep it unique. Otherwise returns nullptr.
static const digit_board *find_cached_unique_solution(const solution_cache *cache,
                                                      const digit_board *givens)
{
    for (int i = 0; i < cache->puzzle_count && i < MAX_CACHED_PUZZLES; i++)
        if (contains_board(givens, &cache->puzzles[i].givens) &&
            contains_board(&cache->puzzles[i].solution, givens))
            return &cache->puzzles[i].solution;
    return nullptr;
}

static nine_status solve_and_store(solution_cache *cache, const constraint_set *constraints,
                                   const digit_board *givens, digit_board *solution)
{
    digit_board solutions[2];
    const uint64_t count = count_puzzle_solutions(constraints, givens, 2, solutions);
    if (count == 0)
        return has_any_cell(find_conflicting_cells(constraints, givens)) ? NINE_CONFLICT
                                                                         : NINE_NO_SOLUTION;
    for (int i = 0; i < (count == 1 ? 1 : 2); i++)
        if (!count_cached_solutions(cache, &solutions[i]))
            cache->solutions[cache->solution_count++ % MAX_CACHED_SOLUTIONS] = solutions[i];
    if (count > 1)
        return NINE_MANY_SOLUTIONS;
    const int slot = cache->puzzle_count++ % MAX_CACHED_PUZZLES;
    cache->puzzles[slot].givens = *givens;
    cache->puzzles[slot].solution = *solution = solutions[0];
    return NINE_SOLVED;
}

nine_status solve_with_cache(solution_cache *cache, const constraint_set *constraints,
                             const digit_board *givens, digit_board *solution)
{
    const digit_board *cached_solution = find_cached_unique_solution(cache, givens);
    *solution = cached_solution ? *cached_solution : (digit_board){};
    if (cached_solution)
        return NINE_SOLVED;
    if (count_cached_solutions(cache, givens) > 1)
        return NINE_MANY_SOLUTIONS;
    return solve_and_store(cache, constraints, givens, solution);
}
