// Parses the result fields of a record that ninesight wrote.
#include "core/formats/record_result.h"

#include "core/formats/cell_names.h"
#include "core/formats/record_constraints.h"
#include "core/formats/rule_names.h"
#include "core/formats/text/json_board.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

constexpr int NUMBER_TEXT_SIZE = 32;
constexpr double MAX_NUMBER = 1e15; // so that every result converts to int64_t

static double parse_number(json_value value)
{
    char text[NUMBER_TEXT_SIZE] = {};
    if (!value.start || value.end - value.start >= NUMBER_TEXT_SIZE)
        return 0;
    memcpy(text, value.start, (size_t)(value.end - value.start));
    const double number = strtod(text, nullptr);
    return fabs(number) <= MAX_NUMBER ? number : 0;
}

double record_get_number(json_value record, const char *key)
{
    return parse_number(json_get_member(record, key));
}

bool record_get_boolean(json_value record, const char *key)
{
    return json_equals(json_get_member(record, key), "true");
}

bool record_duplicate_string(json_value record, const char *key, char **text)
{
    const json_value value = json_get_member(record, key);
    *text = nullptr;
    if (!json_has_type(value, '"') || json_equals(value, ""))
        return true;
    const size_t capacity = (size_t)(value.end - value.start); // unescaping only shortens it
    *text = calloc(capacity, 1);
    if (*text && !json_copy_string(value, *text, capacity))
        **text = '\0'; // an invalid escape
    return *text != nullptr;
}

bool record_is_no_grid(json_value record)
{
    return json_equals(json_get_member(record, "status"), "no-grid");
}

static unsigned parse_rule_flags(json_value names)
{
    unsigned rule_flags = 0;
    for (json_value item = {}; json_next_item(names, &item);) {
        const json_value name = json_unquote(item);
        rule_flags |= find_rule_by_name(name.start, (size_t)(name.end - name.start));
    }
    return rule_flags;
}

cell_set record_get_cells(json_value record, const char *key, int size)
{
    const json_value names = json_get_member(record, key);
    cell_set cells = {};
    for (json_value name = {}; json_next_item(names, &name);) {
        const int cell = parse_record_cell(name, size);
        if (cell >= 0)
            add_cell(&cells, cell);
    }
    return cells;
}

// Parses a list such as ["r1c1-r1c2"]. The second cell is to the right of the first, or below it.
static edge_set parse_edge_names(json_value names, int size)
{
    edge_set edges = {};
    for (json_value item = {}; json_next_item(names, &item);) {
        char name[sizeof "r16c16-r16c16"];
        int row, column, neighbor_row, neighbor_column;
        const char *separator = json_copy_string(item, name, sizeof name)
                                    ? parse_cell_name(name, &row, &column)
                                    : nullptr;
        if (separator && *separator == '-' && row < size && column < size &&
            parse_cell_name(separator + 1, &neighbor_row, &neighbor_column))
            add_cell(&edges.after[neighbor_row != row], row * size + column);
    }
    return edges;
}

static void parse_uncertainty(json_value record, puzzle_state *state)
{
    const int size = state->constraints->size;
    state->uncertain = record_get_cells(record, "doubtful", size);
    state->roles_unknown = record_get_boolean(record, "kinds_unknown");
    spec_uncertainty *uncertainty = &state->spec_uncertainty;
    uncertainty->unknown_drawings = record_get_cells(record, "doubtful_drawings", size);
    if (state->constraints->is_classic)
        return;
    uncertainty->region_edges = parse_edge_names(json_get_member(record, "doubtful_borders"), size);
    uncertainty->cage_edges = parse_edge_names(json_get_member(record, "doubtful_walls"), size);
    uncertainty->sums = record_get_cells(record, "doubtful_sums", size);
    parse_uncertain_constraints(json_get_member(record, "doubtful_constraints"),
                                &state->constraints->spec, uncertainty);
}

// "cells" also marks the cells whose notes could not be read, which "notes" omits.
static void parse_note_cells(json_value cells, puzzle_state *state)
{
    json_value item = {};
    for (int cell = 0; cell < state->constraints->cell_count && json_next_item(cells, &item);
         cell++)
        if (json_equals(json_get_member(item, "kind"), get_cell_class_name(NINE_NOTES)))
            add_cell(&state->note_cells, cell);
}

const char *parse_record_state(json_value record, puzzle_state *state, constraint_set *constraints)
{
    text_puzzle puzzle = {.spec.rule_flags = parse_rule_flags(json_get_member(record, "rules"))};
    const char *problem = parse_record_puzzle(record, json_get_member(record, "givens"), &puzzle);
    if (problem)
        return problem;
    if (parse_record_constraints(json_get_member(record, "constraints"), &puzzle.spec,
                                 &(error_info){}))
        return "constraints are malformed";
    *state = (puzzle_state){
        .constraints = &classic_constraints, .givens = puzzle.givens, .entries = puzzle.entries};
    const puzzle_spec *spec = &puzzle.spec;
    if (spec->size != classic_constraints.size || spec->rule_flags || spec->symbols.count ||
        (spec->box_width && spec->box_width != classic_constraints.box_width)) {
        constraint_set_build(constraints, spec);
        state->constraints = constraints;
    }
    const json_value solution = json_get_member(record, "solution");
    if (solution.start && json_parse_board(solution, &state->solution) != spec->size)
        return "solution needs a character for each cell, as its givens do";
    parse_uncertainty(record, state);
    parse_note_cells(json_get_member(record, "cells"), state);
    for (int cell = 0; cell < state->constraints->cell_count; cell++)
        if (puzzle.notes[cell])
            state_set_notes(state, cell, puzzle.notes[cell]);
    const json_value status_name = json_get_member(record, "status");
    for (nine_status status = NINE_SOLVED; status <= NINE_TOO_HARD; status++)
        if (json_equals(status_name, get_status_name(status)))
            state->status = status;
    state_evaluate_entries(state);
    return nullptr;
}

static nine_point parse_point(json_value pair)
{
    float coordinates[2] = {};
    json_value item = {};
    for (int axis = 0; axis < 2 && json_next_item(pair, &item); axis++)
        coordinates[axis] = (float)parse_number(item);
    return (nine_point){coordinates[0], coordinates[1]};
}

bool parse_record_cells(json_value record, record_cell cells[MAX_CELLS])
{
    const json_value list = json_get_member(record, "cells");
    memset(cells, 0, MAX_CELLS * sizeof *cells);
    int count = 0;
    for (json_value item = {}; count < MAX_CELLS && json_next_item(list, &item); count++)
        cells[count] = (record_cell){(float)record_get_number(item, "confidence"),
                                     json_parse_small_integer(json_get_member(item, "runner_up")),
                                     parse_point(json_get_member(item, "centre"))};
    return count > 0;
}
