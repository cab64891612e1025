// Partitions a grid into regions or cages, from the log-odds that each edge is a boundary.
#ifndef NINE_INFERENCE_PARTITION_H
#define NINE_INFERENCE_PARTITION_H

#include "core/inference/k_best_search.h"
#include "core/recognition/boundaries.h"

// An edge has the index axis * MAX_CELLS + cell. Its variable in a k_best_search is that index plus
// this offset, so that the variables below the offset are free for cells.
constexpr int FIRST_EDGE_VARIABLE = MAX_CELLS;

typedef struct {
    int size;
    int edge_count;
    bool is_partial; // some cells are in no area with a sum, so no probable boundary is crossed
    const edge_log_odds *log_odds;
    int sorted_edges[2 * MAX_CELLS]; // by increasing log-odds
} grid_partitioner;

// Sorts the edges of a grid of `size` x `size` cells, and adds the less probable state of each to
// `search`. `log_odds` must outlive `partitioner`.
void partitioner_init(grid_partitioner *partitioner, int size, const edge_log_odds *log_odds,
                      k_best_search *search);

// Returns the boundary edges that Kruskal's algorithm leaves. It merges areas across the edges in
// order, starting with those that `set` opens and skipping those that it closes, provided that no
// area gets more than `size` cells or two `sums`. A probable boundary is crossed only by a region
// that lacks cells or a cage that lacks a sum. `sums` is nullptr for regions.
edge_set partition_grid(const grid_partitioner *partitioner, const k_best_search *search,
                        const substitution_set *set, const uint8_t sums[]);

// Returns the cost of `boundaries` relative to the most probable state of every edge.
float compute_boundary_cost(int size, const edge_log_odds *log_odds, edge_set boundaries);

// Returns the edges whose state in `boundaries` is not strongly supported by `log_odds`.
edge_set find_uncertain_edges(int size, const edge_log_odds *log_odds, edge_set boundaries);

static inline edge_set find_differing_edges(edge_set left, edge_set right)
{
    return (edge_set){{left.after[0] ^ right.after[0], left.after[1] ^ right.after[1]}};
}

static inline bool are_edges_equal(edge_set left, edge_set right)
{
    return !count_edges(find_differing_edges(left, right));
}

static inline void add_edges(edge_set *edges, edge_set added_edges)
{
    edges->after[0] |= added_edges.after[0];
    edges->after[1] |= added_edges.after[1];
}

#endif
