// Writes boards and pencil marks in each text format.
#include "core/formats/text_writer.h"

#include <stdio.h>
#include <string.h>

constexpr int VECTOR_SIZE = 16; // bytes in a SIMD register

// The fixed text around and between the cells, which defines a format without notes.
typedef struct {
    const char *start, *row_start, *between_cells, *between_boxes, *row_end, *between_rows, *end;
    const char *empty_cell;
} text_layout;

static const text_layout LAYOUTS[] = {
    [TEXT_FORMAT_LINE] = {"", "", "", "", "", "", "\n", "."},
    [TEXT_FORMAT_GRID] = {"", "| ", " ", " | ", " |\n", "", "", "."},
    [TEXT_FORMAT_SDK] = {"", "", "", "", "\n", "", "", "."},
    [TEXT_FORMAT_JSON] = {"[", "[", ",", ",", "]", ",", "]\n", "0"},
    [TEXT_FORMAT_LINK] = {SUDOKUWIKI_URL, "", "", "", "", "", "\n", "0"},
};

// For symbols that are two terminal columns wide: emoji, ideographs and the numbers up to 16.
static const text_layout WIDE_GRID_LAYOUT = {"", "| ", " ", " | ", " |\n", "", "", ". "};
// Symbols need no escaping, because the reader accepts no quote or backslash as a symbol.
static const text_layout JSON_STRING_LAYOUT = {"[",   "[\"", "\",\"", "\",\"",
                                               "\"]", ",",   "]\n",   "."};

void board_to_line(const constraint_set *constraints, const digit_board *board,
                   char line[MAX_CELLS + 1])
{
    for (int first = 0; first < constraints->cell_count; first += VECTOR_SIZE) {
        char characters[VECTOR_SIZE]; // cannot alias `board`, so the inner loop is vectorized
        for (int i = 0; i < VECTOR_SIZE; i++)
            characters[i] = digit_to_character(board->digit[first + i]);
        memcpy(line + first, characters, VECTOR_SIZE);
    }
    line[constraints->cell_count] = '\0';
}

static bool has_two_digit_symbols(const constraint_set *constraints)
{
    return constraints->size > 9 && !strcmp(get_symbol_text(constraints, 10), "10");
}

static const text_layout *select_layout(text_format format, const constraint_set *constraints)
{
    const symbol_set *symbols = &constraints->spec.symbols;
    if (has_two_digit_symbols(constraints))
        return format == TEXT_FORMAT_GRID ? &WIDE_GRID_LAYOUT : &LAYOUTS[format];
    if (symbols->count > 0 && format == TEXT_FORMAT_JSON)
        return &JSON_STRING_LAYOUT;
    const bool has_wide_symbols = symbols->count > 0 && strlen(symbols->text[0]) >= 3;
    return format == TEXT_FORMAT_GRID && has_wide_symbols ? &WIDE_GRID_LAYOUT : &LAYOUTS[format];
}

// Writes a horizontal divider at `end`. Like the other write_ functions, returns the new end.
static char *write_divider(const constraint_set *constraints, size_t cell_width, char *end)
{
    const size_t dash_count = (size_t)constraints->box_width * (cell_width + 1) + 1;
    for (int column = 0; column < constraints->size; column += constraints->box_width) {
        *end++ = '+';
        end = (char *)memset(end, '-', dash_count) + dash_count;
    }
    return stpcpy(end, "+\n");
}

static char *write_cell(const constraint_set *constraints, text_format format,
                        const text_layout *layout, int digit, char *end)
{
    // sudokuwiki.org accepts only digits.
    if (format == TEXT_FORMAT_LINK || layout == &LAYOUTS[TEXT_FORMAT_JSON])
        return end + sprintf(end, "%d", digit);
    // Two-digit numbers need padding in a grid, and a single character in undelimited formats.
    if (has_two_digit_symbols(constraints))
        return format == TEXT_FORMAT_GRID
                   ? end + sprintf(end, "%2s", get_symbol_text(constraints, digit))
                   : end + sprintf(end, "%c", digit_to_character(digit));
    return stpcpy(end, digit ? get_symbol_text(constraints, digit) : layout->empty_cell);
}

static char *write_candidate_string(const constraint_set *constraints,
                                    const digit_set digits[MAX_CELLS], char *end)
{
    for (int cell = 0; cell < constraints->cell_count; cell++)
        for (int digit = 1; digit <= constraints->size; digit++)
            *end++ = digit_to_character(digits[cell] & digit_to_set(digit) ? digit : 0);
    return stpcpy(end, "\n");
}

static char *write_pencil_mark_grid(const constraint_set *constraints,
                                    const digit_set digits[MAX_CELLS], char *end)
{
    int width = 1;
    for (int cell = 0; cell < constraints->cell_count; cell++)
        width = count_bits(digits[cell]) > width ? count_bits(digits[cell]) : width;
    for (int cell = 0; cell < constraints->cell_count; cell++) {
        if (cell % (constraints->size * constraints->box_height) == 0)
            end = write_divider(constraints, (size_t)width, end);
        char word[MAX_SIZE + 1] = ".", *cursor = word;
        FOR_DIGITS (digit, digits[cell])
            *cursor++ = digit_to_character(digit);
        end += sprintf(end, "%s%-*s %s", cell % constraints->box_width ? "" : "| ", width, word,
                       (cell + 1) % constraints->size ? "" : "|\n");
    }
    return write_divider(constraints, (size_t)width, end);
}

size_t notes_to_text(const constraint_set *constraints, const digit_board *board,
                     const digit_set notes[MAX_CELLS], text_format format,
                     char text[BOARD_TEXT_SIZE])
{
    digit_set digits[MAX_CELLS];
    board_compute_candidates(constraints, board, digits);
    for (int cell = 0; cell < constraints->cell_count; cell++)
        if (board->digit[cell] || notes[cell])
            digits[cell] = board->digit[cell] ? digit_to_set(board->digit[cell]) : notes[cell];
    const char *end = (format == TEXT_FORMAT_729 ? write_candidate_string : write_pencil_mark_grid)(
        constraints, digits, text);
    return (size_t)(end - text);
}

size_t board_to_text(const constraint_set *constraints, const digit_board *board,
                     text_format format, char text[BOARD_TEXT_SIZE])
{
    // sudokuwiki.org would treat a variant as a classic puzzle.
    if (format == TEXT_FORMAT_LINK && !constraints->is_classic)
        return (size_t)(stpcpy(text, "no-link\n") - text);
    if (text_format_has_notes(format))
        return notes_to_text(constraints, board, (digit_set[MAX_CELLS]){}, format, text);
    const text_layout *layout = select_layout(format, constraints);
    char *end = stpcpy(text, layout->start);
    for (int row = 0; row < constraints->size; row++) {
        if (format == TEXT_FORMAT_GRID && row % constraints->box_height == 0)
            end = write_divider(constraints, strlen(layout->empty_cell), end);
        end = stpcpy(stpcpy(end, row ? layout->between_rows : ""), layout->row_start);
        for (int column = 0; column < constraints->size; column++) {
            if (column > 0)
                end = stpcpy(end, column % constraints->box_width ? layout->between_cells
                                                                  : layout->between_boxes);
            end = write_cell(constraints, format, layout,
                             board->digit[row * constraints->size + column], end);
        }
        end = stpcpy(end, layout->row_end);
    }
    if (format == TEXT_FORMAT_GRID)
        end = write_divider(constraints, strlen(layout->empty_cell), end);
    return (size_t)(stpcpy(end, layout->end) - text);
}
