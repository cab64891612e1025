// Buffers rows, and groups them into grids by the gaps between them.
#include "core/formats/text/row_queue.h"

#include <inttypes.h>
#include <string.h>

constexpr int MAX_GRID_ROWS = 13; // more rows are treated as two grids, not as one with extra rows

static text_row *start_row(row_queue *queue, uint64_t line_number)
{
    text_row *row = &queue->rows[queue->count++];
    memset(row, 0, offsetof(text_row, cells));
    row->line_number = line_number;
    row->gap_before = queue->gap;
    queue->gap = 0;
    return row;
}

static void row_append_cell(text_row *row, const text_cell *cell)
{
    if (row->count < MAX_ROW_CELLS)
        row->cells[row->count] = *cell;
    row->count++;
    statistics_add_cell(&row->statistics, cell);
}

void row_queue_add_row(row_queue *queue, const cell_run *run, uint64_t line_number)
{
    text_row *row = start_row(queue, line_number);
    for (int i = 0; i < run->count && i < NINE_CELLS; i++)
        row_append_cell(row, &run->cells[i]);
    queue->is_last_row_open = false;
}

void row_queue_add_cells(row_queue *queue, const cell_run *run, uint64_t line_number)
{
    for (int i = 0; i < run->count && i < NINE_CELLS; i++) {
        text_row *row = queue->is_last_row_open ? &queue->rows[queue->count - 1]
                                                : start_row(queue, line_number);
        row_append_cell(row, &run->cells[i]);
        queue->is_last_row_open = row->count < 9;
    }
}

void row_queue_end_group(row_queue *queue)
{
    if (queue->is_last_row_open && queue->rows[queue->count - 1].count % 3 != 0)
        queue->is_last_row_open = false;
}

void row_queue_add_gap(row_queue *queue, int gap)
{
    if (queue->gap + gap < GAP_END)
        queue->gap += gap;
}

void row_queue_close(row_queue *queue)
{
    queue->is_closed = queue->count > 0;
    queue->is_last_row_open = false;
}

static bool has_only_symbols(const text_row *row)
{
    return row->statistics.symbol_count > 0 &&
           row->statistics.digit_count + row->statistics.blank_count == 0;
}

bool row_queue_is_mid_grid(const row_queue *queue)
{
    // A single row of letters may be a title.
    if (queue->count == 0 || (queue->count == 1 && has_only_symbols(queue->rows)))
        return false;
    int row_count = 1; // since the last empty line
    while (row_count < queue->count &&
           queue->rows[queue->count - row_count].gap_before < GAP_EMPTY_LINE)
        row_count++;
    return row_count % 9 != 0 && queue->count % 9 != 0 && queue->gap < GAP_EMPTY_LINE;
}

bool row_queue_is_ready(const row_queue *queue)
{
    return queue->is_closed || queue->count >= LOOKAHEAD_ROW_COUNT;
}

static void remove_rows(row_queue *queue, int first, int count)
{
    queue->count -= count;
    memmove(&queue->rows[first], &queue->rows[first + count],
            (size_t)(queue->count - first) * sizeof(text_row));
    queue->is_closed &= queue->count > 0;
    queue->is_last_row_open &= first < queue->count;
}

static void replace_row_with_gap(row_queue *queue, int index, int gap)
{
    gap += queue->rows[index].gap_before;
    remove_rows(queue, index, 1);
    if (index < queue->count)
        queue->rows[index].gap_before += gap;
}

// Returns the weight of the separator before row `index`, which may be past the last row.
static int get_gap_before(const row_queue *queue, int index)
{
    if (index < queue->count)
        return queue->rows[index].gap_before;
    return index == queue->count && queue->is_closed ? GAP_END : 0;
}

static bool has_givens(const text_row *row)
{
    return count_givens(&row->statistics) > 0;
}

// Returns whether `row` is a divider. Nine dashes are an empty row instead if the rows with givens
// also use dashes as blanks.
static bool is_divider_row(const row_queue *queue, const text_row *row)
{
    if (has_givens(row) || !has_divider_blanks(&row->statistics))
        return false;
    bool has_any_givens = false;
    for (const text_row *other = queue->rows; other < queue->rows + queue->count; other++) {
        if (has_givens(other) && other->statistics.blank_code == row->statistics.blank_code)
            return false;
        has_any_givens |= has_givens(other);
    }
    return has_any_givens || queue->count < 9;
}

// Replaces dividers with gaps, and likewise rows of letters among rows of digits, which are titles
// or column headers.
static void remove_dividers_and_titles(row_queue *queue)
{
    int symbol_row_count = 0, digit_row_count = 0;
    for (int index = 0; index < queue->count; index++) {
        symbol_row_count += has_only_symbols(&queue->rows[index]);
        digit_row_count += queue->rows[index].statistics.digit_count >
                               queue->rows[index].statistics.symbol_count ||
                           queue->rows[index].statistics.digit_count > 1;
    }
    bool are_symbol_rows_titles = digit_row_count > symbol_row_count ||
                                  (symbol_row_count == queue->count && symbol_row_count < 5);
    for (int index = queue->count - 1; index >= 0; index--) {
        const text_row *row = &queue->rows[index];
        if (is_divider_row(queue, row))
            replace_row_with_gap(queue, index, GAP_DIVIDER);
        else if (are_symbol_rows_titles && has_only_symbols(row) &&
                 (digit_row_count == 0 || count_distinct_symbols(&row->statistics) > 2))
            replace_row_with_gap(queue, index, 2 * GAP_EMPTY_LINE);
    }
}

