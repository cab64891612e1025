// The hypotheses are the combinations of one alternative for the regions and one for extra units.
#include "core/inference/unit_hypotheses.h"

#include "core/base/order_statistics.h"
#include "core/inference/k_best_search.h"
#include "core/inference/priors.h"

// The log-odds that a grid shows each extra unit.
typedef struct {
    float falling, rising, windows;
} extra_unit_odds;

static void add_hypothesis(unit_hypotheses *list, unsigned rule_flags, int box_width,
                           float prior_cost)
{
    list->items[list->count++] = (unit_hypothesis){rule_flags, box_width, prior_cost};
}

static bool may_be_transposed(const region_estimate *regions)
{
    return regions->box_width && regions->transposition_cost < NEGLIGIBLE_COST;
}

static void list_region_alternatives(unit_hypotheses *list, const region_estimate *regions,
                                     int size)
{
    const int width = regions->box_width;
    if (regions->is_jigsaw)
        add_hypothesis(list, RULE_JIGSAW, width, 0);
    if (regions->is_jigsaw && regions->is_drawn)
        return;
    const float boxes_cost = regions->is_jigsaw        ? get_odds_cost(DECORATION_ODDS)
                             : regions->may_be_colored ? get_odds_cost(COLORED_BOXES_ODDS)
                                                       : 0;
    if (regions->may_be_colored)
        add_hypothesis(list, RULE_JIGSAW, width, 0);
    add_hypothesis(list, 0, width, boxes_cost);
    if (may_be_transposed(regions))
        add_hypothesis(list, 0, size / width, boxes_cost + regions->transposition_cost);
}

// The sites of one unit are strongly correlated, so its log-odds are not their sum. They are those
// that three quarters of the sites reach, which is more than windows and a diagonal share.
static float combine_sites(float log_odds[], int count)
{
    return compute_quantile(log_odds, count, 0.25F);
}

static float compute_diagonal_log_odds(const structure_sites *sites, site_direction direction)
{
    const int size = sites->size;
    float shading[MAX_SIZE], line[MAX_SIZE];
    for (int row = 0; row < size; row++) {
        const int cell = row * size + (direction == DIRECTION_DOWN_RIGHT ? row : size - 1 - row);
        shading[row] = sites->cells[cell].log_odds[CELL_LABEL_SHADED];
        if (row < size - 1)
            line[row] = sites->links[direction][cell].log_odds[LINK_LABEL_DIAGONAL];
    }
    return fmaxf(combine_sites(shading, size), combine_sites(line, size - 1));
}

static float compute_window_log_odds(const structure_sites *sites)
{
    if (sites->size != CLASSIC_SIZE)
        return -INFINITY;
    uint8_t is_inside[MAX_CELLS] = {};
    float shading[NINE_CELLS], outline[NINE_CELLS];
    int cell_count = 0, edge_count = 0;
    for (int cell = 0; cell < NINE_CELLS; cell++)
        if ((is_inside[cell] = cell / CLASSIC_SIZE % 4 && cell % CLASSIC_SIZE % 4))
            shading[cell_count++] = sites->cells[cell].log_odds[CELL_LABEL_SHADED];
    const edge_set edges = find_boundary_edges(CLASSIC_SIZE, is_inside);
    for (int axis = 0; axis < 2; axis++)
        FOR_CELLS (cell, edges.after[axis])
            outline[edge_count++] = sites->edges[axis][cell].log_odds[EDGE_LABEL_WINDOW];
    // Faint shading shows in only some cells, which makes windows possible but not probable.
    float mean_probability = 0;
    for (int i = 0; i < cell_count; i++)
        mean_probability += sigmoid(shading[i]) / (float)cell_count;
    return fmaxf(fmaxf(combine_sites(shading, cell_count), combine_sites(outline, edge_count)),
                 fminf(logf(mean_probability), -1));
}

// Returns the rules of the units whose log-odds exceed `threshold`, and sets `*cost` to the lowest
// absolute log-odds among them.
static unsigned select_extra_units(extra_unit_odds odds, float threshold, float *cost)
{
    const bool has_falling = odds.falling > threshold, has_rising = odds.rising > threshold;
    const bool has_windows = odds.windows > threshold;
    *cost = fminf(fminf(has_falling ? fabsf(odds.falling) : INFINITY,
                        has_rising ? fabsf(odds.rising) : INFINITY),
                  has_windows ? fabsf(odds.windows) : INFINITY);
    return (has_windows ? RULE_HYPER : 0U) | (has_falling && has_rising ? RULE_DIAGONAL
                                              : has_falling             ? RULE_FALLING_DIAGONAL
                                              : has_rising              ? RULE_RISING_DIAGONAL
                                                                        : 0U);
}

// Gives each hypothesis the units that are shown. One alternative takes them for decorations, and
// one adds those that are barely visible.
static void list_extra_unit_alternatives(unit_hypotheses *list, const structure_sites *sites)
{
    const extra_unit_odds odds = {compute_diagonal_log_odds(sites, DIRECTION_DOWN_RIGHT),
                                  compute_diagonal_log_odds(sites, DIRECTION_DOWN_LEFT),
                                  compute_window_log_odds(sites)};
    const float max_cost = get_odds_cost(DECORATION_ODDS);
    float shown_cost, faint_cost;
    const unsigned shown_flags = select_extra_units(odds, 0, &shown_cost);
    const unsigned faint_flags = select_extra_units(odds, -max_cost, &faint_cost);
    for (int i = 0, count = list->count; i < count; i++) {
        const unit_hypothesis base = list->items[i];
        list->items[i].rule_flags |= shown_flags;
        if (shown_flags)
            add_hypothesis(list, base.rule_flags, base.box_width,
                           base.prior_cost + fminf(shown_cost, max_cost));
        if (faint_flags != shown_flags)
            add_hypothesis(list, base.rule_flags | faint_flags, base.box_width,
                           base.prior_cost + fminf(faint_cost, max_cost));
    }
}

unit_hypotheses list_unit_hypotheses(const grid_observation *observation,
                                     const grid_overrides *overrides,
                                     const region_estimate *regions)
{
    const structure_observation *structure = &observation->structure;
    const int size = observation->mesh.size;
    unit_hypotheses list = {};
    unsigned common_flags = get_stated_rules(overrides);
    if (overrides->has_rule_flags) {
        add_hypothesis(&list, 0, regions->box_width, 0);
        if (may_be_transposed(regions) && !(common_flags & RULE_JIGSAW))
            add_hypothesis(&list, 0, size / regions->box_width, regions->transposition_cost);
    } else {
        common_flags |= structure->has_cages ? RULE_KILLER : 0U;
        list_region_alternatives(&list, regions, size);
        if (structure->has_sites)
            list_extra_unit_alternatives(&list, &structure->sites);
    }
    for (int i = 0; i < list.count; i++)
        list.items[i].rule_flags |= common_flags & ~(unsigned)RULE_SAMURAI;
    return list;
}
