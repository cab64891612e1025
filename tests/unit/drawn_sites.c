// One function for each kind of site.
#include "drawn_sites.h"

#include "core/constraints/registry.h"

#include <string.h>

int get_step_direction(int cell, int other_cell)
{
    int direction = 0;
    while (DIRECTION_ROW_STEPS[direction] != other_cell / 9 - cell / 9 ||
           DIRECTION_COLUMN_STEPS[direction] != other_cell % 9 - cell % 9)
        direction++;
    return direction;
}

link_site *get_link_site(structure_observation *structure, int cell, int other_cell)
{
    if (cell > other_cell)
        return get_link_site(structure, other_cell, cell);
    return &structure->sites.links[get_step_direction(cell, other_cell)][cell];
}

void set_path_color(structure_observation *structure, const constraint_view *view, unsigned color)
{
    for (int i = 1; i < view->cell_count; i++) {
        link_site *link = get_link_site(structure, view->cells[i - 1], view->cells[i]);
        link->width = 0.25F;
        memset(link->background, UINT8_MAX, sizeof link->background);
        for (int channel = 0; channel < 3; channel++)
            link->color[channel] = (uint8_t)(color >> (16 - 8 * channel));
    }
}

static void draw_path(structure_observation *structure, const constraint_view *view, float log_odds)
{
    cell_site *sites = structure->sites.cells;
    const cell_index *cells = view->cells;
    const int last = view->cell_count - 1;
    const link_label label = view->handler == &thermo_handler  ? LINK_LABEL_THERMO
                             : view->handler == &arrow_handler ? LINK_LABEL_ARROW
                                                               : LINK_LABEL_LINE;
    if (label != LINK_LABEL_LINE)
        sites[cells[0]].log_odds[label == LINK_LABEL_THERMO ? CELL_LABEL_BULB : CELL_LABEL_CIRCLE] =
            log_odds;
    if (label == LINK_LABEL_ARROW)
        sites[cells[last]].arrow_head_log_odds[get_step_direction(cells[last], cells[last - 1])] =
            log_odds;
    for (int i = 1; i <= last; i++) {
        get_link_site(structure, cells[i - 1], cells[i])->log_odds[label] = log_odds;
        if (i == last && cells[0] != cells[last])
            break;
        const int back = get_step_direction(cells[i], cells[i - 1]);
        const int forward = get_step_direction(cells[i], cells[i < last ? i + 1 : 1]);
        sites[cells[i]].continuation_log_odds[back][forward] = log_odds;
        sites[cells[i]].continuation_log_odds[forward][back] = log_odds;
    }
    set_path_color(structure, view, 0xC0C0C0);
}

static void draw_edge_mark(structure_sites *sites, const constraint_view *view, float log_odds)
{
    static const constraint_handler *const HANDLERS[] = {
        nullptr,    &white_dot_handler, &black_dot_handler, &bar_handler,
        &x_handler, &v_handler,         &greater_handler};
    const bool is_reversed = view->cells[0] > view->cells[1];
    const int cell = view->cells[is_reversed];
    int mark = 1;
    while (HANDLERS[mark] != view->handler)
        mark++;
    float *marks = sites->edges[view->cells[!is_reversed] > cell + 1][cell].mark_log_probabilities;
    marks[EDGE_MARK_NONE] = log_odds > 0 ? -log_odds : 0;
    marks[mark + (mark == EDGE_MARK_GREATER && is_reversed)] = log_odds > 0 ? 0 : log_odds;
}

static void draw_margin_clue(structure_observation *structure, const constraint_view *view,
                             float log_odds)
{
    const int direction = get_step_direction(view->cells[0], view->cells[1]);
    const int row = view->cells[0] / 9 + 1 - DIRECTION_ROW_STEPS[direction];
    const int column = view->cells[0] % 9 + 1 - DIRECTION_COLUMN_STEPS[direction];
    margin_site *site = &structure->sites.margins[row][column];
    *(direction % 2 ? &site->little_killer_log_odds[direction / 2] : &site->sandwich_log_odds) =
        log_odds;
    structure->texts.margins[row][column] = (clue_text){1, {(uint16_t)view->value}, {0}};
}

void draw_constraint(structure_observation *structure, const constraint_view *view, float log_odds)
{
    const int cell = view->cells[0];
    switch (view->handler->site) {
    case SITE_CELL:
        structure->sites.cells[cell]
            .log_odds[view->handler == &odd_handler ? CELL_LABEL_ODD : CELL_LABEL_EVEN] = log_odds;
        break;
    case SITE_EDGE:
        draw_edge_mark(&structure->sites, view, log_odds);
        break;
    case SITE_VERTEX:
        structure->sites.vertices[cell].log_odds[VERTEX_LABEL_QUADRUPLE] = log_odds;
        structure->texts.quadruples[cell] = (clue_text){1, {(uint16_t)view->value}, {0}};
        break;
    case SITE_PATH:
        draw_path(structure, view, log_odds);
        break;
    default:
        draw_margin_clue(structure, view, log_odds);
        break;
    }
}