// Returns the number of rows in the first grid: nine, unless there is a larger gap nearby.
static int find_grid_end(const row_queue *queue)
{
    int end = 9;
    for (int distance = 1; distance < 9; distance++) {
        if (get_gap_before(queue, 9 - distance) > get_gap_before(queue, end))
            end = 9 - distance;
        if (9 + distance <= MAX_GRID_ROWS &&
            get_gap_before(queue, 9 + distance) > get_gap_before(queue, end))
            end = 9 + distance;
    }
    if (end == 9 || end == queue->count)
        return end;
    if (end % 3 == 0 && get_gap_before(queue, 9) > 0 &&
        get_gap_before(queue, 3) == get_gap_before(queue, 6))
        return 9; // the gaps between bands of three rows are larger than those between grids
    // If the next equally large gap is at a multiple of nine, this one is an accidental empty line
    // within grids that have no separators.
    int next_end = end + 1;
    while (next_end < queue->count && get_gap_before(queue, next_end) < get_gap_before(queue, end))
        next_end++;
    return next_end % 9 == 0 ? 9 : end;
}

// Returns whether row `index` exists and has no written cell.
static bool is_empty_row(const row_queue *queue, int index)
{
    return index < queue->count && !has_givens(&queue->rows[index]) &&
           !queue->rows[index].statistics.blank_count;
}

static int count_empty_rows(const row_queue *queue, int first_index)
{
    int index = first_index;
    while (is_empty_row(queue, index))
        index++;
    return index - first_index;
}

// An empty spreadsheet row is either a row without givens or a spacer. Removes those that must be
// spacers, and returns false if the first grid is still ambiguous.
static bool remove_spacer_rows(row_queue *queue)
{
    int end = find_grid_end(queue);
    if (end == 9 && get_gap_before(queue, end) > 0)
        return true;
    if (get_gap_before(queue, end) == 0)
        end = queue->count;
    int non_empty_count = 0, blank_count = 0;
    for (int index = 0; index < end; index++) {
        non_empty_count += !is_empty_row(queue, index);
        blank_count += queue->rows[index].statistics.blank_count;
    }
    if (non_empty_count == 9 || blank_count > 0) {
        for (int index = end - 1; index >= 0; index--)
            if (is_empty_row(queue, index))
                remove_rows(queue, index, 1);
        return true;
    }
    int leading_count = count_empty_rows(queue, 0);
    bool is_separated = leading_count + 9 >= end || is_empty_row(queue, leading_count + 9);
    if (!is_separated)
        return leading_count < 2; // adjacent grids, of which this one may start with an empty row
    remove_rows(queue, 0, leading_count);
    int trailing_count = count_empty_rows(queue, 9);
    if (trailing_count > 0 && leading_count + 9 + trailing_count >= end)
        remove_rows(queue, 9, trailing_count);
    return leading_count == 0 || !is_empty_row(queue, 8);
}

// Returns whether the first row is a header, and not part of the first grid.
static bool starts_with_header(const row_queue *queue)
{
    const text_row *first = queue->rows;
    int end = find_grid_end(queue);
    if (end == 10 && is_empty_row(queue, 0) && get_gap_before(queue, 1) > 0)
        return true; // the empty header of a Markdown table
    if (end == 10 && !has_givens(first) && has_divider_blanks(&first->statistics))
        return true; // the underline of a title
    if (!is_column_header(first))
        return end == 10 && first[0].count != first[1].count && first[1].count == first[9].count;
    return end == 10 || (end == 1 && queue->count > 1) ||
           (queue->count > 10 && is_label_column(first + 1, 0));
}

nine_error set_cell_count_error(uint64_t line_number, int cell_count, error_info *error)
{
    return set_error(error, NINE_ERROR_FORMAT,
                     "line %" PRIu64 ": %d cells instead of 81; write . or 0 for each empty cell",
                     line_number, cell_count);
}

nine_error row_queue_pop_grid(row_queue *queue, text_grid *grid, error_info *error)
{
    remove_dividers_and_titles(queue);
    if (queue->count > 0 && starts_with_header(queue))
        remove_rows(queue, 0, 1);
    if (queue->count == 0 || (!queue->is_closed && queue->count < LOOKAHEAD_ROW_COUNT - 1))
        return NINE_END;
    bool is_unambiguous = remove_spacer_rows(queue);
    if (queue->count == 0 || (!queue->is_closed && queue->count <= MAX_GRID_ROWS))
        return NINE_END;

    const text_row *first = queue->rows;
    int end = find_grid_end(queue);
    nine_error error_code;
    if (!is_unambiguous)
        error_code =
            set_error(error, NINE_ERROR_FORMAT,
                      "line %" PRIu64 ": cannot tell which empty rows belong to this grid; remove "
                      "the others, or write 0 in its empty cells",
                      first->line_number);
    else if (end == 1)
        error_code = set_cell_count_error(first->line_number, first->count, error);
    else if (end != 9)
        error_code =
            set_error(error, NINE_ERROR_FORMAT,
                      "line %" PRIu64 ": the grid that starts here has %d rows instead of 9",
                      first->line_number, end);
    else
        error_code = extract_grid(first, grid, error);
    remove_rows(queue, 0, end);
    return error_code;
}
