// Converts each f-puzzles constraint to one or more of the registry.
#include "core/formats/text/fpuzzles_constraints.h"

#include "core/constraints/registry.h"
#include "core/constraints/whisper.h"
#include "core/formats/cell_names.h"
#include "core/formats/fpuzzles_keys.h"
#include "core/formats/record_constraints.h"
#include "core/formats/text/rules_text.h"

#include <stdlib.h>
#include <string.h>

bool is_fpuzzles_constraint_key(json_value key)
{
    const fpuzzles_type *type = FPUZZLES_TYPES;
    while (type->key && !json_equals(key, type->key))
        type++;
    return type->key || json_equals(key, "minimum") || json_equals(key, "maximum") ||
           json_equals(key, "extraregion");
}

// Returns the "value" of `item` without quotes. It is absent if it is empty.
static json_value get_value(json_value item)
{
    const json_value value = json_unquote(json_get_member(item, "value"));
    return value.start == value.end ? (json_value){} : value;
}

[[nodiscard]] static nine_error reject_value(const fpuzzles_type *type, json_value value,
                                             error_info *error)
{
    return set_error(error, NINE_ERROR_FORMAT,
                     "unsupported rule or constraint \"%s\" with the value \"%s\"", type->key,
                     quote_name(value, (char[QUOTED_NAME_SIZE]){}));
}

// Each of "lines" is a constraint. A line of one cell, such as a lone bulb, states nothing.
[[nodiscard]] static nine_error parse_lines(const fpuzzles_type *type, json_value item,
                                            puzzle_spec *spec, error_info *error)
{
    cell_index cells[1 + MAX_CONSTRAINT_LENGTH];
    const int circle_size = type->handler == &arrow_handler
                                ? parse_cell_list(json_get_member(item, "cells"), spec->size, cells)
                                : 0;
    if (circle_size > 1)
        return set_error(error, NINE_ERROR_FORMAT,
                         "unsupported rule or constraint \"arrow\" whose circle has several cells");
    const json_value lines = json_get_member(item, "lines");
    nine_error error_code =
        json_has_type(lines, '[')
            ? NINE_OK
            : add_parsed_constraint(spec, &(constraint_view){.handler = type->handler}, error);
    for (json_value line = {}; !error_code && json_next_item(lines, &line);) {
        const int count = parse_cell_list(line, spec->size, cells + 1);
        const bool lacks_circle = circle_size && count && cells[1] != cells[0];
        const constraint_view view = {type->handler, 0, count + lacks_circle,
                                      cells + !lacks_circle};
        if (view.cell_count != 1)
            error_code = add_parsed_constraint(spec, &view, error);
    }
    return error_code;
}

// Lists the row or column beside the margin cell `name`, such as R0C3. Returns the number of cells.
static int parse_margin_line(json_value name, int size, cell_index cells[MAX_SIZE])
{
    char text[sizeof "R17C17"], *end;
    if (!json_copy_string(name, text, sizeof text) || (*text | ' ') != 'r')
        return 0;
    const long row = strtol(text + 1, &end, 10);
    const long column = (*end | ' ') == 'c' ? strtol(end + 1, &end, 10) : -1;
    const bool is_column = row == 0 || row == size + 1;
    const long line = is_column ? column : row;
    if (*end || line < 1 || line > size || !(is_column || column == 0 || column == size + 1))
        return 0;
    list_line_cells(size, is_column, (int)line - 1, cells);
    return size;
}

static int parse_item_cells(json_value item, constraint_site site, int size,
                            cell_index cells[MAX_CONSTRAINT_LENGTH])
{
    const json_value name = json_get_member(item, "cell");
    if (site == SITE_LINE)
        return parse_margin_line(name, size, cells);
    if (site != SITE_CELL)
        return parse_cell_list(json_get_member(item, "cells"), size, cells);
    const int cell = parse_record_cell(name, size);
    cells[0] = (cell_index)cell;
    return cell >= 0;
}

// Returns the "value" that a type without one of its own may state: its difference or ratio.
static int get_implied_value(const constraint_handler *handler, int size)
{
    return handler == &whisper_handler     ? get_whisper_difference(size)
           : handler == &black_dot_handler ? 2
                                           : 1;
}

// A clue or letter that its setter left blank states nothing, and a cage without cells holds
// metadata.
static bool is_blank_item(const fpuzzles_type *type, json_value item)
{
    json_value first = {};
    if (type->handler == &cage_handler)
        return json_has_type(item, '{') && !json_next_item(json_get_member(item, "cells"), &first);
    if (type->handler->value_kind == VALUE_DIGITS)
        return json_has_type(item, '{') && !json_next_item(json_get_member(item, "values"), &first);
    return (type->value || type->handler->value_kind == VALUE_SUM) && json_has_type(item, '{') &&
           !get_value(item).start;
}

