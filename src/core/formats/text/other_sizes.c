// Infers the size, symbols and box width of a board that is not 9 x 9.
#include "core/formats/text/other_sizes.h"

#include "core/formats/text/tokenizer.h"

#include <string.h>

constexpr int LOOKAHEAD_SIZE = 4096; // in bytes; enough for a 16 x 16 board with dividers

// A cell's value is a number from 0 to MAX_LETTER_VALUE (A is 10, and P is 25), or one of these.
constexpr int BLANK_VALUE = -1;
constexpr int INVALID_VALUE = -2;
constexpr int NULL_VALUE = -3;
constexpr int MAX_LETTER_VALUE = 25;

typedef struct {
    int count;
    int first_bar_column; // the number of cells before the first inner '|', or 0 if there is none
    int cells[MAX_CELLS];
} cell_values;

static bool is_separator(char character)
{
    return character && strchr(" \t,;|+[]\"'", character);
}

static int parse_character(char character)
{
    if (character >= '0' && character <= '9')
        return character - '0';
    if ((character | ' ') >= 'a' && (character | ' ') <= 'p')
        return (character | ' ') - 'a' + 10;
    return character && strchr("._-*?xX", character) ? BLANK_VALUE : INVALID_VALUE;
}

// Appends a cell for each character of `line`, or for each word if `is_word_per_cell`, which allows
// the numbers 10 to 16. Returns false for an invalid cell or too many cells.
static bool append_cells(text_span line, bool is_word_per_cell, cell_values *board)
{
    const int initial_count = board->count;
    for (const char *cursor = line.start; cursor < line.end; cursor++) {
        if (*cursor == '|' && !initial_count && !board->first_bar_column)
            board->first_bar_column = board->count;
        if (is_separator(*cursor))
            continue;
        int cell = parse_character(*cursor);
        const bool word_continues = cursor + 1 < line.end && !is_separator(cursor[1]);
        text_span word = {cursor, cursor};
        while (is_word_per_cell && word.end < line.end && !is_separator(*word.end))
            word.end++;
        if (is_null_word(word)) {
            cell = NULL_VALUE;
            cursor = word.end - 1;
        } else if (is_word_per_cell && word_continues) {
            const bool is_two_digit_number = *cursor == '1' && cursor[1] >= '0' && cursor[1] <= '6';
            cursor++;
            cell = is_two_digit_number && (cursor + 1 == line.end || is_separator(cursor[1]))
                       ? 10 + *cursor - '0'
                       : INVALID_VALUE;
        }
        if (cell == INVALID_VALUE || board->count == MAX_CELLS)
            return false;
        board->cells[board->count++] = cell;
    }
    return true;
}

static bool is_supported_size(int size)
{
    return size == 4 || size == 6 || size == 8 || size == 12 || size == 16;
}

// Fills `puzzle` from `board`, numbering the symbols 1 to G, 0 to F, or A to P from 1. Returns
// false if there is no given, or a symbol is out of range for `size`.
static bool convert_board(const cell_values *board, int size, text_puzzle *puzzle)
{
    int value_counts[MAX_LETTER_VALUE + 1] = {};
    int blank_count = 0, null_count = 0, min_value = MAX_LETTER_VALUE, max_value = 0;
    for (int cell = 0; cell < board->count; cell++) {
        const int value = board->cells[cell];
        ++*(value == BLANK_VALUE  ? &blank_count
            : value == NULL_VALUE ? &null_count
                                  : &value_counts[value]);
        min_value = value > 0 && value < min_value ? value : min_value;
        max_value = value > max_value ? value : max_value;
    }
    // 0 is a symbol, as in 0 to F, if the highest digit is missing and 0 does not mark empty cells.
    const bool has_zero = is_zero_based(size, value_counts[0], null_count, max_value) ||
                          (value_counts[0] && max_value < size &&
                           (blank_count || value_counts[0] == size) && size > 9);
    const int first_value = has_zero ? 0 : min_value >= 10 && max_value > size ? 10 : 1;
    if (!max_value || max_value >= first_value + size)
        return false;
    *puzzle = (text_puzzle){.has_spec = true, .spec = {.size = size, .part = -1}};
    for (int cell = 0; cell < board->count; cell++)
        puzzle->givens.digit[cell] =
            (uint8_t)(board->cells[cell] < first_value ? 0 : board->cells[cell] - first_value + 1);
    for (symbol_set *symbols = &puzzle->spec.symbols;
         first_value != 1 && !null_count && symbols->count < size; symbols->count++) {
        const int value = first_value + symbols->count;
        symbols->text[symbols->count][0] = (char)(value < 10 ? '0' + value : 'A' + value - 10);
    }
    // The first bar gives the box width, if the boxes would be at most twice as wide as high, or
    // twice as high as wide.
    if (board->first_bar_column > 1 && board->first_bar_column * 2 <= size &&
        size % board->first_bar_column == 0 &&
        board->first_bar_column * board->first_bar_column * 2 >= size &&
        board->first_bar_column * board->first_bar_column <= 2 * size)
        puzzle->spec.box_width = board->first_bar_column;
    return true;
}

