// Reads several 9 x 9 grids that are printed side by side.
#ifndef NINE_FORMATS_TEXT_SIDE_BY_SIDE_H
#define NINE_FORMATS_TEXT_SIDE_BY_SIDE_H

#include "core/formats/text/row_queue.h"

constexpr int MAX_SIDE_BY_SIDE_ROWS = 10; // a header and nine rows

typedef struct {
    int grid_count;
    int grid_width; // the columns of each grid, including its labels and spacers
    int row_count;  // including any header
    int first_row;  // 1 if there is a header, and otherwise 0
    uint64_t line_numbers[MAX_SIDE_BY_SIDE_ROWS];
    cell_run rows[MAX_SIDE_BY_SIDE_ROWS]; // each spans all the grids
} side_by_side_grids;

// Reads the grids that start on `line`, the current line of `lines`. Returns NINE_ERROR_FORMAT if
// their rows differ in length, and NINE_END if there are none; `line` is then updated, since its
// text may have moved.
[[nodiscard]] nine_error read_side_by_side_grids(line_reader *lines, text_span *line,
                                                 side_by_side_grids *grids, error_info *error);

// Appends the rows of grid `index`, counted from 0 at the left, to `queue` and closes it.
void enqueue_side_by_side_grid(const side_by_side_grids *grids, int index, row_queue *queue);

#endif
