// Detects and parses the 729-character format of pencil marks.
#include "core/formats/text/candidate_string.h"

#include <inttypes.h>

constexpr int SLOT_COUNT = 9 * NINE_CELLS;
// This many valid slots identify the format: ordinary sparse puzzles do not match them by chance.
constexpr int MIN_VALID_SLOTS = SLOT_COUNT / 3;
// In bytes, including spaces, dividers and line endings.
constexpr int LOOKAHEAD_SIZE = 8 * SLOT_COUNT;

typedef struct {
    int count, valid_count; // all slots, and those before the first invalid one
    int line_break_count;   // before the last slot
    const char *end;        // of the last slot
    digit_set cells[NINE_CELLS];
} slot_run;

bool could_be_candidate_string(const digit_board *board)
{
    for (int cell = 0; cell < NINE_CELLS; cell++)
        if (board->digit[cell] && board->digit[cell] != cell % 9 + 1)
            return false;
    return true;
}

static bool is_slot(char character)
{
    return (character >= '0' && character <= '9') || character == '.' || character == '_';
}

static bool is_line_ending(char character)
{
    return character == '\n' || character == '\r';
}

// Returns whether an invalid slot occurred too early for `run` to be a candidate string.
static bool is_other_format(const slot_run *run)
{
    return run->valid_count < run->count && run->valid_count < MIN_VALID_SLOTS;
}

static void add_slot(slot_run *run, char character)
{
    const int index = run->count++, digit = index % 9 + 1;
    if (run->valid_count < index || index >= SLOT_COUNT)
        return;
    digit_set *cell = &run->cells[index / 9];
    *cell = (digit == 1 ? 0 : *cell) | (character == '0' + digit ? digit_to_set(digit) : 0);
    run->valid_count +=
        (character == '0' + digit || !character_to_digit(character)) && (digit < 9 || *cell);
}

// Fills `run` from `text`. A word of fewer than nine slots is skipped as a label, unless it is the
// last fragment of a wrapped string.
static void scan_slots(text_span text, slot_run *run)
{
    run->count = run->valid_count = 0;
    int line_break_count = 0;
    for (const char *cursor = text.start, *end; cursor < text.end && run->count < SLOT_COUNT;
         cursor = end) {
        for (end = cursor; end < text.end && is_slot(*end);)
            end++;
        if (end == cursor) {
            line_break_count += *cursor == '\r' ||
                                (*cursor == '\n' && (cursor == text.start || cursor[-1] != '\r'));
            end++;
            continue;
        }
        if (end - cursor < 9 && !(run->count && is_line_ending(cursor[-1]) &&
                                  run->count + (end - cursor) == SLOT_COUNT))
            continue;
        while (cursor < end && !is_other_format(run))
            add_slot(run, *cursor++);
        if (is_other_format(run) && line_break_count > 0)
            return;
        if (is_other_format(run))
            run->count = run->valid_count = 0;
        run->line_break_count = line_break_count;
        run->end = end;
    }
}

static nine_error convert_slots(const slot_run *run, uint64_t line_number, cell_run *cells,
                                error_info *error)
{
    if (run->valid_count < run->count && run->valid_count < SLOT_COUNT)
        return set_error(error, NINE_ERROR_FORMAT,
                         "line %" PRIu64 ": in this 729-character candidate string, %s has no "
                         "candidate or a digit in the wrong position",
                         line_number, get_cell_name(&classic_constraints, run->valid_count / 9));
    if (run->count != SLOT_COUNT)
        return set_error(error, NINE_ERROR_FORMAT,
                         "line %" PRIu64 ": %d characters of pencil marks instead of 729",
                         line_number, run->count);
    run_clear(cells);
    for (int i = 0; i < NINE_CELLS; i++) {
        const text_cell cell = make_candidate_cell(run->cells[i]);
        run_append_cell(cells, &cell);
    }
    return NINE_OK;
}

nine_error read_candidate_string(line_reader *lines, text_span *line, cell_run *cells,
                                 error_info *error)
{
    slot_run run;
    scan_slots(*line, &run);
    if (run.count == 0)
        return NINE_END;
    const uint64_t first_line_number = lines->line_number;
    nine_error error_code;
    if (run.count < SLOT_COUNT) {
        text_span lookahead;
        if ((error_code = line_reader_peek(lines, line, LOOKAHEAD_SIZE, &lookahead, error)))
            return error_code;
        scan_slots(lookahead, &run);
    }
    if (run.valid_count < MIN_VALID_SLOTS)
        return NINE_END;
    for (int i = 0; i < run.line_break_count; i++)
        if ((error_code = line_reader_next(lines, line, error)))
            return error_code;
    if (run.line_break_count == 0 && line->end - run.end >= SLOT_COUNT)
        line_reader_unread(lines, run.end); // the line is long enough for another string
    return convert_slots(&run, first_line_number, cells, error);
}
