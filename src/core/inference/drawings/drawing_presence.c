// Compares the total log-odds of the sites with the priors of drawn rules.
#include "core/inference/drawings/drawing_presence.h"

#include "core/base/clamp.h"
#include "core/inference/drawings/labeling.h"
#include "core/inference/priors.h"

// The sums of the positive log-odds of all sites.
typedef struct {
    float known, unknown;
    cell_set unknown_cells;
} site_totals;

static void add_sites(float *total, const float log_odds[], int count)
{
    for (int i = 0; i < count; i++)
        *total += log_odds[i] > 0 ? log_odds[i] : 0;
}

static void add_sites_of_cell(const structure_sites *sites, int cell, site_totals *totals)
{
    add_sites(&totals->known, sites->cells[cell].log_odds, CELL_LABEL_EVEN + 1);
    add_sites(&totals->unknown, &sites->cells[cell].log_odds[CELL_LABEL_UNKNOWN], 1);
    for (int direction = 0; direction < LINK_DIRECTION_COUNT; direction++) {
        if (get_cell_in_direction(sites->size, cell, direction) < 0)
            continue;
        const float *log_odds = sites->links[direction][cell].log_odds;
        add_sites(&totals->known, log_odds, LAYER_COUNT);
        add_sites(&totals->unknown, &log_odds[LINK_LABEL_UNKNOWN], 1);
        if (direction == DIRECTION_DOWN_RIGHT) {
            log_odds = sites->vertices[cell].log_odds;
            add_sites(&totals->known, &log_odds[VERTEX_LABEL_QUADRUPLE], 1);
            add_sites(&totals->unknown, &log_odds[VERTEX_LABEL_UNKNOWN], 1);
        } else if (direction % 2 == 0) {
            const float *marks = sites->edges[direction / 2][cell].mark_log_probabilities;
            for (int mark = EDGE_MARK_NONE + 1; mark < EDGE_MARK_COUNT; mark++)
                add_sites(mark == EDGE_MARK_UNKNOWN ? &totals->unknown : &totals->known,
                          &(float){marks[mark] - marks[EDGE_MARK_NONE]}, 1);
        }
    }
}

static site_totals sum_sites(const structure_sites *sites)
{
    const int size = sites->size;
    site_totals totals = {};
    for (int row = -1; row <= size && size <= MAX_DRAWN_CONSTRAINT_SIZE; row++)
        for (int column = -1; column <= size; column++) {
            const float previous_total = totals.unknown;
            const int cell =
                max_int(min_int(row, size - 1), 0) * size + max_int(min_int(column, size - 1), 0);
            if (is_in_margin(size, row, column)) {
                const margin_site *site = &sites->margins[row + 1][column + 1];
                add_sites(&totals.known, &site->sandwich_log_odds, 1);
                add_sites(&totals.known, site->little_killer_log_odds, DIAGONAL_DIRECTION_COUNT);
                add_sites(&totals.unknown, &site->unknown_log_odds, 1);
            } else {
                add_sites_of_cell(sites, cell, &totals);
            }
            if (totals.unknown > previous_total)
                add_cell(&totals.unknown_cells, cell);
        }
    return totals;
}

bool has_probable_drawings(const structure_sites *sites)
{
    return sum_sites(sites).known > get_odds_cost(DRAWN_VARIANT_ODDS) + get_rule_cost(RULE_KROPKI);
}

bool has_clear_drawings(const structure_sites *sites)
{
    return sum_sites(sites).known >
           get_odds_cost(DRAWN_VARIANT_ODDS) + get_odds_cost(MALFORMED_DRAWING_ODDS);
}

cell_set find_drawn_cells(const structure_sites *sites)
{
    cell_set cells = {};
    for (int cell = 0; cell < sites->size * sites->size; cell++) {
        float total = 0;
        add_sites(&total, sites->cells[cell].log_odds, CELL_LABEL_EVEN + 1);
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            const int neighbor = get_cell_in_direction(sites->size, cell, direction);
            if (neighbor >= 0)
                add_sites(&total,
                          sites->links[direction % LINK_DIRECTION_COUNT][min_int(cell, neighbor)]
                              .log_odds,
                          LAYER_COUNT);
        }
        if (total > 0)
            add_cell(&cells, cell);
    }
    return cells;
}

cell_set find_unknown_drawings(const structure_sites *sites)
{
    const site_totals totals = sum_sites(sites);
    return totals.unknown > get_odds_cost(DRAWN_VARIANT_ODDS) + get_rule_cost(0)
               ? totals.unknown_cells
               : (cell_set){};
}
