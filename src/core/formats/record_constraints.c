// Converts between constraints and their JSON objects. The site and the value kind of a type
// determine its fields.
#include "core/formats/record_constraints.h"

#include "core/constraints/listed.h"
#include "core/formats/cell_names.h"
#include "core/formats/constraint_fix.h"
#include "core/formats/record_lists.h"

unsigned get_listed_rule_flags(void)
{
    unsigned rule_flags = 0;
    const registry_entry *entry;
    for (int i = 0; (entry = registry_get_entry(i)); i++)
        if (entry->handler && entry->handler->site != SITE_NONE && entry->handler != &cage_handler)
            rule_flags |= entry->rule_flag;
    return rule_flags;
}

void record_write_constraint(json_writer *writer, const char *key, const constraint_view *view,
                             int size)
{
    const constraint_handler *handler = view->handler;
    json_begin(writer, key, '{');
    json_write_string(writer, "type", handler->type_name);
    if (handler->site == SITE_LINE) {
        json_write_string(writer, "line",
                          format_constraint_cells(view, size, (char[FIX_TEXT_SIZE]){}));
    } else {
        json_begin(writer, "cells", '[');
        for (int i = 0; i < view->cell_count; i++)
            json_write_string(writer, nullptr, get_sized_cell_name(size, view->cells[i]));
        json_end(writer, ']');
    }
    if (handler->value_kind == VALUE_SUM && (view->value || handler != &cage_handler))
        json_write_integer(writer, "sum", view->value);
    if (handler->value_kind == VALUE_DIGITS)
        record_write_value_digits(writer, "digits", view->value);
    json_end(writer, '}');
}

int parse_cell_list(json_value list, int size, cell_index cells[MAX_CONSTRAINT_LENGTH])
{
    int count = 0;
    for (json_value item = {}; json_has_type(list, '[') && json_next_item(list, &item);) {
        const int cell = parse_record_cell(item, size);
        if (cell < 0 || count == MAX_CONSTRAINT_LENGTH)
            return 0;
        cells[count++] = (cell_index)cell;
    }
    return count;
}

int parse_value_digits(json_value list)
{
    int digits[MAX_VALUE_DIGITS + 1], count = 0;
    for (json_value item = {}; count <= MAX_VALUE_DIGITS && json_next_item(list, &item);)
        digits[count++] = json_parse_small_integer(json_unquote(item));
    return pack_value_digits(digits, count);
}

static int parse_line_cells(json_value name, int size, cell_index cells[MAX_SIZE])
{
    char text[sizeof "r16"];
    bool is_column;
    int line;
    const char *end = json_copy_string(name, text, sizeof text)
                          ? parse_line_name(text, &is_column, &line)
                          : nullptr;
    if (!end || *end || line >= size)
        return 0;
    list_line_cells(size, is_column, line, cells);
    return size;
}

// Returns a view of `cells`, which has no handler if the type is unknown, and may be malformed.
static constraint_view parse_constraint(json_value object, int size,
                                        cell_index cells[MAX_CONSTRAINT_LENGTH])
{
    const json_value type = json_unquote(json_get_member(object, "type"));
    const json_value line = json_get_member(object, "line");
    const json_value sum = json_unquote(json_get_member(object, "sum"));
    constraint_view view = {.cells = cells};
    if (!type.start ||
        !(view.handler = registry_find_type(type.start, (size_t)(type.end - type.start))))
        return view;
    view.cell_count = line.start && view.handler->site == SITE_LINE
                          ? parse_line_cells(line, size, cells)
                          : parse_cell_list(json_get_member(object, "cells"), size, cells);
    if (view.handler->value_kind == VALUE_DIGITS)
        view.value = parse_value_digits(json_get_member(object, "digits"));
    else if (view.handler->value_kind == VALUE_SUM &&
             (sum.start != sum.end || view.handler != &cage_handler))
        view.value = json_parse_small_integer(sum);
    return view;
}

nine_error add_parsed_constraint(puzzle_spec *spec, const constraint_view *view, error_info *error)
{
    const bool is_cage = view->handler == &cage_handler;
    bool is_valid =
        view->cell_count > 0 && view->value >= 0 && (!is_cage || view->value <= UINT8_MAX);
    const int previous_count = spec->constraints.count;
    if (is_valid && !(is_cage ? spec_add_cage(spec, constraint_view_get_cells(view), view->value)
                              : spec_add_constraint(spec, view)))
        return set_error(error, NINE_ERROR_LIMIT,
                         "a puzzle may have at most %d constraints, with %d cells in total",
                         MAX_LISTED_CONSTRAINTS, MAX_LISTED_CELLS);
    if (spec->constraints.count > previous_count) {
        const constraint_view added = constraint_list_get(&spec->constraints, previous_count);
        is_valid = constraint_view_is_valid(&added, spec->size);
    }
    if (is_valid)
        return NINE_OK;
    return set_error(error, NINE_ERROR_FORMAT,
                     "the constraint \"%s\"%s%s is malformed: within the %d x %d grid, it needs %s",
                     view->handler->type_name, view->cell_count ? " at " : "",
                     view->cell_count ? get_sized_cell_name(spec->size, view->cells[0]) : "",
                     spec->size, spec->size, describe_constraint_form(view->handler));
}

// Returns whether `object` has a member that would change the meaning of its type, such as the
// "value" of a dot or the "difference" of a whisper.
static bool has_unsupported_value(json_value object, const constraint_handler *handler)
{
    return json_get_member(object, "value").start || json_get_member(object, "difference").start ||
           json_get_member(object, "ratio").start ||
           (handler->value_kind != VALUE_SUM && json_get_member(object, "sum").start);
}

nine_error parse_record_constraints(json_value list, puzzle_spec *spec, error_info *error)
{
    nine_error error_code = NINE_OK;
    for (json_value item = {};
         !error_code && json_has_type(list, '[') && json_next_item(list, &item);) {
        cell_index cells[MAX_CONSTRAINT_LENGTH];
        const constraint_view view = parse_constraint(item, spec->size, cells);
        if (json_has_type(item, '"'))
            continue;
        if (!view.handler)
            return set_error(error, NINE_ERROR_FORMAT, "a constraint has no supported \"type\"");
        if (has_unsupported_value(item, view.handler))
            return set_error(error, NINE_ERROR_FORMAT,
                             "the constraint \"%s\" is not supported with a value of its own",
                             view.handler->type_name);
        error_code = add_parsed_constraint(spec, &view, error);
    }
    return error_code;
}

void parse_uncertain_constraints(json_value list, const puzzle_spec *spec,
                                 spec_uncertainty *uncertainty)
{
    for (json_value item = {}; json_next_item(list, &item);) {
        cell_index cells[MAX_CONSTRAINT_LENGTH];
        const constraint_view view = parse_constraint(item, spec->size, cells);
        for (int i = 0; i < spec->constraints.count; i++) {
            const constraint_view listed = constraint_list_get(&spec->constraints, i);
            if (listed.handler == view.handler && listed.value == view.value &&
                !has_any_cell(constraint_view_get_cells(&listed) ^
                              constraint_view_get_cells(&view)))
                spec_set_constraint_uncertainty(spec, uncertainty, i, true);
        }
    }
}