[[nodiscard]] static nine_error parse_item(const fpuzzles_type *type, json_value item,
                                           puzzle_spec *spec, error_info *error)
{
    const json_value value = get_value(item);
    if (is_blank_item(type, item))
        return NINE_OK;
    while (type->value &&
           !(value.end - value.start == 1 && (*value.start & ~' ') == *type->value)) {
        if (!type[1].value)
            return reject_value(type, value, error);
        type++;
    }
    const constraint_handler *handler = type->handler;
    const int number = value.start ? json_parse_small_integer(value) : 0;
    if (value.start && !type->value &&
        (handler->value_kind == VALUE_SUM ? number < 0
                                          : number != get_implied_value(handler, spec->size)))
        return reject_value(type, value, error);
    if (handler->site == SITE_PATH)
        return parse_lines(type, item, spec, error);
    cell_index cells[MAX_CONSTRAINT_LENGTH];
    constraint_view view = {handler, 0, parse_item_cells(item, handler->site, spec->size, cells),
                            cells};
    if (handler->value_kind != VALUE_NONE)
        view.value = handler->value_kind == VALUE_SUM
                         ? number
                         : parse_value_digits(json_get_member(item, "values"));
    return add_parsed_constraint(spec, &view, error);
}

// A "maximum" is greater than each orthogonal neighbor that is none itself, and a "minimum"
// smaller.
[[nodiscard]] static nine_error parse_extremes(json_value object, bool is_maximum,
                                               puzzle_spec *spec, error_info *error)
{
    const char *key = is_maximum ? "maximum" : "minimum";
    const json_value list = json_get_member(object, key);
    cell_set cells = {};
    for (json_value item = {}; json_next_item(list, &item);) {
        const int cell = parse_record_cell(json_get_member(item, "cell"), spec->size);
        if (cell < 0)
            return set_error(error, NINE_ERROR_FORMAT, "each \"%s\" needs a \"cell\" of the grid",
                             key);
        add_cell(&cells, cell);
    }
    nine_error error_code = NINE_OK;
    for (int edge = 0; edge < 2 * spec->size * spec->size && !error_code; edge++) {
        const int cell = edge / 2, neighbor = get_neighbor_cell(spec->size, cell, edge % 2);
        if (neighbor < 0 || has_cell(cells, cell) == has_cell(cells, neighbor))
            continue;
        const bool is_greater = has_cell(cells, cell) == is_maximum;
        const cell_index pair[] = {(cell_index)(is_greater ? cell : neighbor),
                                   (cell_index)(is_greater ? neighbor : cell)};
        error_code =
            add_parsed_constraint(spec, &(constraint_view){&greater_handler, 0, 2, pair}, error);
    }
    return error_code;
}

// Returns whether the regions of `list` are exactly the windows of the hyper rule.
static bool are_windows(json_value list, const puzzle_spec *spec)
{
    constraint_set constraints;
    constraint_set_build(&constraints,
                         &(puzzle_spec){spec->size, RULE_HYPER, .box_width = spec->box_width});
    unit_set expected_windows = 0, found_windows = 0;
    for (int unit = 0; unit < constraints.unit_count; unit++)
        expected_windows |= constraints.groups[unit].type == GROUP_WINDOW ? unit_to_set(unit) : 0;
    for (json_value item = {}; json_next_item(list, &item);) {
        cell_index cells[MAX_CONSTRAINT_LENGTH];
        const int count = parse_cell_list(json_get_member(item, "cells"), spec->size, cells);
        const cell_set region =
            constraint_view_get_cells(&(constraint_view){.cell_count = count, .cells = cells});
        int unit = 0;
        while (unit < constraints.unit_count &&
               has_any_cell(group_get_cells(&constraints.groups[unit]) ^ region))
            unit++;
        if (unit == constraints.unit_count)
            return false;
        found_windows |= unit_to_set(unit);
    }
    return expected_windows && found_windows == expected_windows;
}

nine_error parse_fpuzzles_constraints(json_value object, puzzle_spec *spec, error_info *error)
{
    nine_error error_code = NINE_OK;
    for (const fpuzzles_type *type = FPUZZLES_TYPES; type->key && !error_code; type++) {
        const bool is_parsed = type > FPUZZLES_TYPES && !strcmp(type[-1].key, type->key);
        const json_value list = is_parsed ? (json_value){} : json_get_member(object, type->key);
        if (json_equals(list, "true") || json_has_type(list, '{'))
            return set_error(error, NINE_ERROR_FORMAT, "\"%s\" must be a list", type->key);
        for (json_value item = {}; !error_code && json_next_item(list, &item);)
            error_code = parse_item(type, item, spec, error);
    }
    for (int pass = 0; pass < 2 && !error_code; pass++)
        error_code = parse_extremes(object, pass, spec, error);
    const json_value regions = json_get_member(object, "extraregion");
    if (error_code || !json_next_item(regions, &(json_value){}))
        return error_code;
    spec->rule_flags |= RULE_HYPER;
    return are_windows(regions, spec)
               ? NINE_OK
               : set_error(error, NINE_ERROR_FORMAT,
                           "unsupported rule or constraint \"extraregion\", other than the windows "
                           "of the hyper rule");
}
