// Formats boards as text. See docs/text-forms.md for the formats.
#ifndef NINE_FORMATS_TEXT_WRITER_H
#define NINE_FORMATS_TEXT_WRITER_H

#include "core/puzzle/board.h"

#include <stddef.h>

typedef enum : uint8_t {
    TEXT_FORMAT_LINE,  // one character for each cell
    TEXT_FORMAT_GRID,  // rows with dividers between the boxes
    TEXT_FORMAT_SDK,   // one line for each row
    TEXT_FORMAT_JSON,  // an array of rows
    TEXT_FORMAT_LINK,  // a sudokuwiki.org URL
    TEXT_FORMAT_MARKS, // a grid of pencil marks
    TEXT_FORMAT_729,   // one character for each possible candidate
    // These hold more than a board, so only export_puzzle() writes them.
    TEXT_FORMAT_S9B,
    TEXT_FORMAT_FPUZZLES,
    TEXT_FORMAT_SUDOKUPAD
} text_format;

// The names of the formats in that order, as messages list them.
#define TEXT_FORMAT_NAMES "line, grid, sdk, json, link, marks, 729, s9b, fpuzzles or sudokupad"

#define SUDOKUWIKI_URL "https://www.sudokuwiki.org/sudoku.htm?bd="

constexpr int BOARD_TEXT_SIZE = MAX_CELLS * (SYMBOL_SIZE + 8) + 1024; // enough for every format

// Writes digit_to_character() of each cell to `line`, followed by a NUL.
void board_to_line(const constraint_set *constraints, const digit_board *board,
                   char line[MAX_CELLS + 1]);

// Writes `board` to `text` in the puzzle's symbols, followed by a newline and a NUL. Returns the
// length without the NUL.
size_t board_to_text(const constraint_set *constraints, const digit_board *board,
                     text_format format, char text[BOARD_TEXT_SIZE]);

static inline bool text_format_has_notes(text_format format)
{
    return format == TEXT_FORMAT_MARKS || format == TEXT_FORMAT_729;
}

// Like board_to_text(), for a `format` that has notes. An empty cell without `notes` is written
// with every candidate that the filled cells allow.
size_t notes_to_text(const constraint_set *constraints, const digit_board *board,
                     const digit_set notes[MAX_CELLS], text_format format,
                     char text[BOARD_TEXT_SIZE]);

#endif
