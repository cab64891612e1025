// Decodes the outputs of the structure network into sites.
#include "core/recognition/structure.h"

#include "core/recognition/link_appearance.h"
#include "core/recognition/structure_network.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

constexpr int STRAIGHT_DIRECTION_COUNT = 4;
constexpr int UNDIRECTED_MARK_COUNT = EDGE_MARK_GREATER;

// The outputs at one site, in the order of CHANNELS in models/training/structure_labels.py. Each
// type of site uses only some of them.
typedef struct {
    float cell_labels[CELL_LABEL_COUNT];
    float arrow_heads[DIRECTION_COUNT];
    float continuations[DIRECTION_COUNT * (DIRECTION_COUNT - 1) / 2];
    float sums[DIAGONAL_DIRECTION_COUNT];
    float edge_labels[EDGE_LABEL_COUNT];
    float marks[UNDIRECTED_MARK_COUNT], unknown_mark;
    float greater_marks[STRAIGHT_DIRECTION_COUNT]; // by the direction of the greater cell
    float straight_link[LINK_LABEL_COUNT];
    float diagonal_links[2][LINK_LABEL_COUNT]; // down and right, then down and left
    float vertex_labels[VERTEX_LABEL_COUNT];
    float digit_counts[MAX_QUADRUPLE_DIGITS];
    float sandwich, little_killers[DIAGONAL_DIRECTION_COUNT], unknown_clue;
    float text_extents[STRAIGHT_DIRECTION_COUNT]; // in cells from the site
} site_outputs;

// `row` and `column` are in half cells from the center of r1c1.
static const site_outputs *get_site(const feature_map *outputs, int row, int column)
{
    return (const site_outputs *)get_features(outputs, row + 2, column + 2);
}

// Returns log(sum(exp(values))) of `count` values that are `stride` apart.
static float compute_log_sum(const float values[], ptrdiff_t count, ptrdiff_t stride)
{
    float maximum = values[0], sum = 0;
    for (ptrdiff_t i = 0; i < count; i++)
        maximum = fmaxf(maximum, values[i * stride]);
    for (ptrdiff_t i = 0; i < count; i++)
        sum += expf(values[i * stride] - maximum);
    return maximum + logf(sum);
}

static text_bounds decode_text_bounds(const site_outputs *site, float column, float row)
{
    const float *extents = site->text_extents;
    return (text_bounds){column - extents[DIRECTION_LEFT / 2], row - extents[DIRECTION_UP / 2],
                         column + extents[DIRECTION_RIGHT / 2], row + extents[DIRECTION_DOWN / 2]};
}

static void decode_cell(const site_outputs *site, cell_site *cell)
{
    memcpy(cell->log_odds, site->cell_labels, sizeof cell->log_odds);
    memcpy(cell->arrow_head_log_odds, site->arrow_heads, sizeof cell->arrow_head_log_odds);
    memcpy(cell->sum_log_odds, site->sums, sizeof cell->sum_log_odds);
    const float *continuation = site->continuations;
    for (int a = 0; a < DIRECTION_COUNT; a++)
        for (int b = a + 1; b < DIRECTION_COUNT; b++)
            cell->continuation_log_odds[a][b] = cell->continuation_log_odds[b][a] = *continuation++;
}

static void decode_edge(const site_outputs *site, int axis, edge_site *edge)
{
    memcpy(edge->log_odds, site->edge_labels, sizeof edge->log_odds);
    float *marks = edge->mark_log_probabilities;
    memcpy(marks, site->marks, sizeof site->marks);
    marks[EDGE_MARK_GREATER] = site->greater_marks[(axis ? DIRECTION_UP : DIRECTION_LEFT) / 2];
    marks[EDGE_MARK_LESS] = site->greater_marks[(axis ? DIRECTION_DOWN : DIRECTION_RIGHT) / 2];
    marks[EDGE_MARK_UNKNOWN] = site->unknown_mark;
    const float log_sum = compute_log_sum(marks, EDGE_MARK_COUNT, 1);
    for (int mark = 0; mark < EDGE_MARK_COUNT; mark++)
        marks[mark] -= log_sum;
}

