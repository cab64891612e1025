// Classifies each drawing as a sign, a bar, the line of a parsed constraint, or unexplained.
#include "core/formats/text/fpuzzles_drawings.h"

#include "core/constraints/registry.h"
#include "core/formats/fpuzzles_keys.h"
#include "core/formats/record_constraints.h"
#include "core/formats/text/rules_text.h"

#include <stdio.h>
#include <string.h>

constexpr int RIGHT_ANGLE = 90;

static const char *const DRAWING_KEYS[] = {"line", "circle", "rectangle", "text", "cage"};
constexpr size_t DRAWING_KEY_COUNT = sizeof DRAWING_KEYS / sizeof *DRAWING_KEYS;

bool is_fpuzzles_drawing_key(json_value key)
{
    size_t index = 0;
    while (index < DRAWING_KEY_COUNT && !json_equals(key, DRAWING_KEYS[index]))
        index++;
    return index < DRAWING_KEY_COUNT;
}

// Returns the direction in which the sign of `drawing` points, as in FPUZZLES_SIGNS, or -1. Its
// "angle" is clockwise, in degrees.
static int find_sign_direction(json_value drawing)
{
    static const char *const SIGNS[] = {"<", "\u2227", ">", "\u2228", "<", "^"};
    char text[8];
    if (!json_copy_string(json_get_member(drawing, "value"), text, sizeof text))
        return -1;
    json_value angle = json_unquote(json_get_member(drawing, "angle"));
    const bool is_negative = angle.start < angle.end && *angle.start == '-';
    if (is_negative)
        angle.start++;
    const int degrees = angle.start != angle.end ? json_parse_small_integer(angle) : 0;
    const int turn_count = degrees / RIGHT_ANGLE * (is_negative ? SIGN_DIRECTION_COUNT - 1 : 1);
    for (int i = 0; i < (int)(sizeof SIGNS / sizeof *SIGNS) && degrees % RIGHT_ANGLE == 0; i++)
        if (!strcmp(text, SIGNS[i]))
            return (i + turn_count) % SIGN_DIRECTION_COUNT;
    return -1;
}

// Returns whether `drawing` is a sign between two neighbors, and then orders `cells` as the greater
// and the smaller one.
static bool parse_sign(json_value drawing, int size, cell_index cells[MAX_CONSTRAINT_LENGTH])
{
    const int direction = find_sign_direction(drawing);
    if (direction < 0 || parse_cell_list(json_get_member(drawing, "cells"), size, cells) != 2)
        return false;
    const cell_index first = cells[cells[1] < cells[0]], second = cells[cells[1] >= cells[0]];
    const bool points_at_first = direction < SIGN_DIRECTION_COUNT / 2;
    cells[0] = points_at_first ? second : first;
    cells[1] = points_at_first ? first : second;
    return get_neighbor_cell(size, first, direction % 2) == second;
}

static cell_set parse_cell_set(json_value list, int size)
{
    cell_index cells[MAX_CONSTRAINT_LENGTH];
    return constraint_view_get_cells(
        &(constraint_view){.cell_count = parse_cell_list(list, size, cells), .cells = cells});
}

// Returns whether `drawing` is the bar over a white dot, and then changes the type of that dot.
static bool apply_bar(json_value drawing, puzzle_spec *spec)
{
    if (!json_equals(json_get_member(drawing, "fromConstraint"), FPUZZLES_BAR_NAME))
        return false;
    const cell_set cells = parse_cell_set(json_get_member(drawing, "cells"), spec->size);
    for (int i = 0; i < spec->constraints.count; i++) {
        const constraint_view view = constraint_list_get(&spec->constraints, i);
        if (view.handler == &white_dot_handler &&
            !has_any_cell(constraint_view_get_cells(&view) ^ cells)) {
            spec->constraints.items[i].handler = &bar_handler;
            return true;
        }
    }
    return false;
}

// Returns whether `drawing` has lines, which all lie on `constrained_cells`.
static bool traces_constraints(json_value drawing, cell_set constrained_cells, int size)
{
    const json_value lines = json_get_member(drawing, "lines");
    bool is_traced = lines.start;
    for (json_value line = {}; is_traced && json_next_item(lines, &line);) {
        const cell_set cells = parse_cell_set(line, size);
        is_traced = has_any_cell(cells) && !has_any_cell(cells & ~constrained_cells);
    }
    return is_traced;
}

// Returns the cells of the lines that other programs show only through a drawing.
static cell_set find_traced_cells(const constraint_list *list)
{
    cell_set cells = {};
    for (int i = 0; i < list->count; i++) {
        const constraint_view view = constraint_list_get(list, i);
        if (view.handler == &renban_handler || view.handler == &whisper_handler)
            cells |= constraint_view_get_cells(&view);
    }
    return cells;
}

[[nodiscard]] static nine_error parse_drawing(const char *key, json_value drawing,
                                              cell_set traced_cells, text_puzzle *puzzle,
                                              error_info *error)
{
    puzzle_spec *spec = &puzzle->spec;
    cell_index cells[MAX_CONSTRAINT_LENGTH];
    if (parse_sign(drawing, spec->size, cells))
        return add_parsed_constraint(spec, &(constraint_view){&greater_handler, 0, 2, cells},
                                     error);
    // A drawing without a position holds metadata, such as the title.
    const bool has_position = json_next_item(json_get_member(drawing, "cells"), &(json_value){}) ||
                              json_next_item(json_get_member(drawing, "lines"), &(json_value){});
    if (!has_position || apply_bar(drawing, spec) ||
        traces_constraints(drawing, traced_cells, spec->size))
        return NINE_OK;
    const json_value origin = json_get_member(drawing, "fromConstraint");
    if (origin.start)
        return set_error(error, NINE_ERROR_FORMAT,
                         "unsupported rule or constraint \"%s\", which only a \"%s\" drawing shows",
                         quote_name(origin, (char[QUOTED_NAME_SIZE]){}), key);
    if (!puzzle->possible_rule[0])
        snprintf(puzzle->possible_rule, POSSIBLE_RULE_SIZE, "its \"%s\" drawing", key);
    return NINE_OK;
}

nine_error parse_fpuzzles_drawings(json_value object, text_puzzle *puzzle, error_info *error)
{
    const cell_set traced_cells = find_traced_cells(&puzzle->spec.constraints);
    nine_error error_code = NINE_OK;
    for (size_t i = 0; i < DRAWING_KEY_COUNT && !error_code; i++) {
        const json_value list = json_get_member(object, DRAWING_KEYS[i]);
        for (json_value drawing = {}; !error_code && json_next_item(list, &drawing);)
            error_code = parse_drawing(DRAWING_KEYS[i], drawing, traced_cells, puzzle, error);
    }
    return error_code;
}
