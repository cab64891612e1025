// Converts a puzzle to an f-puzzles object. What the format lacks becomes a drawing, which
// text/fpuzzles_drawings.c reads back.
#include "core/formats/fpuzzles_writer.h"

#include "core/constraints/registry.h"
#include "core/constraints/whisper.h"
#include "core/formats/fpuzzles_keys.h"
#include "core/formats/record_lists.h"

#include <string.h>

// The sizes of drawings, in cells.
constexpr double LINE_WIDTH = 0.25;
constexpr double BAR_LENGTH = 0.6;
constexpr double BAR_THICKNESS = 0.12;
constexpr double SIGN_HEIGHT = 0.6;
constexpr int DECIMAL_COUNT = 2;
constexpr int RULES_TEXT_SIZE = 4096;

// `row` and `column` count from 0, and may be in the margin.
static void write_position(json_writer *writer, const char *key, int row, int column)
{
    char name[sizeof "R-2147483648C-2147483648"];
    snprintf(name, sizeof name, "R%dC%d", row + 1, column + 1);
    json_write_string(writer, key, name);
}

static void write_cells(json_writer *writer, const char *key, const constraint_view *view, int size)
{
    json_begin(writer, key, '[');
    for (int i = 0; i < view->cell_count; i++)
        write_position(writer, nullptr, view->cells[i] / size, view->cells[i] % size);
    json_end(writer, ']');
}

static void write_lines(json_writer *writer, const constraint_view *view, int size)
{
    json_begin(writer, "lines", '[');
    write_cells(writer, nullptr, view, size);
    json_end(writer, ']');
}

static void write_number_as_value(json_writer *writer, int number)
{
    char text[sizeof "-2147483648"];
    snprintf(text, sizeof text, "%d", number);
    json_write_string(writer, "value", text);
}

static void write_grid(json_writer *writer, const puzzle_state *state)
{
    const constraint_set *constraints = state->constraints;
    const int size = constraints->size;
    uint8_t regions[MAX_CELLS] = {};
    for (const cell_group *unit = constraints->groups;
         unit < constraints->groups + constraints->unit_count; unit++)
        for (int i = 0; (unit->type == GROUP_BOX || unit->type == GROUP_REGION) && i < size; i++)
            regions[unit->cells[i]] = unit->number;
    json_begin(writer, "grid", '[');
    for (int row = 0, cell = 0; row < size; row++) {
        json_begin(writer, nullptr, '[');
        for (int column = 0; column < size; column++, cell++) {
            const int digit = state->givens.digit[cell] | state->entries.digit[cell];
            json_begin(writer, nullptr, '{');
            if (digit)
                json_write_integer(writer, "value", digit);
            else if (state->notes[cell])
                record_write_digits(writer, "centerPencilMarks", state->notes[cell]);
            if (state->givens.digit[cell])
                json_write_boolean(writer, "given", true);
            if (regions[cell] != get_default_region(size, cell))
                json_write_integer(writer, "region", regions[cell]);
            json_end(writer, '}');
        }
        json_end(writer, ']');
    }
    json_end(writer, ']');
}

// Writes the margin cell and the direction of a diagonal. That of a corner cell is the one that
// passes no other cell.
static void write_diagonal_clue(json_writer *writer, const constraint_view *view, int size)
{
    const int row = view->cells[0] / size, column = view->cells[0] % size;
    const bool is_corner = view->cell_count == 1;
    const int row_step = is_corner ? (row ? -1 : 1) : view->cells[1] / size - row;
    const int column_step = is_corner ? (column ? 1 : -1) : view->cells[1] % size - column;
    write_position(writer, "cell", row - row_step, column - column_step);
    json_write_string(writer, "direction",
                      (char[]){row_step < 0 ? 'U' : 'D', column_step < 0 ? 'L' : 'R', '\0'});
}