static void decode_vertex(const site_outputs *site, int row, int column, vertex_site *vertex)
{
    memcpy(vertex->log_odds, site->vertex_labels, sizeof vertex->log_odds);
    memcpy(vertex->digit_count_log_odds, site->digit_counts, sizeof site->digit_counts);
    vertex->digit_bounds = decode_text_bounds(site, (float)column + 1, (float)row + 1);
}

static void decode_margin(const site_outputs *site, int row, int column, margin_site *margin)
{
    margin->sandwich_log_odds = site->sandwich;
    memcpy(margin->little_killer_log_odds, site->little_killers, sizeof site->little_killers);
    margin->unknown_log_odds = site->unknown_clue;
    margin->number_bounds = decode_text_bounds(site, (float)column + 0.5F, (float)row + 0.5F);
}

static bool is_link_possible(const link_site *link)
{
    for (int label = 0; label < LINK_LABEL_COUNT; label++)
        if (link->log_odds[label] > MIN_MEASURED_LINK_LOG_ODDS)
            return true;
    return false;
}

// Decodes the sites between `cell` and each of its later neighbors.
static void decode_neighbors(const feature_map *outputs, const image_buffer *page,
                             const grid_mesh *mesh, int cell, structure_sites *sites)
{
    const int size = mesh->size, row = cell / size, column = cell % size;
    for (site_direction direction = 0; direction < LINK_DIRECTION_COUNT; direction++) {
        const int next_row = row + DIRECTION_ROW_STEPS[direction];
        const int next_column = column + DIRECTION_COLUMN_STEPS[direction];
        if (next_row == size || next_column < 0 || next_column == size)
            continue;
        const site_outputs *site = get_site(outputs, row + next_row, column + next_column);
        link_site *link = &sites->links[direction][cell];
        memcpy(link->log_odds,
               direction % 2 ? site->diagonal_links[direction / 2] : site->straight_link,
               sizeof link->log_odds);
        if (is_link_possible(link))
            measure_link(page, mesh, cell, direction, link);
        if (direction % 2 == 0)
            decode_edge(site, direction / 2, &sites->edges[direction / 2][cell]);
        if (direction == DIRECTION_DOWN_RIGHT)
            decode_vertex(site, row, column, &sites->vertices[cell]);
    }
}

nine_error recognize_structure_sites(const image_pyramid *pyramid, const grid_mesh *mesh,
                                     structure_sites *sites, error_info *error)
{
    feature_map outputs;
    const nine_error error_code =
        run_structure_network(STRUCTURE_NETWORK_FULL, pyramid, mesh, &outputs, error);
    if (error_code)
        return error_code;
    memset(sites, 0, sizeof *sites);
    const int size = sites->size = mesh->size;
    for (int row = -1; row <= size; row++)
        for (int column = -1; column <= size; column++) {
            const site_outputs *site = get_site(&outputs, 2 * row, 2 * column);
            if (is_in_margin(size, row, column)) {
                decode_margin(site, row, column, &sites->margins[row + 1][column + 1]);
                continue;
            }
            decode_cell(site, &sites->cells[row * size + column]);
            decode_neighbors(&outputs, pyramid->page, mesh, row * size + column, sites);
        }
    free(outputs.values);
    return NINE_OK;
}

nine_error detect_drawn_rules(const image_pyramid *pyramid, const grid_mesh *mesh, float *log_odds,
                              error_info *error)
{
    feature_map outputs;
    const nine_error error_code =
        run_structure_network(STRUCTURE_NETWORK_GATE, pyramid, mesh, &outputs, error);
    if (error_code)
        return error_code;
    // The first output is each site's contribution to the odds of the grid.
    *log_odds = compute_log_sum(outputs.values, (ptrdiff_t)outputs.side * outputs.side,
                                outputs.channel_count);
    free(outputs.values);
    return NINE_OK;
}
