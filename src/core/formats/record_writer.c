// Writes the location, state, image and caption fields of a record.
#include "core/formats/record_writer.h"

#include "core/formats/record_constraints.h"
#include "core/formats/record_lists.h"
#include "core/formats/record_rules.h"
#include "core/formats/text_writer.h"
#include "core/puzzle/validator.h"

constexpr int COORDINATE_DECIMALS = 1;
constexpr int CONFIDENCE_DECIMALS = 3;

void record_begin(json_writer *writer, const char *source, int page, int64_t grid)
{
    json_begin(writer, nullptr, '{');
    json_write_string(writer, "source", source ? source : "");
    json_write_integer(writer, "page", page);
    json_write_integer(writer, "grid", grid);
}

void record_end(json_writer *writer)
{
    json_end(writer, '}');
    fputc('\n', writer->stream);
    writer->needs_comma = false;
}

void record_write_optional_string(json_writer *writer, const char *key, const char *text)
{
    if (text)
        json_write_string(writer, key, text);
}

static void write_board(json_writer *writer, const char *key, const constraint_set *constraints,
                        const digit_board *board)
{
    char line[MAX_CELLS + 1];
    if (board)
        board_to_line(constraints, board, line);
    json_write_string(writer, key, board ? line : nullptr);
}

static void write_conflicts(json_writer *writer, const puzzle_state *state)
{
    const digit_board board = state_get_board(state);
    json_begin(writer, "conflicts", '[');
    for (constraint_violation violation = {};
         has_any_cell(state->conflicting) &&
         find_next_violation(state->constraints, &board, &violation);) {
        json_begin(writer, nullptr, '{');
        json_write_string(writer, "unit", violation.name);
        json_write_integer(writer, "digit", violation.digit);
        if (!violation.digit && violation.view.handler->value_kind == VALUE_SUM)
            json_write_integer(writer, "sum", violation.view.value);
        record_write_cell_names(writer, "cells", state->constraints, violation.cells);
        if (violation.index >= state->constraints->group_count)
            record_write_constraint(writer, "constraint", &violation.view,
                                    state->constraints->size);
        json_end(writer, '}');
    }
    json_end(writer, ']');
}

static void write_notes(json_writer *writer, const puzzle_state *state)
{
    json_begin(writer, "notes", '{');
    FOR_CELLS (cell, state->note_cells)
        if (state->notes[cell])
            record_write_digits(writer, get_cell_name(state->constraints, cell),
                                state->notes[cell]);
    json_end(writer, '}');
}

void record_write_state(json_writer *writer, const puzzle_state *state, cell_set repaired)
{
    json_write_string(writer, "status", get_status_name(state->status));
    write_board(writer, "givens", state->constraints, &state->givens);
    write_board(writer, "entries", state->constraints, &state->entries);
    write_board(writer, "solution", state->constraints,
                state->status == NINE_SOLVED ? &state->solution : nullptr);
    json_write_boolean(writer, "sure", state_is_confident(state));
    record_write_cell_names(writer, "doubtful", state->constraints, state->uncertain);
    record_write_cell_names(writer, "repaired", state->constraints, repaired);
    write_conflicts(writer, state);
    json_write_string(writer, "verdict", get_verdict_name(state->verdict));
    record_write_cell_names(writer, "mistakes", state->constraints, state->mistakes);
    write_notes(writer, state);
    record_write_rules(writer, state);
}

const char *get_cell_class_name(nine_kind cell_class)
{
    static const char *const names[] = {"empty", "given", "entry", "notes"};
    return names[cell_class];
}

static void write_cell(json_writer *writer, const puzzle_state *state, int cell,
                       const record_cell *fields)
{
    json_begin(writer, nullptr, '{');
    json_write_integer(writer, "digit", state->givens.digit[cell] | state->entries.digit[cell]);
    json_write_string(writer, "kind", get_cell_class_name(state_get_cell_class(state, cell)));
    json_write_real(writer, "confidence", fields->confidence, CONFIDENCE_DECIMALS);
    json_write_integer(writer, "runner_up", fields->runner_up);
    record_write_point(writer, "centre", fields->center, COORDINATE_DECIMALS);
    json_end(writer, '}');
}

void record_write_cells(json_writer *writer, const puzzle_state *state, const record_cell cells[])
{
    json_begin(writer, "cells", '[');
    for (int cell = 0; cell < state->constraints->cell_count; cell++)
        write_cell(writer, state, cell, &cells[cell]);
    json_end(writer, ']');
}

static void write_page_fields(json_writer *writer, const nine_page *page, const char *advice,
                              int cut_off_count)
{
    if (cut_off_count)
        json_write_integer(writer, "cut_off", cut_off_count);
    record_write_optional_string(writer, "member", page->member);
    record_write_optional_string(writer, "advice", advice);
    record_write_optional_string(writer, "warning", page->warning);
}

void record_write_image_fields(json_writer *writer, const puzzle_state *state,
                               const record_image_fields *fields)
{
    json_write_boolean(writer, "minor", fields->is_minor);
    json_write_boolean(writer, "kinds_unknown", state->roles_unknown);
    record_write_cell_names(writer, "possible_mistakes", state->constraints,
                            state->possible_mistakes);
    record_write_cell_names(writer, "doubtful_notes", state->constraints, state->uncertain_notes);
    if (has_any_cell(fields->invalid_cells))
        record_write_cell_names(writer, "invalid", state->constraints, fields->invalid_cells);
    write_page_fields(writer, fields->page, fields->advice, fields->cut_off_count);
    json_begin(writer, "corners", '[');
    for (int i = 0; i < 4; i++)
        record_write_point(writer, nullptr, fields->corners[i], COORDINATE_DECIMALS);
    json_end(writer, ']');
    record_write_cells(writer, state, fields->cells);
}

void record_write_caption(json_writer *writer, record_caption caption)
{
    json_write_string(writer, "caption", caption.text[0] ? caption.text : nullptr);
    if (caption.number)
        json_write_integer(writer, "number", caption.number);
    else
        json_write_string(writer, "number", nullptr);
    json_write_string(writer, "label", caption.label[0] ? caption.label : nullptr);
}

void write_no_grid_record(json_writer *writer, const char *source, const nine_page *page,
                          int cut_off_count)
{
    record_begin(writer, source, page->number, 1);
    json_write_string(writer, "status", "no-grid");
    write_page_fields(writer, page, page->advice, cut_off_count);
    record_end(writer);
}

void write_error_record(json_writer *writer, const char *source, int page, int64_t grid,
                        const char *message)
{
    record_begin(writer, source, page, grid);
    json_write_string(writer, "status", "error");
    json_write_string(writer, "message", message);
    record_end(writer);
}
