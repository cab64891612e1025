// Selects the fields of a puzzle's record according to the job's request.
#include "job/record.h"

#include "core/formats/geometry_json.h"
#include "core/formats/puzzle_export.h"
#include "core/formats/record_steps.h"
#include "core/formats/record_writer.h"

#include <stdlib.h>

static void write_image_fields(json_writer *writer, const nine_page *page, int cut_off_count,
                               const nine_puzzle *puzzle)
{
    record_image_fields fields = {.page = page,
                                  .advice = puzzle->advice,
                                  .is_minor = puzzle->is_minor,
                                  .invalid_cells = puzzle->review.invalid_cells,
                                  .cut_off_count = cut_off_count};
    for (int i = 0; i < 4; i++)
        fields.corners[i] = puzzle_get_corner(puzzle, i);
    for (int cell = 0; cell < puzzle->state.constraints->cell_count; cell++) {
        const cell_result *result = &puzzle->result->cells[cell];
        fields.cells[cell] = (record_cell){result->confidence, result->runner_up,
                                           puzzle_get_cell_center(puzzle, cell)};
    }
    record_write_image_fields(writer, &puzzle->state, &fields);
}

static void write_text_fields(json_writer *writer, const nine_puzzle *puzzle)
{
    json_write_integer(writer, "line", puzzle->line);
    record_write_optional_string(writer, "advice", puzzle->advice);
}

static void write_solution_count(json_writer *writer, const nine_puzzle *puzzle)
{
    json_write_integer(writer, "count", (int64_t)puzzle->solution_count);
    if (puzzle->is_count_stopped)
        json_write_boolean(writer, "count_stopped", true);
}

// Writes "text": the solution for `solve`, and otherwise the puzzle. It is null, beside a
// "text_error", if there is nothing to write.
static void write_exported_text(json_writer *writer, const nine_request *request,
                                const puzzle_state *state)
{
    const export_content content = request->command == COMMAND_SOLVE ? EXPORT_SOLUTION
                                   : request->only_givens            ? EXPORT_GIVENS
                                                                     : EXPORT_POSITION;
    char message[EXPORT_MESSAGE_SIZE];
    const export_fidelity fidelity =
        get_export_fidelity(state->constraints, request->format, message);
    const bool lacks_solution =
        content == EXPORT_SOLUTION && !(state->status == NINE_SOLVED && state_is_confident(state));
    if (lacks_solution || fidelity == EXPORT_IMPOSSIBLE) {
        json_write_string(writer, "text", nullptr);
        json_write_string(writer, "text_error",
                          lacks_solution ? "the puzzle is unsure or has no unique solution"
                                         : message);
        return;
    }
    char *text = nullptr;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    const bool is_written =
        stream && export_puzzle(stream, state, content, request->format) && !ferror(stream);
    if (stream && fclose(stream) == 0 && is_written && text) {
        text[length - 1] = '\0';
        json_write_string(writer, "text", text);
    } else {
        writer->failed = true;
    }
    free(text);
    if (fidelity == EXPORT_WITHOUT_RULES && content != EXPORT_SOLUTION)
        json_write_string(writer, "text_warning", message);
}

static void write_command_fields(json_writer *writer, const nine_request *request,
                                 const puzzle_state *state)
{
    const hint_options *hint = &request->drawing.hint;
    if (request->command == COMMAND_VALIDATE) {
        json_write_boolean(writer, "valid", state_is_valid(state));
        json_write_boolean(writer, "complete",
                           state_is_valid(state) && state_count_empty(state) == 0);
    }
    if (request->command == COMMAND_HINT || request->command == COMMAND_EXPLAIN)
        record_write_steps(writer, state,
                           request->command == COMMAND_HINT ? hint->skip_count + 1 : INT32_MAX);
    if (request->command == COMMAND_RATE)
        record_write_rating(writer, state);
    if (hint->shows_candidates)
        record_write_candidates(writer, state);
}

void write_puzzle_record(json_writer *writer, const nine_request *request, const nine_page *page,
                         int cut_off_count, const nine_puzzle *puzzle, const grid_caption *caption)
{
    record_begin(writer, request->source, page->number, puzzle->number);
    record_write_state(writer, &puzzle->state, puzzle->repaired_cells);
    if (puzzle->result)
        write_image_fields(writer, page, cut_off_count, puzzle);
    else
        write_text_fields(writer, puzzle);
    if (request->captions)
        record_write_caption(writer,
                             (record_caption){caption->text, caption->label,
                                              caption_parse_numbering(caption->text).number});
    if (puzzle->is_corrected)
        json_write_boolean(writer, "corrected", true);
    if (request->count)
        write_solution_count(writer, puzzle);
    write_command_fields(writer, request, &puzzle->state);
    if (request->has_format)
        write_exported_text(writer, request, &puzzle->state);
    if (request->shapes)
        write_geometry_json(writer, "geometry", &puzzle->state);
    record_end(writer);
}