// Returns whether `line` is empty or a divider such as +-----+-----+. Exactly `size` dashes without
// a '+' are a row of empty cells instead.
static bool is_divider_row(text_span line, int size)
{
    int dash_count = 0;
    bool has_plus = false;
    for (const char *cursor = line.start; cursor < line.end; cursor++) {
        if (*cursor != '-' && *cursor != '=' && !is_separator(*cursor))
            return false;
        dash_count += !is_separator(*cursor);
        has_plus |= *cursor == '+';
    }
    return has_plus || dash_count != size;
}

// Appends a row of `size` cells, or of any length if `size` is 0. Tries one word per cell first,
// because two-digit numbers would also parse as a longer row of characters.
static bool append_row(text_span line, int size, cell_values *board)
{
    const int initial_count = board->count;
    for (int is_word_per_cell = 1; is_word_per_cell >= 0; is_word_per_cell--) {
        board->count = initial_count;
        if (append_cells(line, is_word_per_cell, board) &&
            (!size || board->count == initial_count + size))
            return true;
    }
    board->count = initial_count;
    return false;
}

// Appends the rows that follow the first line of `lookahead`. Returns the end of the last row.
static const char *append_remaining_rows(text_span lookahead, cell_values *board)
{
    const int size = board->count;
    const char *end = text_pop_line(&lookahead).end;
    while (board->count < size * size && lookahead.start < lookahead.end) {
        const text_span line = text_pop_line(&lookahead);
        if (is_divider_row(line, size))
            continue;
        if (!append_row(line, size, board))
            break;
        end = line.end;
    }
    return end;
}

// Returns whether the first lines of `lookahead` have exactly 81 cells in total.
static bool is_wrapped_classic_board(text_span lookahead)
{
    cell_values board = {};
    while (board.count < NINE_CELLS && lookahead.start < lookahead.end &&
           append_cells(text_pop_line(&lookahead), false, &board))
        continue;
    return board.count == NINE_CELLS;
}

static text_span get_first_word(text_span line)
{
    while (line.start < line.end && is_separator(*line.start))
        line.start++;
    const char *end = line.start;
    while (end < line.end && !is_separator(*end))
        end++;
    return (text_span){line.start, end};
}

nine_error read_other_size_board(line_reader *lines, text_span *line, text_puzzle *puzzle,
                                 error_info *error)
{
    cell_values board = {};
    if (is_divider_row(*line, 0) ||
        !(append_row(*line, 0, &board) || append_row(get_first_word(*line), 0, &board)))
        return NINE_END;
    const int width = board.count;
    if (!is_supported_size(width) && !is_supported_size(compute_grid_size(width)))
        return NINE_END;
    const uint64_t first_line_number = lines->line_number;
    text_span lookahead = *line;
    const nine_error error_code =
        width < NINE_CELLS ? line_reader_peek(lines, line, LOOKAHEAD_SIZE, &lookahead, error)
                           : NINE_OK;
    if (error_code)
        return error_code;
    if (is_wrapped_classic_board(lookahead))
        return NINE_END;
    // A line of 16 cells is a row of a 16 x 16 board, unless all the lines have values of at most
    // 4: then each is a 4 x 4 board.
    cell_values rows = board;
    const char *end = is_supported_size(width) ? append_remaining_rows(lookahead, &rows) : nullptr;
    bool fits_size_4 = true;
    for (int cell = 0; cell < rows.count; cell++)
        fits_size_4 &= rows.cells[cell] <= 4;
    if (end && rows.count == width * width && !(width == 16 && fits_size_4) &&
        convert_board(&rows, width, puzzle))
        line_reader_skip_to(lines, line->start, end);
    else if (!is_supported_size(compute_grid_size(width)) ||
             !convert_board(&board, compute_grid_size(width), puzzle))
        return NINE_END;
    puzzle->line = first_line_number;
    return NINE_OK;
}

nine_error parse_jigsaw_line(const line_reader *lines, text_span line, text_puzzle *puzzle)
{
    const text_span givens = get_first_word(line),
                    regions = get_first_word((text_span){givens.end, line.end});
    cell_values board = {};
    if (!append_cells(givens, false, &board) || regions.end - regions.start != board.count ||
        !compute_grid_size(board.count) ||
        !convert_board(&board, compute_grid_size(board.count), puzzle))
        return NINE_END;
    puzzle->spec.region_edges =
        find_boundary_edges(puzzle->spec.size, (const uint8_t *)regions.start);
    puzzle->line = lines->line_number;
    return NINE_OK;
}
