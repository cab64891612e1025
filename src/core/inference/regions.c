// Fits boxes and jigsaw regions to the classified edges.
#include "core/inference/regions.h"

#include "core/inference/partition.h"
#include "core/inference/priors.h"

#include <math.h>

constexpr int MAX_JIGSAW_ITERATIONS = 200;

// Counting suffices, since partition_grid() makes no area of more than `size` cells.
static bool has_valid_regions(int size, const edge_set *borders)
{
    uint8_t areas[MAX_CELLS];
    return label_areas(size, borders, areas) == size;
}

// Whether `borders` are irregular enough for regions. Lines of uniform weight are classified alike,
// or by aliasing differently for whole lines, whereas borders start and end within the lines. A
// region has at least `size` - 1 inner edges, so at most half of all edges are borders.
static bool may_be_region_borders(int size, edge_set borders)
{
    int end_count = 0;
    FOR_EDGES (cell, axis, size) {
        const int next_cell = get_neighbor_cell(size, cell, !axis);
        end_count += next_cell >= 0 && has_cell(borders.after[axis], cell) !=
                                           has_cell(borders.after[axis], next_cell);
    }
    const int border_count = count_edges(borders), edge_count = 2 * size * (size - 1);
    return end_count >= size - 2 && border_count >= size * size / 3 &&
           3 * border_count <= 2 * edge_count;
}

// Whether `borders` enclose at least a third of the regions of a jigsaw, which noise does not.
static bool has_complete_regions(int size, const edge_set *borders)
{
    uint8_t areas[MAX_CELLS];
    cell_index cells[MAX_CELLS];
    int region_count = 0;
    for (int area = label_areas(size, borders, areas) - 1; area >= 0; area--)
        region_count += list_area_cells(size, areas, area, cells) == size;
    return 3 * region_count >= size;
}

// Stores the most probable jigsaw in `borders` and returns its cost, including the prior. If the
// probable edges are far from any valid one, stores them instead. Returns INFINITY if they cannot
// be the borders of regions.
static float fit_jigsaw(int size, const edge_log_odds *log_odds, edge_set *borders)
{
    *borders = get_probable_edges(size, log_odds);
    if (!may_be_region_borders(size, *borders))
        return INFINITY;
    k_best_search search = {};
    grid_partitioner partitioner;
    partitioner_init(&partitioner, size, log_odds, &search);
    float best_cost = (float)size * get_odds_cost(DECORATION_ODDS);
    substitution_set set;
    while (search.iteration_count < MAX_JIGSAW_ITERATIONS &&
           k_best_find_next(&search, fminf(best_cost, INVALID_PUZZLE_COST), &set)) {
        const edge_set candidate = partition_grid(&partitioner, &search, &set, nullptr);
        const float cost = has_valid_regions(size, &candidate)
                               ? compute_boundary_cost(size, log_odds, candidate)
                               : INFINITY;
        if (cost < best_cost) {
            best_cost = cost;
            *borders = candidate;
        }
    }
    return has_complete_regions(size, borders) ? get_odds_cost(JIGSAW_ODDS) + best_cost : INFINITY;
}

// Returns the width of the boxes that have exactly these `borders`, or 0.
static int find_matching_box_width(int size, edge_set borders)
{
    const int widths[] = {get_default_box_width(size), size / get_default_box_width(size)};
    for (int i = 0; i < 2; i++)
        if (are_edges_equal(borders, find_box_edges(size, widths[i])))
            return widths[i];
    return 0;
}

static void fit_colored_regions(int size, const edge_log_odds *log_odds, region_estimate *regions)
{
    edge_set borders;
    if (isinf(fit_jigsaw(size, log_odds, &borders)) ||
        (regions->is_jigsaw && !has_valid_regions(size, &borders)))
        return;
    regions->may_be_colored = true;
    regions->is_jigsaw = false;
    regions->borders = borders;
}

region_estimate estimate_regions(const structure_sites *sites, bool has_cages)
{
    const int size = sites->size;
    const edge_log_odds border_odds = get_edge_log_odds(sites, EDGE_LABEL_BORDER);
    const edge_log_odds color_odds = get_edge_log_odds(sites, EDGE_LABEL_COLOR);
    const int width = get_default_box_width(size);
    const float wide_cost = compute_boundary_cost(size, &border_odds, find_box_edges(size, width));
    const float tall_cost =
        compute_boundary_cost(size, &border_odds, find_box_edges(size, size / width));
    const float no_lines_cost = compute_boundary_cost(size, &border_odds, (edge_set){});
    const float boxes_cost =
        fminf(fminf(wide_cost, tall_cost), no_lines_cost + get_odds_cost(NO_BOX_LINES_ODDS));

    region_estimate regions = {.box_width = wide_cost <= tall_cost ? width : size / width,
                               .is_drawn = fminf(wide_cost, tall_cost) < no_lines_cost / 2};
    // The errors along one line are correlated, so a whole line counts as one observation.
    regions.transposition_cost =
        width * width == size ? INFINITY : fabsf(wide_cost - tall_cost) / (float)size;

    // Solid cage walls may look like borders, but they form no regions.
    const float jigsaw_cost = fit_jigsaw(size, &border_odds, &regions.borders);
    const bool are_regions_valid = has_valid_regions(size, &regions.borders);
    regions.is_jigsaw = jigsaw_cost < boxes_cost && (are_regions_valid || !has_cages);
    if (regions.is_jigsaw)
        regions.is_drawn = are_regions_valid;
    if (!regions.is_drawn && !has_cages)
        fit_colored_regions(size, &color_odds, &regions);

    // Colors can mark ordinary boxes too.
    const int matching_width = find_matching_box_width(size, regions.borders);
    if (matching_width)
        return (region_estimate){.box_width = matching_width,
                                 .transposition_cost =
                                     matching_width == regions.box_width || width * width == size
                                         ? regions.transposition_cost
                                         : 0,
                                 .is_drawn = true,
                                 .borders = regions.borders};
    regions.uncertain_borders = find_uncertain_edges(
        size, regions.may_be_colored ? &color_odds : &border_odds, regions.borders);
    return regions;
}
