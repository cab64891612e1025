// Parses delimiter-separated and fixed-width rows.
#include "core/formats/text/table_row.h"

#include <string.h>

// Reads one field of a table into `cell`, and sets `*is_label` if it is a row label. Returns
// whether more fields follow.
static bool read_field(text_tokenizer *tokenizer, uint32_t delimiter, text_cell *cell,
                       bool *is_label)
{
    text_token token;
    cell->type = CELL_ABSENT;
    *is_label = false;
    while (read_token(tokenizer, &token) != TOKEN_END) {
        if (token.type == TOKEN_DELIMITER && token.code == delimiter)
            return true;
        if (token.type == TOKEN_SPACE || token.code == '\t')
            continue;
        if (cell->type == CELL_ABSENT && token.length == 1) {
            *cell = token.cells[0];
        } else {
            *is_label |= cell->type == CELL_ABSENT && is_row_label(&token);
            cell->type = CELL_INVALID;
        }
    }
    return false;
}

// Parses `line` with one cell in each field. If `is_framed`, it also has a `delimiter` at each end.
// One invalid field among cells is accepted as a typo or a remark; one on its own is a title.
static bool parse_delimited_row(text_span line, char delimiter, bool is_framed, cell_run *row)
{
    if (!is_framed && !memchr(line.start, delimiter, (size_t)(line.end - line.start)))
        return false;
    run_clear(row);
    text_tokenizer tokenizer = {.remaining = line};
    text_cell cell = ABSENT_CELL;
    for (bool is_first = true, has_more = true, is_label;
         has_more && row->statistics.invalid_count < 2; is_first = false) {
        has_more = read_field(&tokenizer, (uint32_t)delimiter, &cell, &is_label);
        bool is_outside_frame = is_framed && (is_first || !has_more) && cell.type == CELL_ABSENT;
        if (!is_outside_frame && !(is_first && is_label))
            run_append_cell(row, &cell);
    }
    if (row->statistics.invalid_count == 0)
        return row->count >= 9 || (!is_framed && count_written_cells(&row->statistics) > 0);
    int min_cell_count = row->cells[0].type == CELL_INVALID ? 2 : 1;
    return row->statistics.invalid_count == 1 && !row->statistics.blank_count && row->count >= 9 &&
           row->count <= MAX_ROW_CELLS && count_written_cells(&row->statistics) >= min_cell_count;
}

// Appends the three cells at fixed columns of the `width` characters between two bars: "|5 3|", "|
// 5   3 |" or "| 5     3 |". Returns false for any other layout.
static bool parse_box(const text_cell characters[], int width, cell_run *row)
{
    if (width != 3 && width != 7 && width != 9)
        return false;
    int first_index = width > 3, stride = (width - first_index) / 3 + (width == 9);
    for (int i = 0; i < width; i++) {
        if (i >= first_index && (i - first_index) % stride == 0)
            run_append_cell(row, &characters[i]);
        else if (characters[i].type != CELL_ABSENT)
            return false;
    }
    return true;
}

// Parses a row of boxes between bars, whose empty cells are spaces. Each grid has four bars.
static bool parse_fixed_width_row(text_span line, cell_run *row)
{
    run_clear(row);
    text_tokenizer tokenizer = {.remaining = line};
    text_token token;
    text_cell characters[9];
    int width = 0, bar_count = 0;
    while (read_token(&tokenizer, &token) != TOKEN_END) {
        bool is_inside_frame = bar_count % 4 != 0;
        if (token.type == TOKEN_DELIMITER && token.code == '|') {
            bar_count++;
            if (is_inside_frame && !parse_box(characters, width, row))
                return false;
            width = 0;
        } else if (token.type == TOKEN_WORD && is_inside_frame && width + token.length <= 9) {
            memcpy(characters + width, token.cells, (size_t)token.length * sizeof *characters);
            width += token.length;
        } else if ((token.type != TOKEN_SPACE && token.code != '\t') || width == 9) {
            return false;
        } else if (is_inside_frame) {
            characters[width++] = ABSENT_CELL;
        }
    }
    return row->count > 0 && row->count % 9 == 0 && row->statistics.blank_count == 0;
}

bool parse_table_row(text_span line, cell_run *row)
{
    if (memchr(line.start, '[', (size_t)(line.end - line.start)))
        return false;
    // Try grids side by side first, because their boxes would also parse as fields.
    const ptrdiff_t max_cell_count = (line.end - line.start) / 2;
    if (max_cell_count > 2 * 9L && parse_fixed_width_row(line, row) && row->count > 9 &&
        row->count < max_cell_count)
        return true;
    return parse_delimited_row(line, '\t', false, row) ||
           parse_delimited_row(line, ';', false, row) ||
           parse_delimited_row(line, ',', false, row) ||
           (parse_delimited_row(line, '|', false, row) && row->count == 9) ||
           parse_delimited_row(line, '|', true, row) || parse_fixed_width_row(line, row);
}
