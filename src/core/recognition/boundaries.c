// Extracts and thresholds the boundary labels of a grid's sites.
#include "core/recognition/boundaries.h"

edge_log_odds get_edge_log_odds(const structure_sites *sites, edge_label label)
{
    edge_log_odds log_odds = {};
    FOR_EDGES (cell, axis, sites->size)
        log_odds.values[axis][cell] = sites->edges[axis][cell].log_odds[label];
    return log_odds;
}

bool are_all_cells_caged(const structure_sites *sites)
{
    int uncaged_count = 0;
    for (int cell = 0; cell < sites->size * sites->size; cell++)
        uncaged_count += sites->cells[cell].log_odds[CELL_LABEL_CAGED] <= 0;
    return 2 * uncaged_count < sites->size;
}

edge_set get_probable_edges(int size, const edge_log_odds *log_odds)
{
    edge_set edges = {};
    FOR_EDGES (cell, axis, size)
        if (log_odds->values[axis][cell] > 0)
            add_cell(&edges.after[axis], cell);
    return edges;
}
