// Kruskal's algorithm with limits on the size and the sums of each area.
#include "core/inference/partition.h"

#include "core/base/order_statistics.h"

#include <math.h>

void partitioner_init(grid_partitioner *partitioner, int size, const edge_log_odds *log_odds,
                      k_best_search *search)
{
    float keys[2 * MAX_CELLS] = {};
    int edges[2 * MAX_CELLS];
    int count = 0;
    FOR_EDGES (cell, axis, size) {
        keys[count] = log_odds->values[axis][cell];
        edges[count] = axis * MAX_CELLS + cell;
        k_best_add_substitution(search, (substitution){FIRST_EDGE_VARIABLE + edges[count],
                                                       keys[count] <= 0, fabsf(keys[count])});
        count++;
    }
    *partitioner = (grid_partitioner){.size = size, .edge_count = count, .log_odds = log_odds};
    sort_indexes_by_key(keys, count, partitioner->sorted_edges);
    for (int i = 0; i < count; i++)
        partitioner->sorted_edges[i] = edges[partitioner->sorted_edges[i]];
}

// A disjoint-set forest of cells. The counts are valid for its roots.
typedef struct {
    int size;
    bool has_cages;
    uint8_t parents[MAX_CELLS];
    uint8_t sum_counts[MAX_CELLS];
    int16_t cell_counts[MAX_CELLS];
} area_forest;

static int find_root(area_forest *forest, int cell)
{
    while (forest->parents[cell] != cell)
        cell = forest->parents[cell] = forest->parents[forest->parents[cell]];
    return cell;
}

static void merge_across_edge(area_forest *forest, int edge, bool is_probable_boundary)
{
    const int cell = edge % MAX_CELLS;
    const int root = find_root(forest, cell);
    const int other = find_root(forest, get_neighbor_cell(forest->size, cell, edge / MAX_CELLS));
    const int sum_count = forest->sum_counts[root] + forest->sum_counts[other];
    const int cell_count = forest->cell_counts[root] + forest->cell_counts[other];
    const bool is_uncaged = forest->has_cages && sum_count == 0; // such an area has no size limit
    if (root == other || sum_count > 1 ||
        (is_uncaged ? is_probable_boundary : cell_count > forest->size))
        return;
    forest->parents[other] = (uint8_t)root;
    forest->cell_counts[root] = (int16_t)cell_count;
    forest->sum_counts[root] = (uint8_t)sum_count;
}

edge_set partition_grid(const grid_partitioner *partitioner, const k_best_search *search,
                        const substitution_set *set, const uint8_t sums[])
{
    const int cell_count = partitioner->size * partitioner->size;
    area_forest forest = {.size = partitioner->size, .has_cages = sums != nullptr};
    for (int cell = 0; cell < cell_count; cell++) {
        forest.parents[cell] = (uint8_t)cell;
        forest.cell_counts[cell] = 1;
        forest.sum_counts[cell] = sums && sums[cell];
    }
    bool is_closed[2 * MAX_CELLS] = {};
    for (int i = 0; i < set->count; i++) {
        const substitution *alternative = &search->substitutions[set->indexes[i]];
        const int edge = alternative->variable - FIRST_EDGE_VARIABLE;
        if (edge >= 0 && alternative->value)
            is_closed[edge] = true;
        else if (edge >= 0)
            merge_across_edge(&forest, edge, false);
    }
    for (int i = 0; i < partitioner->edge_count; i++) {
        const int edge = partitioner->sorted_edges[i];
        const float log_odds = partitioner->log_odds->values[edge / MAX_CELLS][edge % MAX_CELLS];
        if (!is_closed[edge] &&
            log_odds < (partitioner->is_partial ? 0 : 2 * logf(MIN_CONFIDENT_ODDS)))
            merge_across_edge(&forest, edge, log_odds > 0);
    }
    uint8_t areas[MAX_CELLS];
    for (int cell = 0; cell < cell_count; cell++)
        areas[cell] = (uint8_t)find_root(&forest, cell);
    return find_boundary_edges(partitioner->size, areas);
}

// Returns the log-odds of the state that one edge has in `boundaries`.
static float get_state_log_odds(const edge_log_odds *log_odds, const edge_set *boundaries, int axis,
                                int cell)
{
    return log_odds->values[axis][cell] * (has_cell(boundaries->after[axis], cell) ? 1.0F : -1.0F);
}

float compute_boundary_cost(int size, const edge_log_odds *log_odds, edge_set boundaries)
{
    float cost = 0;
    FOR_EDGES (cell, axis, size)
        cost += fmaxf(-get_state_log_odds(log_odds, &boundaries, axis, cell), 0);
    return cost;
}

edge_set find_uncertain_edges(int size, const edge_log_odds *log_odds, edge_set boundaries)
{
    edge_set uncertain_edges = {};
    FOR_EDGES (cell, axis, size)
        if (get_state_log_odds(log_odds, &boundaries, axis, cell) < logf(MIN_CONFIDENT_ODDS))
            add_cell(&uncertain_edges.after[axis], cell);
    return uncertain_edges;
}
