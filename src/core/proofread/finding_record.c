// Writes findings and skipped checks as JSON lines.
#include "core/proofread/finding_record.h"

#include "core/formats/record_lists.h"
#include "core/formats/record_writer.h"
#include "core/proofread/messages.h"
#include "core/proofread/sums.h"

static void write_repair(json_writer *writer, const book_finding *finding)
{
    const digit_board answer = grid_record_get_answer(finding->grids[0]->digit_match);
    json_begin(writer, "repair", '[');
    FOR_CELLS (cell, finding->repair_cells) {
        json_begin(writer, nullptr, '{');
        json_write_string(writer, "cell",
                          get_cell_name(finding->grids[0]->state.constraints, cell));
        json_write_integer(writer, "digit", answer.digit[cell]);
        json_end(writer, '}');
    }
    FOR_CELLS (cell, finding->repair_cages) {
        const constraint_set *constraints = finding->grids[0]->state.constraints;
        json_begin(writer, nullptr, '{');
        json_write_string(writer, "cell", get_cell_name(constraints, cell));
        json_write_integer(writer, "sum",
                           compute_cage_total(find_cage_at(constraints, cell), &answer));
        json_end(writer, '}');
    }
    json_end(writer, ']');
}

static void write_grid(json_writer *writer, const book_finding *finding, size_t index)
{
    const grid_record *record = finding->grids[index];
    json_begin(writer, nullptr, '{');
    json_write_string(writer, "source", record->location.source);
    json_write_integer(writer, "page", record->location.page);
    if (record->role == ROLE_PAGE)
        json_write_string(writer, "grid", nullptr);
    else
        json_write_integer(writer, "grid", record->location.grid);
    json_write_string(writer, "caption", grid_record_get_caption(record));
    record_write_cell_names(writer, "cells", record->state.constraints,
                            finding_get_cells(finding, record));
    record_write_optional_string(writer, "member", record->member);
    if (record->is_corrected)
        json_write_boolean(writer, "corrected", true);
    message_buffer message;
    if (index > 0)
        json_write_string(writer, "message", format_finding_for_grid(&message, finding, index));
    json_end(writer, '}');
}

void write_finding_record(json_writer *writer, const book_finding *finding)
{
    json_begin(writer, nullptr, '{');
    json_write_string(writer, "finding", get_finding_name(finding->type));
    json_begin(writer, "grids", '[');
    for (size_t i = 0; i < finding->count; i++)
        write_grid(writer, finding, i);
    json_end(writer, ']');
    if (finding_has_repair(finding))
        write_repair(writer, finding);
    if (finding_is_possible_fault(finding))
        json_write_string(writer, "as_read", get_status_name(finding->grids[0]->state.status));
    message_buffer message;
    json_write_string(writer, "severity", get_finding_severity(finding->type));
    json_write_string(writer, "title", get_finding_heading(finding->type));
    json_write_string(writer, "message", format_finding(&message, finding));
    record_end(writer);
}

void write_skipped_check_record(json_writer *writer, const char *text)
{
    json_begin(writer, nullptr, '{');
    json_write_string(writer, "unchecked", text);
    record_end(writer);
}
