// The evidence for one kind of boundary, on all inner edges of a grid.
#ifndef NINE_RECOGNITION_BOUNDARIES_H
#define NINE_RECOGNITION_BOUNDARIES_H

#include "core/puzzle/spec.h"
#include "core/recognition/structure_sites.h"

typedef struct {
    // [axis][cell]: for the edge to the right of the cell (axis 0) or below it (axis 1).
    float values[2][MAX_CELLS];
} edge_log_odds;

edge_log_odds get_edge_log_odds(const structure_sites *sites, edge_label label);

// Returns whether the cages of `sites` cover the grid, apart from a few misrecognized cells.
bool are_all_cells_caged(const structure_sites *sites);

// Returns the inner edges with positive `log_odds`, in a grid of `size` x `size`.
edge_set get_probable_edges(int size, const edge_log_odds *log_odds);

static inline int count_edges(edge_set edges)
{
    return count_cells(edges.after[0]) + count_cells(edges.after[1]);
}

// Loops over the inner edges of a grid of `size` x `size`, declaring the ints `cell` and `axis`.
// NOLINTBEGIN(bugprone-macro-parentheses): the first two arguments are names to declare
#define FOR_EDGES(cell, axis, size)                        \
    for (int axis = 0; axis < 2; axis++)                   \
        for (int cell = 0; cell < (size) * (size); cell++) \
            if (get_neighbor_cell(size, cell, axis) >= 0)
// NOLINTEND(bugprone-macro-parentheses)

#endif
