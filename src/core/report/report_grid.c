// Writes the parts of the report that show one grid: its board, location and link.
#include "core/report/figure.h"
#include "core/report/html.h"
#include "core/report/report_writer.h"

#include <inttypes.h>

void report_write_text(report_writer *writer, const char *text)
{
    writer->is_out_of_memory |= !html_write_text(writer->stream, text);
}

void report_write_truncation_note(const report_writer *writer, size_t count, size_t shown_count,
                                  const char *heading, const char *file)
{
    if (count <= shown_count)
        return;
    fprintf(writer->stream, "<p class=\"note\">%s: only the first %zu of %zu are shown here. ",
            heading, shown_count, count);
    if (writer->collection->has_sibling_files)
        fprintf(writer->stream, "<a href=\"%s\">%s</a> has all.", file, file);
    fputs("</p>\n", writer->stream);
}

static void write_cell(report_writer *writer, const puzzle_state *state, int cell, bool is_marked)
{
    int digit = state->givens.digit[cell] ? state->givens.digit[cell] : state->entries.digit[cell];
    const char *symbol = digit && state->constraints->spec.symbols.count
                             ? get_symbol_text(state->constraints, digit)
                             : "";
    const char *css_class = has_cell(state->uncertain, cell) ? " doubt" : is_marked ? " fault" : "";
    bool is_styled = *css_class || *symbol || state->entries.digit[cell];
    if (is_styled)
        fprintf(writer->stream, "<span class=\"%s%s\">",
                state->entries.digit[cell] ? "entry" : "clue", css_class);
    if (*symbol)
        report_write_text(writer, symbol);
    else
        fputc(digit ? digit_to_character(digit) : ' ', writer->stream);
    if (is_styled)
        fputs("</span>", writer->stream);
}

void report_write_board(report_writer *writer, const puzzle_state *state, cell_set marked_cells)
{
    if (!state->constraints->is_classic) {
        writer->is_out_of_memory |= !write_svg_figure(writer->stream, &state, 1, marked_cells);
        return;
    }
    fputs("<pre class=\"board\">", writer->stream);
    for (int cell = 0; cell < state->constraints->cell_count; cell++) {
        if (cell % state->constraints->size == 0)
            fputc('\n', writer->stream);
        write_cell(writer, state, cell, has_cell(marked_cells, cell));
    }
    fputs("</pre>", writer->stream);
}

void report_write_puzzle(report_writer *writer, const grid_record *record, bool shows_solution)
{
    puzzle_state states[MAX_PARTS];
    const puzzle_state *parts[MAX_PARTS];
    const int part_count = grid_record_count_parts(record);
    for (int part = 0; part < part_count; part++) {
        const puzzle_state *state = &record[part].state;
        states[part] = shows_solution ? (puzzle_state){.constraints = state->constraints,
                                                       .givens = state->solution}
                                      : *state;
        parts[part] = &states[part];
    }
    if (part_count == 1)
        report_write_board(writer, states, (cell_set){});
    else
        writer->is_out_of_memory |=
            !write_svg_figure(writer->stream, parts, part_count, (cell_set){});
}

static bool is_grid(const grid_record *record)
{
    return record->role != ROLE_ERROR && record->role != ROLE_PAGE;
}

void report_write_location(const report_writer *writer, const grid_record *record)
{
    if (collection_get_input(writer->collection, record)->is_book)
        fprintf(writer->stream, "page %d%s", record->location.page, is_grid(record) ? ", " : "");
    if (is_grid(record))
        fprintf(writer->stream, "grid %" PRId64, record->location.grid);
}

bool report_begin_link(const report_writer *writer, const grid_record *record)
{
    const collection_input *input = collection_get_input(writer->collection, record);
    if (!input->copy_name || !(input->is_book || is_grid(record)))
        return false;
    fprintf(writer->stream, "<a href=\"%s/",
            writer->collection->grids.is_marking ? MARKED_DIRECTORY : SOLVED_DIRECTORY);
    html_write_path(writer->stream, input->copy_name);
    if (input->is_book)
        fprintf(writer->stream, "#page=%d", record->location.page);
    fputs("\">", writer->stream);
    return true;
}

void report_write_grid_heading(report_writer *writer, const grid_record *record)
{
    fputs("<b>", writer->stream);
    report_write_text(writer, get_text_or_empty(grid_record_get_caption(record)));
    fputs("</b> <small>", writer->stream);
    const bool has_link = report_begin_link(writer, record);
    report_write_text(writer, record->location.source);
    fputs(record->member ? ": " : "", writer->stream);
    report_write_text(writer, get_text_or_empty(record->member));
    fputs(is_grid(record) || collection_get_input(writer->collection, record)->is_book ? ", " : "",
          writer->stream);
    report_write_location(writer, record);
    fputs(has_link ? "</a></small>" : "</small>", writer->stream);
    if (record->is_corrected)
        fprintf(writer->stream, " <small><a href=\"#correct\"><em>%s</em></a></small>",
                record->is_ignored ? "ignored" : "corrected");
}

void report_write_figure(report_writer *writer, const grid_record *record, cell_set marked_cells)
{
    fputs("<figure><figcaption>", writer->stream);
    report_write_grid_heading(writer, record);
    fputs("</figcaption><div class=\"pair\">", writer->stream);
    if (record->appearance) {
        fputs("<img alt=\"The grid as printed\" src=\"", writer->stream);
        writer->crops.write_url(writer->crops.context, record, writer->stream);
        fputs("\">", writer->stream);
    }
    puzzle_state state = record->state;
    state.uncertain = grid_record_get_uncertain_cells(record);
    if (is_grid(record))
        report_write_board(writer, &state, marked_cells);
    fputs("</div><p class=\"note\">", writer->stream);
    if (has_any_cell(state.uncertain) || !has_any_cell(record->review.invalid_cells))
        report_write_text(writer, get_text_or_empty(record->message));
    fputs("</p></figure>\n", writer->stream);
}
