// The third stage of text parsing: separates the cells on a line from its prose and labels.
#ifndef NINE_FORMATS_TEXT_CELL_RUN_H
#define NINE_FORMATS_TEXT_CELL_RUN_H

#include "core/formats/text/tokenizer.h"

// The range of lengths that may be a row: one that lacks up to two cells, or has a label, margins
// and spacer columns. A longer run is treated as a board.
constexpr int MIN_ROW_CELLS = 7;
constexpr int MAX_ROW_CELLS = 16;

// A run is a sequence of cells with no prose between them.
typedef struct {
    int count; // of cells; only the first NINE_CELLS are stored
    cell_statistics statistics;
    int word_count, two_cell_word_count;
    bool has_uneven_words; // the words do not all have the same length of 1, 3 or 9 cells
    bool has_open_bracket, has_close_bracket; // before the first cell, and after the last
    bool is_in_list;          // inside square brackets, which may have opened on an earlier line
    text_span preceding_text; // between the previous run and this one
    text_cell cells[NINE_CELLS];
} cell_run;

// Initializes `run` to have no cells.
void run_clear(cell_run *run);

void run_append_cell(cell_run *run, const text_cell *cell);

// Returns whether `word` is a row label such as "r1", "a.", "Row" or "row1".
bool is_row_label(const text_token *word);

// Zero it at the start of the input.
typedef struct {
    text_tokenizer tokenizer;
    int list_depth; // of open square brackets
    // These describe the part of the current line that has been scanned.
    int prose_word_count;
    bool has_label, has_divider, has_bracket, has_other_punctuation;
} run_scanner;

// Starts to scan `line`, keeping the `list_depth` of the previous line.
void scanner_start_line(run_scanner *scanner, text_span line);

// Reads the line's next run into `run`. Returns false if there is none. A word that is long enough
// to be a board is a separate run.
bool scan_run(run_scanner *scanner, cell_run *run);

#endif