static void write_constraint(json_writer *writer, const fpuzzles_type *type,
                             const constraint_view *view, int size)
{
    const constraint_handler *handler = type->handler;
    const int row = view->cells[0] / size, column = view->cells[0] % size;
    json_begin(writer, nullptr, '{');
    if (handler->site == SITE_PATH)
        write_lines(writer, view, size);
    else if (handler->site == SITE_CELL)
        write_position(writer, "cell", row, column);
    else if (handler->site == SITE_LINE)
        write_position(writer, "cell", is_column_line(view) ? -1 : row,
                       is_column_line(view) ? column : -1);
    else
        write_cells(writer, "cells", view, size);
    if (handler->site == SITE_DIAGONAL)
        write_diagonal_clue(writer, view, size);
    if (handler == &arrow_handler)
        write_cells(writer, "cells", &(constraint_view){.cell_count = 1, .cells = view->cells},
                    size);
    if (type->value)
        json_write_string(writer, "value", type->value);
    else if (handler == &whisper_handler)
        write_number_as_value(writer, get_whisper_difference(size));
    else if (handler->value_kind == VALUE_SUM && (view->value || handler != &cage_handler))
        write_number_as_value(writer, view->value);
    else if (handler->value_kind == VALUE_DIGITS)
        record_write_value_digits(writer, "values", view->value);
    json_end(writer, '}');
}

// Writes the members of a drawing, other than its position.
static void write_drawing_style(json_writer *writer, const constraint_view *view, int size)
{
    const bool is_stacked = view->cells[0] % size == view->cells[1] % size;
    if (view->handler == &bar_handler) {
        json_write_string(writer, "baseC", "#000000");
        json_write_string(writer, "outlineC", "#000000");
        json_write_real(writer, "width", is_stacked ? BAR_LENGTH : BAR_THICKNESS, DECIMAL_COUNT);
        json_write_real(writer, "height", is_stacked ? BAR_THICKNESS : BAR_LENGTH, DECIMAL_COUNT);
        json_write_string(writer, "fromConstraint", FPUZZLES_BAR_NAME);
        return;
    }
    json_write_string(writer, "fontC", "#000000");
    json_write_real(writer, "size", SIGN_HEIGHT, DECIMAL_COUNT);
    const int direction = is_stacked + (view->cells[0] < view->cells[1] ? 2 : 0);
    fprintf(writer->stream, ", \"value\": \"%s\"", FPUZZLES_SIGNS[direction]);
}

// A member that lists objects. It is written only if it gets one.
typedef struct {
    const char *key; // of the open list, or nullptr
} open_list;

// Ends any open list, unless it has `key`, and then opens that one. A nullptr `key` opens none.
static void select_list(json_writer *writer, open_list *list, const char *key)
{
    if (list->key && key && !strcmp(list->key, key))
        return;
    if (list->key)
        json_end(writer, ']');
    if ((list->key = key))
        json_begin(writer, key, '[');
}

// Advances `*index`, which starts at -1, to the next constraint of the type `handler`, and sets
// `view`. Returns false after the last one.
static bool find_next_constraint(const constraint_set *constraints,
                                 const constraint_handler *handler, int *index,
                                 constraint_view *view)
{
    while (++*index < constraints->group_count + constraints->listed_count)
        if ((*view = constraint_set_get(constraints, *index)).handler == handler)
            return true;
    return false;
}

static void write_constraints(json_writer *writer, open_list *list,
                              const constraint_set *constraints)
{
    constraint_view view;
    for (const fpuzzles_type *type = FPUZZLES_TYPES; type->key; type++)
        for (int pass = 0; pass < (type->handler == &white_dot_handler ? 2 : 1); pass++)
            for (int i = -1; find_next_constraint(constraints, pass ? &bar_handler : type->handler,
                                                  &i, &view);) {
                select_list(writer, list, type->key);
                write_constraint(writer, type, &view, constraints->size);
            }
    for (int i = 0; i < constraints->unit_count; i++) {
        if (constraints->groups[i].type != GROUP_WINDOW)
            continue;
        view = group_get_view(&constraints->groups[i]);
        select_list(writer, list, "extraregion");
        json_begin(writer, nullptr, '{');
        write_cells(writer, "cells", &view, constraints->size);
        json_end(writer, '}');
    }
}

