// Writes the section of the report that lists errors and findings.
#include "core/proofread/messages.h"
#include "core/report/report_writer.h"

#include <inttypes.h>
#include <string.h>

constexpr int MAX_GRIDS_PER_FINDING = 4;

// Shows the line that confirms the reading of `record`.
static void write_correction_example(report_writer *writer, const grid_record *record)
{
    fputs("<p class=\"note\">If it was read correctly, add <code>", writer->stream);
    if (writer->collection->inputs.count > 1) {
        report_write_text(writer, record->location.source);
        fputs(", ", writer->stream);
    }
    fprintf(writer->stream,
            "page %d, grid %" PRId64 ": ok</code> to the <a href=\"#correct\">corrections</a>.</p>",
            record->location.page, record->location.grid);
}

// Shows the puzzle's solution if the fix for `finding` is to print it.
static void write_solution(report_writer *writer, const book_finding *finding)
{
    const grid_record *puzzle = finding->grids[0];
    const bool is_replaced = finding->type == FINDING_WRONG_ANSWER &&
                             !has_any_cell(finding->grids[finding->count - 1]->wrong_cells);
    if (!grid_record_is_confidently_solved(puzzle) || puzzle->digit_match ||
        !(is_replaced || finding->type == FINDING_MISSING_ANSWER ||
          finding->type == FINDING_MISPLACED_ANSWER))
        return;
    fputs("<figure><figcaption><b>Its solution</b></figcaption><div class=\"pair\">",
          writer->stream);
    report_write_puzzle(writer, puzzle, true);
    fputs("</div></figure>\n", writer->stream);
}

static void write_finding(report_writer *writer, const book_finding *finding)
{
    const grid_record *first = finding->grids[0];
    message_buffer message;
    fprintf(writer->stream, "<article class=\"%s\"><h3>", get_finding_severity(finding->type));
    const bool has_link = report_begin_link(writer, first);
    const bool is_sheet = !first->numbering.number || writer->collection->grids.is_marking;
    if (is_sheet && (first->member || (writer->collection->inputs.count > 1 &&
                                       (first->caption || first->role == ROLE_PAGE)))) {
        report_write_text(writer,
                          get_file_name(first->member ? first->member : first->location.source));
        fputs(" &middot; ", writer->stream);
    }
    report_write_text(writer, format_grid_name(&message, first));
    fprintf(writer->stream, "%s: %s</h3><p>", has_link ? "</a>" : "",
            get_finding_heading(finding->type));
    report_write_text(writer, format_finding(&message, finding));
    fputs("</p><div class=\"grids\">\n", writer->stream);
    for (size_t i = 0; i < finding->count && i < MAX_GRIDS_PER_FINDING; i++)
        report_write_figure(writer, finding->grids[i],
                            finding_get_cells(finding, finding->grids[i]));
    write_solution(writer, finding);
    fputs("</div>", writer->stream);
    if (finding->count > MAX_GRIDS_PER_FINDING)
        fprintf(writer->stream, "<p class=\"note\">" FINDINGS_FILE " lists all %zu.</p>",
                finding->count);
    if (finding->type == FINDING_UNSURE)
        write_correction_example(writer, first);
    fputs("</article>\n", writer->stream);
}

// Returns the count of pages and puzzles that could not be read completely.
static size_t write_errors(report_writer *writer)
{
    const grid_index *grids = &writer->collection->grids;
    size_t count = 0;
    for (size_t i = 0; i < grids->count; i++) {
        const grid_record *record = &grids->items[i];
        if (!grid_record_has_error(record) || count++ >= MAX_REPORTED_ITEMS)
            continue;
        fputs(count == 1 ? "<article class=\"fault\"><h3>Unreadable or damaged</h3>\n<p>" : "<p>",
              writer->stream);
        report_write_grid_heading(writer, record);
        fputs("<br>", writer->stream);
        report_write_text(writer, get_text_or_empty(record->message));
        fputs("</p>\n", writer->stream);
    }
    report_write_truncation_note(writer, count, MAX_REPORTED_ITEMS, "Errors", TABLE_FILE);
    fputs(count ? "</article>\n" : "", writer->stream);
    return count;
}

// Explains the cell names, and reports what prevented checks: no grids, or unapplied corrections.
static void write_notices(const report_writer *writer)
{
    const collection_summary *summary = &writer->collection->summary;
    const bool has_command_line = writer->collection->has_sibling_files;
    if (writer->collection->findings.count > 0)
        fputs("<p class=\"note\">A cell is named by its row and column: r3c5 is in the third row "
              "from the top and the fifth column from the left. Each grid is shown as printed and "
              "as read.</p>\n",
              writer->stream);
    if (summary->grid_count == 0)
        fprintf(writer->stream,
                "<article class=\"doubt\"><h3>No grid was found</h3><p>So nothing was "
                "checked.%s</p></article>\n",
                has_command_line ? " <code>ninesight read</code> on one page gives advice." : "");
    if (summary->unapplied_correction_count)
        fprintf(writer->stream,
                "<article class=\"fault\"><h3>Corrections</h3><p>Lines that fit no grid, and were "
                "not applied: %zu.%s</p></article>\n",
                summary->unapplied_correction_count,
                has_command_line ? " Running <code>batch</code> names them." : "");
    if (summary->grid_count > 0 && summary->verdict_counts[SHEET_NO_GRID])
        fprintf(writer->stream,
                "<article class=\"doubt\"><h3>Sheets with no grid: %zu</h3><p>They were not "
                "marked. The <a href=\"#sheets\">table</a> names them.</p></article>\n",
                summary->verdict_counts[SHEET_NO_GRID]);
}

void report_write_findings(report_writer *writer)
{
    const finding_list *findings = &writer->collection->findings;
    const collection_summary *summary = &writer->collection->summary;
    fputs("<h2>Needs a look</h2>\n", writer->stream);
    write_notices(writer);
    if (write_errors(writer) == 0 && findings->count == 0 && summary->grid_count > 0 &&
        !summary->unapplied_correction_count && !summary->verdict_counts[SHEET_NO_GRID])
        fputs(summary->skipped_checks.length ? "<p>The checks that ran found nothing, but <a "
                                               "href=\"#unchecked\">others could not run</a>.</p>\n"
                                             : "<p>Nothing. Every check ran on every page.</p>\n",
              writer->stream);
    size_t first = 0;
    for (int type = 0; type < FINDING_TYPE_COUNT; type++) {
        const size_t count = summary->finding_counts[type];
        fprintf(writer->stream, "<section id=\"%s\">\n", get_finding_name((finding_type)type));
        for (size_t i = 0; i < count && i < MAX_REPORTED_ITEMS; i++)
            write_finding(writer, &findings->items[first + i]);
        report_write_truncation_note(writer, count, MAX_REPORTED_ITEMS,
                                     get_finding_heading((finding_type)type), FINDINGS_FILE);
        fputs("</section>\n", writer->stream);
        first += count;
    }
}
