// Linear equations over the cells of a grid, and their conversion to search constraints.
#ifndef NINE_SOLVER_GENERAL_EQUATIONS_H
#define NINE_SOLVER_GENERAL_EQUATIONS_H

#include "core/solver/general/problem.h"

// The digits of `cells` times their `coefficients` add up to `sum`. A zeroed equation has no terms.
typedef struct {
    cell_set cells; // those whose coefficient is not 0
    int sum;
    int16_t coefficients[MAX_CELLS];
} linear_equation;

// Adds `coefficient` to that of `cell`.
static inline void equation_add_term(linear_equation *equation, int cell, int coefficient)
{
    equation->coefficients[cell] = (int16_t)(equation->coefficients[cell] + coefficient);
    (equation->coefficients[cell] ? add_cell : remove_cell)(&equation->cells, cell);
}

// Returns the peers of `cell` as a cell_set, which lacks only variables outside the grid.
static inline cell_set get_grid_peers(const search_problem *problem, int cell)
{
    const uint64_t *peers = problem->variables[cell].peers;
    return (cell_set){peers[0], peers[1], peers[2], peers[3]};
}

// The terms of an equation, ordered as SEARCH_SUM requires.
typedef struct {
    int cell_count, clique_count;
    cell_index cells[MAX_CELLS];
    int16_t coefficients[MAX_CELLS];
    uint8_t clique_lengths[MAX_CELLS];
} clique_partition;

// Divides the cells of `equation` into few large cliques, and returns the SEARCH_SUM constraint,
// which borrows from `partition`.
search_constraint partition_equation(const search_problem *problem, const linear_equation *equation,
                                     clique_partition *partition);

// Adds `equation` as SEARCH_COMBINATIONS if its cells are one clique, or else as SEARCH_SUM.
// Returns false if a limit of `problem` does not allow that.
[[nodiscard]] bool problem_add_equation(search_problem *problem, const linear_equation *equation);

#endif