static void write_drawings(json_writer *writer, open_list *list, const constraint_set *constraints)
{
    constraint_view view;
    for (const fpuzzles_type *type = FPUZZLES_TYPES; type->key; type++)
        for (int i = -1;
             type->line_name && find_next_constraint(constraints, type->handler, &i, &view);) {
            select_list(writer, list, "line");
            json_begin(writer, nullptr, '{');
            write_lines(writer, &view, constraints->size);
            json_write_string(writer, "outlineC", type->line_color);
            json_write_real(writer, "width", LINE_WIDTH, DECIMAL_COUNT);
            json_write_string(writer, "fromConstraint", type->line_name);
            json_end(writer, '}');
        }
    for (int pass = 0; pass < 2; pass++)
        for (int i = -1; find_next_constraint(constraints, pass ? &greater_handler : &bar_handler,
                                              &i, &view);) {
            select_list(writer, list, pass ? "text" : "rectangle");
            json_begin(writer, nullptr, '{');
            write_cells(writer, "cells", &view, constraints->size);
            write_drawing_style(writer, &view, constraints->size);
            json_end(writer, '}');
        }
}

static void write_switches(json_writer *writer, unsigned rule_flags)
{
    if (rule_flags & RULE_DIAGONAL)
        rule_flags |= RULE_RISING_DIAGONAL | RULE_FALLING_DIAGONAL;
    if (rule_flags & (RULE_NEGATIVE_KROPKI | RULE_NEGATIVE_CONSECUTIVE))
        rule_flags |= RULE_NON_CONSECUTIVE;
    for (const fpuzzles_switch *entry = FPUZZLES_SWITCHES; entry->key; entry++)
        if (rule_flags & entry->rule_flag)
            json_write_boolean(writer, entry->key, true);
    if (!(rule_flags & (RULE_NEGATIVE_KROPKI | RULE_NEGATIVE_XV)))
        return;
    json_begin(writer, "negative", '[');
    if (rule_flags & RULE_NEGATIVE_KROPKI)
        json_write_string(writer, nullptr, "ratio");
    if (rule_flags & RULE_NEGATIVE_XV)
        json_write_string(writer, nullptr, "xv");
    json_end(writer, ']');
}

static void append_line(char text[RULES_TEXT_SIZE], const char *line)
{
    const size_t length = strlen(text);
    snprintf(text + length, RULES_TEXT_SIZE - length, "\n%s", line);
}

// States each rule for the player, and each listed type that the puzzle has.
static void write_rules_text(json_writer *writer, const constraint_set *constraints)
{
    const unsigned rule_flags = constraints->spec.rule_flags;
    char text[RULES_TEXT_SIZE] = "Normal sudoku rules apply.";
    const registry_entry *entry;
    for (int i = 0; (entry = registry_get_entry(i)); i++) {
        if (!entry->rule_flag || !is_entry_enabled(entry, &constraints->spec))
            continue;
        if (entry->handler->site == SITE_NONE ||
            find_next_constraint(constraints, entry->handler, &(int){-1}, &(constraint_view){}))
            append_line(text, entry->handler->description);
    }
    if (rule_flags & RULE_NON_CONSECUTIVE && rule_flags & (RULE_KROPKI | RULE_CONSECUTIVE))
        append_line(text, "Neighbours never differ by 1," FPUZZLES_NO_EXEMPTION_WORDS "or a bar.");
    json_write_string(writer, "ruleset", text);
}

void write_fpuzzles_json(json_writer *writer, const puzzle_state *state)
{
    const constraint_set *constraints = state->constraints;
    json_begin(writer, nullptr, '{');
    json_write_integer(writer, "size", constraints->size);
    write_rules_text(writer, constraints);
    write_grid(writer, state);
    write_switches(writer, constraints->spec.rule_flags);
    open_list list = {};
    write_constraints(writer, &list, constraints);
    write_drawings(writer, &list, constraints);
    if (state->status == NINE_SOLVED && state_is_confident(state)) {
        select_list(writer, &list, "solution");
        for (int cell = 0; cell < constraints->cell_count; cell++)
            json_write_integer(writer, nullptr, state->solution.digit[cell]);
    }
    select_list(writer, &list, nullptr);
    json_end(writer, '}');
}
