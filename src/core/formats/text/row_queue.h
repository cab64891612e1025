// The fourth stage of text parsing: buffers rows until the boundaries between grids can be found.
#ifndef NINE_FORMATS_TEXT_ROW_QUEUE_H
#define NINE_FORMATS_TEXT_ROW_QUEUE_H

#include "core/formats/text/text_grid.h"

// The weights of the separators between two rows. They accumulate, and a grid ends at the largest.
constexpr int GAP_DIVIDER = 1;
constexpr int GAP_EMPTY_LINE = 2;
constexpr int GAP_END = 1000; // a title, or the end of the input

constexpr int LOOKAHEAD_ROW_COUNT = 28; // rows that are buffered before a grid is removed
constexpr int ROW_CAPACITY = LOOKAHEAD_ROW_COUNT + 10; // one more addition has at most 10 rows

// An empty queue has every field before `rows` zeroed.
typedef struct {
    int count;
    int gap;               // accumulated since the last row
    bool is_closed;        // a title or the end of the input follows the last row
    bool is_last_row_open; // row_queue_add_cells() has not yet filled the last row
    text_row rows[ROW_CAPACITY];
} row_queue;

// Appends `run` as one row.
void row_queue_add_row(row_queue *queue, const cell_run *run, uint64_t line_number);

// Appends up to 81 cells of `run` in rows of nine, first completing any open row.
void row_queue_add_cells(row_queue *queue, const cell_run *run, uint64_t line_number);

// Handles a closing bracket: ends the open row, unless its length is a multiple of three.
void row_queue_end_group(row_queue *queue);

// Adds the weight `gap` to the separator before the next row, unless the sum would reach GAP_END.
void row_queue_add_gap(row_queue *queue, int gap);

// Marks that no later row belongs to the same grid as the queued ones.
void row_queue_close(row_queue *queue);

// Returns whether the last rows form an incomplete grid.
bool row_queue_is_mid_grid(const row_queue *queue);

// Returns whether row_queue_pop_grid() must be called before more rows are added.
bool row_queue_is_ready(const row_queue *queue);

// Removes the first grid and stores it in `grid`, or returns NINE_ERROR_FORMAT if it is malformed.
// Returns NINE_END if only headers, dividers or spacer rows were removed.
[[nodiscard]] nine_error row_queue_pop_grid(row_queue *queue, text_grid *grid, error_info *error);

// Reports a board that has `cell_count` cells instead of 81. Returns NINE_ERROR_FORMAT.
[[nodiscard]] nine_error set_cell_count_error(uint64_t line_number, int cell_count,
                                              error_info *error);

#endif
