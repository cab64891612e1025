// Converts a library line to givens, entries and notes.
#include "core/formats/text/hodoku.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

constexpr int MIN_BOARD_LENGTH = NINE_CELLS / 2;
constexpr int CANDIDATE_LENGTH = 3; // a digit, a row and a column

// Returns the run of `characters` that starts at `start`.
static text_span scan_field(const char *start, const char *end, const char *characters)
{
    text_span field = {start, start};
    while (field.end < end && *field.end && strchr(characters, *field.end))
        field.end++;
    return field;
}

// Returns the field of `characters` after the colon at `colon`; or without that colon, an empty
// field at `colon`.
static text_span scan_next_field(const char *colon, const char *end, const char *characters)
{
    return colon < end && *colon == ':' ? scan_field(colon + 1, end, characters)
                                        : (text_span){colon, colon};
}

// Returns the number of cells.
static int parse_board(text_span board, text_puzzle *puzzle)
{
    int cell_count = 0;
    for (const char *cursor = board.start; cursor < board.end; cursor++) {
        digit_board *target = cursor[-1] == '+' ? &puzzle->entries : &puzzle->givens;
        if (*cursor != '+' && cell_count++ < NINE_CELLS)
            target->digit[cell_count - 1] = (uint8_t)character_to_digit(*cursor);
    }
    return cell_count;
}

// If any candidate is deleted, each empty cell gets its remaining candidates as notes.
static bool parse_deleted_candidates(text_span list, text_puzzle *puzzle)
{
    const digit_board board = board_merge(&puzzle->givens, &puzzle->entries);
    list.start = scan_field(list.start, list.end, " ").end;
    if (list.start < list.end)
        board_compute_candidates(&classic_constraints, &board, puzzle->notes);
    while (list.start < list.end) {
        const char *item = list.start, *item_end = scan_field(item, list.end, "123456789").end;
        if (item_end - item != CANDIDATE_LENGTH)
            return false;
        puzzle->notes[(item[1] - '1') * 9 + item[2] - '1'] &=
            (digit_set)~digit_to_set(item[0] - '0');
        list.start = scan_field(item_end, list.end, " ").end;
    }
    for (int cell = 0; cell < NINE_CELLS; cell++)
        if (puzzle->notes[cell])
            add_cell(&puzzle->note_cells, cell);
    return true;
}

nine_error read_hodoku_line(line_reader *lines, text_span line, text_puzzle *puzzle,
                            error_info *error)
{
    for (const char *colon = line.start; (colon = memchr(colon, ':', (size_t)(line.end - colon)));
         colon++) {
        const text_span technique = scan_next_field(colon, line.end, "0123456789-x"),
                        digits = scan_next_field(technique.end, line.end, "0123456789x"),
                        board = scan_next_field(digits.end, line.end, "0123456789.+");
        if ((colon > line.start && isalnum((unsigned char)colon[-1])) ||
            technique.start == technique.end || board.end - board.start < MIN_BOARD_LENGTH)
            continue;
        const text_span deleted = scan_next_field(board.end, line.end, "0123456789 ");
        *puzzle = (text_puzzle){.line = lines->line_number};
        // The other fields describe a solving step, and their numbers are not cells.
        const char *end = scan_field(deleted.end, line.end, "0123456789: ").end;
        while (end > deleted.end && end[-1] != ':')
            end--;
        line_reader_unread(lines, end);
        const int cell_count = parse_board(board, puzzle);
        if (cell_count != NINE_CELLS)
            return set_error(error, NINE_ERROR_FORMAT,
                             "line %" PRIu64
                             ": this HoDoKu library line has %d cells instead of 81",
                             puzzle->line, cell_count);
        if (!parse_deleted_candidates(deleted, puzzle))
            return set_error(error, NINE_ERROR_FORMAT,
                             "line %" PRIu64 ": each deleted candidate of a HoDoKu library line "
                             "must be a digit, a row and a column, as in 412",
                             puzzle->line);
        return NINE_OK;
    }
    return NINE_END;
}
