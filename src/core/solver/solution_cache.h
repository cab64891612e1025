// Solves many similar sets of givens quickly, by reusing the solutions of earlier ones. The search
// over alternative readings of one grid produces such sets.
#ifndef NINE_SOLVER_SOLUTION_CACHE_H
#define NINE_SOLVER_SOLUTION_CACHE_H

#include "core/solver/solver.h"

constexpr int MAX_CACHED_SOLUTIONS = 48;
constexpr int MAX_CACHED_PUZZLES = 16;

// A zeroed cache is empty. Both arrays are ring buffers.
typedef struct {
    digit_board solutions[MAX_CACHED_SOLUTIONS]; // distinct
    struct {
        digit_board givens, solution;
    } puzzles[MAX_CACHED_PUZZLES];    // puzzles with a unique solution
    int solution_count, puzzle_count; // the numbers ever inserted
} solution_cache;

// As solve_with_budget(), for classic rules, which need no budget. Reads and updates `cache`.
nine_status solve_with_cache(solution_cache *cache, const constraint_set *constraints,
                             const digit_board *givens, digit_board *solution);

#endif
