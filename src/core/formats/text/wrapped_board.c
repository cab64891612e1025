// Joins the fragments of a wrapped board.
#include "core/formats/text/wrapped_board.h"

#include "core/formats/text/line_preview.h"
#include "core/formats/text/row_queue.h"
#include "core/formats/text/table_row.h"

#include <string.h>

// Appends the digits and blanks of `line` to `cells`, and returns their number. Prose may precede
// the cells of the first line, and ends the cells of any other.
static int append_fragment(text_span line, cell_run *cells, bool *has_prose)
{
    const int initial_count = cells->count;
    text_tokenizer tokenizer = {.remaining = line};
    *has_prose = false;
    // Lists and tables delimit their cells, and are parsed elsewhere.
    cell_run fields;
    if (memchr(line.start, '[', (size_t)(line.end - line.start)) ||
        (parse_table_row(line, &fields) &&
         fields.count > count_written_cells(&fields.statistics) + 1))
        return 0;
    for (text_token word; read_token(&tokenizer, &word) != TOKEN_END;) {
        *has_prose |= word.statistics.symbol_count > 0;
        if (word.statistics.symbol_count > 0 && initial_count > 0)
            break;
        if (word.statistics.symbol_count > 0)
            run_clear(cells);
        // If the blanks are dashes, a final fragment "-1" is two cells, not a null word.
        if (cells->count == NINE_CELLS - 2 && cells->statistics.blank_code == '-' &&
            word.source.end - word.source.start == 2 && is_null_word(word.source)) {
            run_append_cell(cells, &(text_cell){CELL_BLANK, '-', ""});
            word.cells[0] = (text_cell){CELL_DIGIT, '1', ""};
        }
        for (int i = 0; i < word.length && !word.statistics.symbol_count; i++)
            run_append_cell(cells, &word.cells[i < NINE_CELLS ? i : 0]);
    }
    return cells->count - initial_count;
}

static bool is_row_sized(int count)
{
    return count >= MIN_ROW_CELLS && count <= MAX_ROW_CELLS;
}

// Reads lines with equal cell counts into `cells`, and sets `*width` to that count. The last line
// may be shorter, and so may the first if it follows prose. Returns the number of lines used.
static int read_fragments(line_preview *preview, cell_run *cells, int *width)
{
    int first_count = 0, last_line = 0;
    bool is_in_sentence = false, has_prose;
    *width = 0;
    run_clear(cells);
    for (text_span next_line;
         cells->count < NINE_CELLS && preview_next_line(preview, &next_line);) {
        const int count = append_fragment(next_line, cells, &has_prose);
        if (preview->line_count == 1) {
            first_count = count;
            is_in_sentence = has_prose && count > MAX_ROW_CELLS;
            if (count == 0 || (has_prose && !is_in_sentence))
                return 0;
        }
        if (preview->line_count == 1 ||
            (preview->line_count == 2 && is_in_sentence && count > first_count))
            *width = count;
        if (next_line.start == next_line.end && *width < MIN_ROW_CELLS && cells->count % 9 == 0)
            continue; // an empty line between rows
        if (count == 0 || count > *width) {
            cells->count -= count;
            break;
        }
        last_line = preview->line_count;
        if (has_prose && cells->count == NINE_CELLS + 1 && text_contains(next_line, ". "))
            cells->count--; // the period that ends the sentence
        if (count < *width || (has_prose && preview->line_count > 1))
            break;
    }
    return last_line;
}

nine_error read_wrapped_board(line_reader *lines, text_span *line, cell_run *cells,
                              error_info *error)
{
    line_preview preview;
    bool has_prose;
    run_clear(cells);
    const int first_count = append_fragment(strip_markup(*line, preview.buffer), cells, &has_prose);
    if (first_count == 0 || first_count >= NINE_CELLS || is_row_sized(first_count) ||
        (has_prose && first_count < MIN_ROW_CELLS))
        return NINE_END;
    nine_error error_code = preview_start(&preview, lines, line, error);
    if (error_code)
        return error_code;
    const uint64_t first_line_number = lines->line_number;
    int width, last_line = read_fragments(&preview, cells, &width);
    if (last_line < 2 || cells->statistics.has_mixed_blanks ||
        count_givens(&cells->statistics) == 0)
        return NINE_END;
    int count = cells->count;
    if (count == NINE_CELLS && (width == 1 || width == 3)) {
        // Count any further lines of this width. Only their number reveals an extra line, which
        // would shift every later cell.
        cell_run extra_cells;
        int extra_width;
        const int extra_line_count = read_fragments(&(line_preview){.remaining = preview.remaining},
                                                    &extra_cells, &extra_width);
        if (extra_line_count && extra_width == width && extra_cells.count < NINE_CELLS) {
            count += extra_cells.count;
            last_line += extra_line_count;
        }
    }
    if (count != NINE_CELLS && (width > MAX_ROW_CELLS || 2 * count < NINE_CELLS))
        return NINE_END;
    error_code = consume_previewed_lines(lines, line, last_line, error);
    return error_code || count == NINE_CELLS
               ? error_code
               : set_cell_count_error(first_line_number, count, error);
}
