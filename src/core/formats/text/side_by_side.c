// Detects rows that span several grids, and splits them by grid.
#include "core/formats/text/side_by_side.h"

#include "core/formats/text/line_preview.h"
#include "core/formats/text/pencil_mark_row.h"
#include "core/formats/text/table_row.h"

#include <inttypes.h>

constexpr int MAX_GRID_COUNT = 7;
constexpr int MIN_ROW_COUNT = 5;   // fewer wide rows are not treated as grids
constexpr int TWO_GRID_WIDTH = 18; // in cells

// Parses all the cells of `line` into `row`, skipping short runs. Returns whether it also has
// prose.
static bool parse_wide_row(text_span line, cell_run *row)
{
    if ((parse_table_row(line, row) && !row->statistics.invalid_count) ||
        parse_pencil_mark_row(line, row))
        return false;
    run_scanner scanner = {};
    cell_run run;
    run_clear(row);
    for (scanner_start_line(&scanner, line); scan_run(&scanner, &run);) {
        if (run.count < MIN_ROW_CELLS)
            continue;
        row->word_count += run.word_count;
        row->is_in_list |= run.is_in_list;
        for (int i = 0; i < run.count; i++)
            run_append_cell(row, &run.cells[i < NINE_CELLS ? i : 0]);
    }
    return scanner.prose_word_count > 0;
}

// Returns whether `row` is long enough for several grids, even if it lacks a cell.
static bool is_wide_row(const cell_run *row)
{
    return row->count > MAX_ROW_CELLS && row->count < 9 * (MAX_GRID_COUNT + 1) &&
           row->word_count != 1;
}

static bool is_divider_or_empty(const cell_run *row)
{
    return count_givens(&row->statistics) == 0 &&
           (row->count < TWO_GRID_WIDTH || has_divider_blanks(&row->statistics));
}

// Returns whether `row` numbers the columns: at least 3 in 4 cells are one more than the previous.
static bool is_wide_header(const cell_run *row)
{
    int increment_count = 0;
    for (int i = 1; i < row->count; i++)
        increment_count +=
            is_written_cell(&row->cells[i]) && row->cells[i].code == row->cells[i - 1].code + 1;
    return 4 * increment_count >= 3 * row->count;
}

// Returns the number of columns from the first written cell to the last. This excludes the empty
// margins around a single grid in a spreadsheet.
static int compute_written_width(const side_by_side_grids *grids)
{
    int first_column = NINE_CELLS, last_column = 0;
    for (const cell_run *row = grids->rows; row < grids->rows + grids->row_count; row++)
        for (int i = 0; i < row->count; i++)
            if (is_written_cell(&row->cells[i])) {
                first_column = i < first_column ? i : first_column;
                last_column = i > last_column ? i : last_column;
            }
    return last_column + 1 - first_column;
}

// Nine lines of 27 cells are either three grids side by side, or three grids of three lines each
// (`as_bands`). Counts the duplicate digits in the columns, of which the wrong layout has more.
static int count_column_duplicates(const side_by_side_grids *grids, bool as_bands)
{
    int duplicate_count = 0;
    digit_set column_digits[3][9] = {};
    for (int row = 0; row < grids->row_count; row++)
        for (int i = 0; i < 27; i++) {
            const text_cell *cell = &grids->rows[row].cells[i];
            const digit_set digit =
                cell->type == CELL_DIGIT ? digit_to_set((int)cell->code - '0') : 0;
            digit_set *column = &column_digits[as_bands ? row / 3 % 3 : i / 9][i % 9];
            duplicate_count += (*column & digit) != 0;
            *column |= digit;
        }
    return duplicate_count;
}

static bool is_side_by_side(const side_by_side_grids *grids)
{
    const cell_run *first = grids->rows;
    if (grids->row_count < MIN_ROW_COUNT || compute_written_width(grids) <= MAX_ROW_CELLS - 2)
        return false;
    if (first->count != 27 || grids->row_count % 3 != 0)
        return true;
    return count_column_duplicates(grids, false) < count_column_duplicates(grids, true);
}

nine_error read_side_by_side_grids(line_reader *lines, text_span *line, side_by_side_grids *grids,
                                   error_info *error)
{
    line_preview preview;
    parse_wide_row(strip_markup(*line, preview.buffer), grids->rows);
    if (!is_wide_row(grids->rows) || is_divider_or_empty(grids->rows) || grids->rows->is_in_list)
        return NINE_END;
    grids->row_count = 0;
    nine_error error_code = preview_start(&preview, lines, line, error);
    int last_line = 0, expected_row_count = 9;
    for (text_span next_line; !error_code && grids->row_count < expected_row_count &&
                              preview_next_line(&preview, &next_line);) {
        cell_run *row = &grids->rows[grids->row_count];
        const bool has_prose = parse_wide_row(next_line, row);
        if (!has_prose && is_divider_or_empty(row)) {
            // A divider after an empty first row marks that row as the header of a Markdown table.
            if (grids->row_count == 1 && row->count &&
                !count_written_cells(&grids->rows->statistics))
                expected_row_count = MAX_SIDE_BY_SIDE_ROWS;
            continue;
        }
        if (!is_wide_row(row))
            break;
        expected_row_count += grids->row_count == 0 && is_wide_header(row);
        grids->line_numbers[grids->row_count++] =
            lines->line_number + (uint64_t)preview.line_count - 1;
        last_line = preview.line_count;
    }
    if (error_code || !is_side_by_side(grids))
        return error_code ? error_code : NINE_END;
    if ((error_code = consume_previewed_lines(lines, line, last_line, error)))
        return error_code;
    const int cell_count = grids->rows[grids->row_count - 1].count;
    for (int row = expected_row_count - 9; row < grids->row_count; row++)
        if (grids->rows[row].count != cell_count)
            return set_error(error, NINE_ERROR_FORMAT,
                             "line %" PRIu64 ": grids side by side must have rows of equal length, "
                             "but this row has %d cells and the last row has %d",
                             grids->line_numbers[row], grids->rows[row].count, cell_count);
    grids->first_row = expected_row_count - 9;
    grids->grid_count = cell_count < TWO_GRID_WIDTH ? 2 : cell_count / 9;
    grids->grid_width = (cell_count + grids->grid_count - 1) / grids->grid_count;
    return NINE_OK;
}

void enqueue_side_by_side_grid(const side_by_side_grids *grids, int index, row_queue *queue)
{
    for (int row = grids->first_row; row < grids->row_count; row++) {
        const cell_run *wide_row = &grids->rows[row];
        cell_run grid_row;
        run_clear(&grid_row);
        for (int i = index * grids->grid_width;
             i < (index + 1) * grids->grid_width && i < wide_row->count; i++)
            run_append_cell(&grid_row, &wide_row->cells[i]);
        row_queue_add_row(queue, &grid_row, grids->line_numbers[row]);
    }
    row_queue_close(queue);
}
