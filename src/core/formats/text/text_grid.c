// Selects the columns of a grid among labels, margins and spacers.
#include "core/formats/text/text_grid.h"

#include <inttypes.h>

constexpr unsigned FIRST_NINE_COLUMNS = 0x1FF;

// Returns whether there are at least nine `cells` and they are consecutive, such as 1 to 9, A to I,
// or A to J without I.
static bool is_consecutive(const text_cell *const cells[], int count)
{
    for (int i = 1; i < count; i++) {
        uint32_t step = cells[i]->code - cells[i - 1]->code;
        if (step != 1 && !(step == 2 && (cells[i]->code | ' ') == 'j'))
            return false;
    }
    return count >= 9;
}

static int count_stored_cells(const text_row *row)
{
    return row->count < MAX_ROW_CELLS ? row->count : MAX_ROW_CELLS;
}

bool is_column_header(const text_row *row)
{
    const text_cell *written[MAX_ROW_CELLS];
    int count = 0;
    for (int i = 0; i < count_stored_cells(row); i++)
        if (is_written_cell(&row->cells[i]))
            written[count++] = &row->cells[i];
    return is_consecutive(written, count);
}

bool is_label_column(const text_row rows[9], int column)
{
    const text_cell *labels[9];
    for (int i = 0; i < 9; i++) {
        if (column >= count_stored_cells(&rows[i]) || rows[i].count < 10 ||
            !is_written_cell(&rows[i].cells[column]))
            return false;
        labels[i] = &rows[i].cells[column];
    }
    return is_consecutive(labels, 9);
}

// Returns a mask with a bit for each column of `row` that has a written cell.
static unsigned get_written_columns(const text_row *row)
{
    unsigned columns = 0;
    for (int i = 0; i < count_stored_cells(row); i++)
        columns |= (unsigned)is_written_cell(&row->cells[i]) << i;
    return columns;
}

static int find_most_common_width(const text_row rows[9])
{
    int width = 9, max_count = 0;
    for (int i = 0; i < 9; i++) {
        int count = 0;
        for (int j = 0; j < 9; j++)
            count += rows[j].count == rows[i].count;
        if (count > max_count) {
            max_count = count;
            width = rows[i].count;
        }
    }
    return width;
}

// Returns whether an editor has stripped trailing empty fields: some rows have empty fields, but
// none ends with one.
static bool are_rows_trimmed(const text_row rows[9])
{
    bool has_empty_field = false;
    for (const text_row *row = rows; row < rows + 9; row++) {
        if (row->count > 9 || row->statistics.blank_count ||
            row->cells[row->count - 1].type == CELL_ABSENT)
            return false;
        has_empty_field |= count_givens(&row->statistics) < row->count;
    }
    return has_empty_field;
}

// Sets `*columns` to a mask of the grid's nine columns, excluding labels, margins and spacers.
static nine_error find_columns(const text_row rows[9], unsigned *columns, error_info *error)
{
    *columns = FIRST_NINE_COLUMNS;
    if (are_rows_trimmed(rows))
        return NINE_OK;
    int width = find_most_common_width(rows);
    unsigned used_columns = 0;
    for (const text_row *row = rows; row < rows + 9; row++) {
        if (row->count != width && get_written_columns(row) != FIRST_NINE_COLUMNS)
            return set_error(error, NINE_ERROR_FORMAT,
                             "line %" PRIu64 ": this row has %d cells instead of %d",
                             row->line_number, row->count, width > 9 ? width : 9);
        used_columns |= get_written_columns(row);
    }
    bool has_labels = is_label_column(rows, 0);
    used_columns &= ~(unsigned)has_labels;
    if (__builtin_popcount(used_columns) > 9 && is_label_column(rows, width - 1))
        used_columns &= ~(1U << (width - 1));

    if (__builtin_popcount(used_columns) == 9)
        *columns = used_columns;
    else if (width - has_labels == 9 ||
             (width > 9 && used_columns <= FIRST_NINE_COLUMNS && (used_columns & 1)))
        *columns = FIRST_NINE_COLUMNS << has_labels;
    else
        return set_error(error, NINE_ERROR_FORMAT,
                         "line %" PRIu64 ": the rows of this grid have %d cells instead of 9",
                         rows->line_number, width);
    return NINE_OK;
}

nine_error extract_grid(const text_row rows[9], text_grid *grid, error_info *error)
{
    unsigned columns;
    nine_error error_code = find_columns(rows, &columns, error);
    if (error_code)
        return error_code;
    text_cell *cell = grid->cells;
    for (int row = 0; row < 9; row++) {
        grid->line_numbers[row] = rows[row].line_number;
        for (unsigned remaining = columns; remaining; remaining &= remaining - 1) {
            int column = __builtin_ctz(remaining);
            *cell++ = column < rows[row].count ? rows[row].cells[column] : (text_cell){};
        }
    }
    return NINE_OK;
}
