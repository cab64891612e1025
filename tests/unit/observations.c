// Synthetic evidence, as the recognizer would produce it for a clean image.
#include "observations.h"

#include <string.h>

constexpr float CERTAIN_LOG_ODDS = 14;
constexpr float NEGLIGIBLE_PROBABILITY = 1e-7F;

cell_probabilities *observe_cell(grid_observation *observation, int cell, nine_kind cell_class,
                                 int digit)
{
    cell_probabilities *probabilities = &observation->cells[cell];
    *probabilities = (cell_probabilities){.handwritten = cell_class == NINE_ENTRY ? 1 : 0};
    for (int i = 0; i < CELL_CLASS_COUNT; i++)
        probabilities->classes[i] = i == (int)cell_class ? 1 : NEGLIGIBLE_PROBABILITY;
    for (int i = 1; i <= 9; i++)
        probabilities->digits[i] = !digit ? 1.0F / 9 : i == digit ? 1 : NEGLIGIBLE_PROBABILITY;
    for (int i = 0; i < ROLE_HYPOTHESIS_COUNT; i++)
        probabilities->given_log_odds[i] =
            cell_class == NINE_ENTRY ? -CERTAIN_LOG_ODDS : CERTAIN_LOG_ODDS;
    observation->glyphs[cell].height = 0.5F;
    observation->stages[cell] = STAGE_SMALL_MODEL;
    return probabilities;
}

void observe_ambiguous_cell(grid_observation *observation, int cell, nine_kind cell_class,
                            int digit, float probability, int other_digit)
{
    cell_probabilities *probabilities = observe_cell(observation, cell, cell_class, digit);
    probabilities->digits[digit] = probability;
    probabilities->digits[other_digit] = 1 - probability;
}

void observe_boundaries(grid_observation *observation, edge_label label, const uint8_t areas[])
{
    const edge_set boundaries = find_boundary_edges(9, areas);
    FOR_EDGES (cell, axis, 9)
        observation->structure.sites.edges[axis][cell].log_odds[label] =
            has_cell(boundaries.after[axis], cell) ? CERTAIN_LOG_ODDS : -CERTAIN_LOG_ODDS;
}

static void fill_absent(float log_odds[], int count)
{
    for (int i = 0; i < count; i++)
        log_odds[i] = -CERTAIN_LOG_ODDS;
}

static void observe_no_sites(structure_sites *sites)
{
    sites->size = 9;
    for (int cell = 0; cell < NINE_CELLS; cell++) {
        cell_site *site = &sites->cells[cell];
        fill_absent(site->log_odds, CELL_LABEL_COUNT);
        fill_absent(site->arrow_head_log_odds, DIRECTION_COUNT);
        for (int direction = 0; direction < DIRECTION_COUNT; direction++)
            fill_absent(site->continuation_log_odds[direction], DIRECTION_COUNT);
        for (int axis = 0; axis < 2; axis++) {
            fill_absent(sites->edges[axis][cell].log_odds, EDGE_LABEL_COUNT);
            fill_absent(sites->edges[axis][cell].mark_log_probabilities + 1, EDGE_MARK_COUNT - 1);
        }
        for (int direction = 0; direction < LINK_DIRECTION_COUNT; direction++)
            fill_absent(sites->links[direction][cell].log_odds, LINK_LABEL_COUNT);
        fill_absent(sites->vertices[cell].log_odds, VERTEX_LABEL_COUNT);
    }
    for (int i = 0; i < 11 * 11; i++) {
        margin_site *site = &sites->margins[i / 11][i % 11];
        site->sandwich_log_odds = site->unknown_log_odds = -CERTAIN_LOG_ODDS;
        fill_absent(site->little_killer_log_odds, DIAGONAL_DIRECTION_COUNT);
    }
}

void observe_givens(grid_observation *observation, const digit_board *givens)
{
    memset(observation, 0, sizeof *observation);
    observation->mesh.size = 9;
    observation->page_fraction = 1;
    observation->are_cells_plausible = observation->has_cells = observation->structure.has_sites =
        true;
    observe_no_sites(&observation->structure.sites);
    uint8_t boxes[MAX_CELLS] = {};
    for (int cell = 0; cell < NINE_CELLS; cell++) {
        const int digit = givens->digit[cell];
        observe_cell(observation, cell, digit ? NINE_GIVEN : NINE_EMPTY, digit);
        boxes[cell] = (uint8_t)(cell / 27 * 3 + cell % 9 / 3);
    }
    observe_boundaries(observation, EDGE_LABEL_BORDER, boxes);
}
