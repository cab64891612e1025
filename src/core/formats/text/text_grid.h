// Extracts the cells of a grid from nine rows that may also have labels, margins and spacer
// columns.
#ifndef NINE_FORMATS_TEXT_TEXT_GRID_H
#define NINE_FORMATS_TEXT_TEXT_GRID_H

#include "core/formats/text/cell_run.h"

typedef struct {
    uint64_t line_number;
    int gap_before; // the weight of the separator before this row; see row_queue.h
    int count;      // of cells; only the first MAX_ROW_CELLS are stored
    cell_statistics statistics;
    text_cell cells[MAX_ROW_CELLS];
} text_row;

// The cells of a 9 x 9 puzzle as written.
typedef struct {
    text_cell cells[NINE_CELLS];
    uint64_t line_numbers[9]; // of each row
} text_grid;

// Returns whether the written cells of `row` are consecutive column labels, such as 1 to 9 or A to
// I.
bool is_column_header(const text_row *row);

// Returns whether `column` of `rows` holds consecutive row labels, in addition to nine other cells.
bool is_label_column(const text_row rows[9], int column);

// Copies the nine columns of the grid in `rows` to `grid`. Returns NINE_ERROR_FORMAT if the rows
// differ in length, or do not have nine such columns.
[[nodiscard]] nine_error extract_grid(const text_row rows[9], text_grid *grid, error_info *error);

#endif
