// Opens a page as an image or a text, and parses the puzzles of a text on demand.
#include "job/page.h"

#include "core/solver/solver.h"
#include "job/image_page.h"
#include "job/input.h"
#include "job/puzzle_parts.h"
#include "job/reader_state.h"

#include <inttypes.h>

nine_error page_load(nine_reader *reader, int number)
{
    reader->page = (nine_page){};
    reader->consumed_puzzle_count = 0;
    reader->used_slot_count = reader->pending_part_count = 0;
    if (reader->page_count == 0)
        return set_error(&reader->error, NINE_ERROR_USAGE, "no input is open");
    if (number < 1 || number > reader->page_count)
        return set_error(&reader->error, NINE_ERROR_USAGE, "there is no page %d: the last is %d",
                         number, reader->page_count);
    if (!reader->input || reader_get_input_type(reader) == NINE_INPUT_TEXT)
        return NINE_OK; // the caller's pixels are already loaded, and a text has none
    image_free(&reader->loaded.image);
    return reader_decode_page(reader, number, LOAD_FOR_READING, &reader->loaded);
}

[[nodiscard]] static nine_error read_text_bytes(void *context, void *buffer, size_t capacity,
                                                size_t *count, error_info *error)
{
    const nine_reader *reader = context;
    return reader->host->read_text(reader->input, buffer, capacity, count, error);
}

[[nodiscard]] static nine_error start_text_page(nine_reader *reader, const nine_request *request)
{
    if (reader->text)
        return set_error(&reader->error, NINE_ERROR_USAGE,
                         "a text is read only once: open it again");
    reader->text = text_reader_new(read_text_bytes, reader);
    if (!reader->text)
        return set_allocation_error(&reader->error, 0, "the text parser");
    text_reader_configure(reader->text, request->rule_flags, request->added_rule_flags,
                          request->rule_flags != RULE_FLAGS_DETECTED || request->added_rule_flags ||
                              request->any_size);
    reader->page = (nine_page){.number = 1, .largest_grid = 1};
    return NINE_OK;
}

nine_error page_read(nine_reader *reader, int number, const nine_request *request)
{
    const nine_error error_code = page_load(reader, number);
    if (error_code)
        return error_code;
    const bool only_9x9 = !request;
    request = request ? request : &default_request;
    return reader_get_input_type(reader) == NINE_INPUT_TEXT
               ? start_text_page(reader, request)
               : read_image_page(reader, number, request, only_9x9);
}

static nine_status evaluate_with_spec(puzzle_state *state, constraint_set *storage,
                                      const puzzle_spec *spec)
{
    constraint_set_build(storage, spec);
    state->constraints = storage;
    state_evaluate(state);
    return state->status;
}

// If the text does not state the orientation of the boxes, the one with the better status is used.
static void evaluate_variant(puzzle_state *state, constraint_set *storage, puzzle_spec *spec)
{
    const nine_status status = evaluate_with_spec(state, storage, spec);
    if (spec->box_width || spec->rule_flags & RULE_JIGSAW ||
        storage->box_width == storage->box_height || status == NINE_SOLVED)
        return;
    spec->box_width = storage->box_height;
    const nine_status transposed_status = evaluate_with_spec(state, storage, spec);
    if (transposed_status == NINE_SOLVED ||
        (transposed_status == NINE_MANY_SOLUTIONS && status != NINE_MANY_SOLUTIONS))
        return;
    spec->box_width = 0;
    evaluate_with_spec(state, storage, spec);
}

// Stores everything but the spec of `parsed` in `puzzle`, as a classic puzzle that is not
// evaluated.
static void store_text_grid(nine_puzzle *puzzle, const text_puzzle *parsed, int64_t number)
{
    // A text may have millions of puzzles, so a slot is cleared only if it has fields of an image.
    if (puzzle->result)
        *puzzle = (nine_puzzle){};
    puzzle->review = (grid_review){};
    puzzle->part_index = 0;
    puzzle->part_count = 1;
    puzzle->number = number;
    puzzle->line = (int64_t)parsed->line;
    puzzle->state.constraints = &classic_constraints;
    puzzle->state.givens = parsed->givens;
    puzzle->state.entries = parsed->entries;
    FOR_CELLS (cell, puzzle->state.note_cells)
        state_set_notes(&puzzle->state, cell, 0);
    FOR_CELLS (cell, parsed->note_cells)
        state_set_notes(&puzzle->state, cell, parsed->notes[cell]);
    puzzle->advice = nullptr;
}

[[nodiscard]] static nine_error parse_grid(nine_reader *reader, text_puzzle *parsed)
{
    error_info error; // NINE_END must not replace the reader's message
    const nine_error error_code = text_reader_next(reader->text, parsed, &error);
    if (error_code && error_code != NINE_END) {
        reader->consumed_puzzle_count++;
        reader->error = error;
    }
    return error_code;
}

// A puzzle that is not solved without a drawing or sentence of its text probably depends on it. It
// then counts as malformed.
[[nodiscard]] static nine_error check_possible_rule(nine_reader *reader, const text_puzzle *parsed,
                                                    const puzzle_state *state)
{
    if (!parsed->possible_rule[0] || state->status == NINE_TOO_HARD)
        return NINE_OK;
    bool is_solved = state->status == NINE_SOLVED;
    for (int cell = 0; cell < state->constraints->cell_count; cell++)
        is_solved &= !(parsed->excluded_digits[cell] & digit_to_set(state->solution.digit[cell]));
    if (is_solved)
        return NINE_OK;
    reader->consumed_puzzle_count++;
    return set_error(&reader->error, NINE_ERROR_FORMAT,
                     "line %" PRIu64 ": this puzzle has no unique solution, so %s may be an "
                     "unsupported rule; if not, state its rules with --rules",
                     parsed->line, parsed->possible_rule);
}

// Parses and evaluates all parts of the next puzzle, in the slots from `used_slot_count` on.
[[nodiscard]] static nine_error parse_puzzle(nine_reader *reader)
{
    text_puzzle parsed;
    nine_error error_code = parse_grid(reader, &parsed);
    if (error_code)
        return error_code;
    if (reader->used_slot_count > MAX_GRIDS) {
        const int previous_slot =
            reader->used_slot_count - reader->puzzles[reader->used_slot_count - 1].part_count;
        if (previous_slot >= MAX_GRIDS)
            reader->used_slot_count = previous_slot;
    }
    nine_puzzle *first = &reader->puzzles[reader->used_slot_count];
    constraint_set *storage = &reader->slot_constraints[reader->used_slot_count];
    const int part_count = parsed.has_spec ? spec_count_parts(&parsed.spec) : 1;
    store_text_grid(first, &parsed, reader->consumed_puzzle_count + 1);
    if (!parsed.has_spec) {
        state_evaluate(&first->state);
    } else if (part_count == 1) {
        evaluate_variant(&first->state, storage, &parsed.spec);
        if (check_possible_rule(reader, &parsed, &first->state))
            return NINE_ERROR_FORMAT;
        puzzle_update_advice(first);
    } else {
        for (int part = 0; part < part_count; part++) {
            if (part > 0 && (error_code = parse_grid(reader, &parsed)))
                return error_code;
            store_text_grid(&first[part], &parsed, reader->consumed_puzzle_count + 1 + part);
            first[part].part_index = part;
            first[part].part_count = part_count;
            constraint_set_build(&storage[part], &parsed.spec);
            first[part].state.constraints = &storage[part];
        }
        puzzle_evaluate(reader, first);
    }
    reader->pending_part_count = part_count;
    return NINE_OK;
}

[[nodiscard]] static nine_error get_next_text_grid(nine_reader *reader, nine_puzzle **puzzle)
{
    const nine_error error_code = reader->pending_part_count ? NINE_OK : parse_puzzle(reader);
    if (error_code)
        return error_code;
    reader->pending_part_count--;
    reader->consumed_puzzle_count++;
    *puzzle = &reader->puzzles[reader->used_slot_count++];
    return NINE_OK;
}

nine_error page_next_puzzle(nine_reader *reader, nine_puzzle **puzzle)
{
    *puzzle = nullptr;
    if (!reader->page.number)
        return set_error(&reader->error, NINE_ERROR_USAGE, "no page has been read");
    if (!reader->page.is_picture)
        return get_next_text_grid(reader, puzzle);
    if (reader->consumed_puzzle_count == reader->page.grid_count)
        return NINE_END;
    *puzzle = &reader->puzzles[reader->consumed_puzzle_count++];
    return NINE_OK;
}

nine_error page_next_9x9_puzzle(nine_reader *reader, nine_puzzle **puzzle)
{
    for (;;) {
        const nine_error error_code = page_next_puzzle(reader, puzzle);
        if (error_code || (*puzzle)->state.constraints->size == 9)
            return error_code;
        reader->page.advice =
            format_skipped_grids_advice((*puzzle)->state.constraints, 1, reader->page_advice);
        reader->used_slot_count -= !reader->page.is_picture;
    }
}
