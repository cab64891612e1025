// Writes report.html: its outline, the summary, the skipped checks and the list of puzzles.
#include "core/report/report.h"

#include "core/formats/rule_names.h"
#include "core/proofread/messages.h"
#include "core/proofread/skipped_checks.h"
#include "core/report/report_writer.h"
#include "core/solver/techniques/technique_table.h"

#include <string.h>

static const unsigned char REPORT_STYLE[] = {
#embed "src/core/report/report.css" suffix(, 0)
};

constexpr int MAX_REPORTED_PUZZLES = 5000; // more would make browsers slow
constexpr int MAX_TITLE_NAMES = 3;

static const char *get_severity_class(unsigned finding_flags)
{
    return finding_flags & FAULT_FINDING_FLAGS   ? "fault"
           : finding_flags >> FINDING_UNSURE & 1 ? "doubt"
           : finding_flags                       ? "advice"
                                                 : "";
}

static void write_skipped_files(report_writer *writer)
{
    const grid_collection *collection = writer->collection;
    fprintf(writer->stream, "<li>Files skipped, as neither an image nor a puzzle: %zu<ul>",
            writer->collection->summary.skipped_file_count);
    for (size_t i = 0; i < collection->skipped_files.count && i < MAX_REPORTED_ITEMS; i++) {
        fputs("<li>", writer->stream);
        report_write_text(writer, collection->skipped_files.items[i]);
    }
    for (size_t i = 0; i < collection->inputs.count; i++)
        if (collection->inputs.items[i].skipped_file_count) {
            fprintf(writer->stream, "<li>%d within ",
                    collection->inputs.items[i].skipped_file_count);
            report_write_text(writer, collection->inputs.items[i].name);
        }
    fputs("</ul>\n", writer->stream);
}

static void write_skipped_checks(report_writer *writer)
{
    const grid_collection *collection = writer->collection;
    fputs("<h2 id=\"unchecked\">Not checked</h2>\n<ul>\n", writer->stream);
    message_buffer message;
    for (skipped_check type = 0; type < SKIPPED_CHECK_COUNT; type++)
        if (type != SKIPPED_FILES && format_skipped_check(&message, &collection->findings, type))
            fprintf(writer->stream, "<li>%s\n", message.text);
    if (*get_text_or_empty(collection->page_range)) {
        fputs("<li>Pages other than ", writer->stream);
        report_write_text(writer, collection->page_range);
    }
    if (collection->summary.skipped_file_count)
        write_skipped_files(writer);
    fputs(collection->grids.is_marking
              ? "<li>Repeats and printed answers: each sheet was marked alone.\n"
              : "",
          writer->stream);
    fputs("<li>The text of the pages, and any grid that was not found.\n</ul>\n", writer->stream);
}

// A grid whose cells changed is shown beside its print, since the correction may hide a misprint.
static void write_corrected_grid(report_writer *writer, const grid_record *record)
{
    if (!has_any_cell(record->review.corrected_cells)) {
        fputs("<p>", writer->stream);
        report_write_grid_heading(writer, record);
        fputs("</p>\n", writer->stream);
        return;
    }
    fputs(record->review.is_overruled
              ? "<article class=\"doubt\"><h3>A correction overrules a sure reading</h3><p>Compare "
                "the marked cells with the print. If they differ, the book still has the misprint: "
                "remove the correction.</p>"
              : "<article class=\"advice\"><h3>A doubtful reading was corrected</h3>",
          writer->stream);
    report_write_figure(writer, record, record->review.corrected_cells);
    fputs("</article>\n", writer->stream);
}

static void write_corrections(report_writer *writer)
{
    const grid_index *grids = &writer->collection->grids;
    fputs("<h2 id=\"correct\">Corrections</h2>\n<p>A correction says that a grid was misread, and "
          "what is really printed. It does not repair the book.",
          writer->stream);
    if (writer->collection->has_sibling_files)
        fputs(" Put a line such as <code>page 7, grid 2: r1c2=7 r4c9=.</code> or <code>pages 1-4: "
              "ignore</code> into <code>" CORRECTIONS_FILE
              "</code> beside this report, and run the "
              "same command again. No page is read twice.",
              writer->stream);
    fputs("</p>\n", writer->stream);
    size_t count = 0;
    for (size_t i = 0; i < grids->count; i++) {
        if (!grids->items[i].is_corrected || count++ >= MAX_REPORTED_ITEMS)
            continue;
        if (count == 1)
            fputs("<p>These were corrected, and so may differ from the print:</p>\n",
                  writer->stream);
        write_corrected_grid(writer, &grids->items[i]);
    }
    report_write_truncation_note(writer, count, MAX_REPORTED_ITEMS, "Corrected grids",
                                 CORRECTIONS_FILE);
}

static int count_givens(const grid_record *first)
{
    int given_count = 0;
    for (const grid_record *record = first; record < first + grid_record_count_parts(first);
         record++)
        given_count += count_cells(board_get_filled_cells(&record->state.givens) &
                                   ~get_secondary_cells(record->part_index));
    return given_count;
}

static void write_puzzle_figure(report_writer *writer, const grid_record *record)
{
    fprintf(writer->stream, "<figure class=\"%s\">", get_severity_class(record->finding_flags));
    report_write_puzzle(writer, record, false);
    fputs("<figcaption><b>", writer->stream);
    report_write_text(writer, get_text_or_empty(grid_record_get_caption(record)));
    fputs("</b><small title=\"", writer->stream);
    report_write_text(writer, record->location.source);
    fputs("\">", writer->stream);
    const bool has_link = report_begin_link(writer, record);
    report_write_text(writer,
                      get_file_name(record->member ? record->member : record->location.source));
    fputs(has_link ? "</a></small><small>" : "</small><small>", writer->stream);
    report_write_location(writer, record);
    fputs("</small><small>", writer->stream);
    if (!record->state.constraints->is_classic)
        fprintf(writer->stream, "%s, ",
                format_variant_name(record->state.constraints, (char[VARIANT_NAME_SIZE]){}));
    fprintf(writer->stream, "%d clues", count_givens(record));
    if (record->rating > 0)
        fprintf(writer->stream, ", %s (%.1f)", get_rating_name(record->rating), record->rating);
    fputs("</small>", writer->stream);
    if (record->digit_match && collection_get_input(writer->collection, record)->is_book &&
        record->digit_match->location.input == record->location.input)
        fprintf(writer->stream, "<small>answer on page %d</small>",
                record->digit_match->location.page);
    for (int type = 0; type < FINDING_TYPE_COUNT; type++)
        if (record->finding_flags >> type & 1)
            fprintf(writer->stream, "<small><em>%s</em></small>",
                    get_finding_heading((finding_type)type));
    if (record->is_corrected)
        fprintf(writer->stream, "<small><b>%s</b></small>",
                record->is_ignored ? "Ignored" : "Corrected");
    fputs("</figcaption></figure>\n", writer->stream);
}

static void write_all_puzzles(report_writer *writer)
{
    const grid_index *grids = &writer->collection->grids;
    fputs("<h2 id=\"puzzles\">All puzzles</h2>\n", writer->stream);
    report_write_truncation_note(writer, writer->collection->summary.puzzle_count,
                                 MAX_REPORTED_PUZZLES, "Puzzles", TABLE_FILE);
    fputs("<div class=\"puzzles\">\n", writer->stream);
    for (size_t i = 0, shown_count = 0; i < grids->count && shown_count < MAX_REPORTED_PUZZLES; i++)
        if (grids->items[i].role == ROLE_PUZZLE && grids->items[i].part_index == 0) {
            write_puzzle_figure(writer, &grids->items[i]);
            shown_count++;
        }
    fputs("</div>\n", writer->stream);
}

// Names the first few inputs.
static void write_title(report_writer *writer)
{
    const size_t count = writer->collection->inputs.count;
    fputs("Sudoku report", writer->stream);
    for (size_t i = 0; i < count && i < MAX_TITLE_NAMES; i++) {
        fputs(i ? ", " : ": ", writer->stream);
        report_write_text(writer, get_file_name(writer->collection->inputs.items[i].name));
    }
    if (count > MAX_TITLE_NAMES)
        fprintf(writer->stream, " and %zu more", count - MAX_TITLE_NAMES);
}

static void write_file_links(const report_writer *writer)
{
    fputs("<p class=\"note\">For spreadsheets: <a href=\"" TABLE_FILE "\">" TABLE_FILE
          "</a>. For Sudoku apps: <a href=\"" PUZZLES_FILE "\">" PUZZLES_FILE "</a>.</p>\n",
          writer->stream);
    if (writer->collection->grids.is_marking)
        fputs("<p>The marks of each sheet are in <a href=\"" MARKS_FILE "\">" MARKS_FILE
              "</a>.</p>\n",
              writer->stream);
}

static void write_summary(report_writer *writer)
{
    const collection_summary *summary = &writer->collection->summary;
    fputs("<h1 style=\"overflow-wrap:anywhere\">", writer->stream);
    write_title(writer);
    fputs("</h1>\n", writer->stream);
    if (summary->skipped_checks.length)
        fprintf(writer->stream, "<p><b>%s.</b> <a href=\"#unchecked\">Details</a></p>\n",
                summary->skipped_checks.text);
    if (writer->collection->has_sibling_files)
        write_file_links(writer);
    if (writer->collection->shard_count > 1)
        fprintf(writer->stream, "<p>This is only shard %d of %d.</p>\n", writer->collection->shard,
                writer->collection->shard_count);
    if (writer->collection->grids.is_marking) {
        report_write_verdict_counts(writer);
        return;
    }
    fprintf(writer->stream,
            "<ul class=\"figures\"><li><b>%zu</b>Files<li><b>%zu</b>Pages<li><b>%zu</b><a "
            "href=\"#puzzles\">Puzzles</a>"
            "<li><b>%zu</b>Solved<li><b>%zu</b>Printed answers</ul>\n<ul class=\"figures\">",
            summary->input_count, summary->page_count, summary->puzzle_count, summary->solved_count,
            summary->answer_count);
    if (summary->error_count)
        fprintf(writer->stream, "<li class=\"fault\"><b>%zu</b>Unreadable", summary->error_count);
    if (summary->corrected_count)
        fprintf(writer->stream, "<li class=\"advice\"><b>%zu</b><a href=\"#correct\">Corrected</a>",
                summary->corrected_count);
    for (int type = 0; type < FINDING_TYPE_COUNT; type++)
        if (summary->finding_counts[type])
            fprintf(writer->stream, "<li class=\"%s\"><b>%zu</b><a href=\"#%s\">%s</a>",
                    get_severity_class(1U << type), summary->finding_counts[type],
                    get_finding_name((finding_type)type), get_finding_heading((finding_type)type));
    fputs("</ul>\n", writer->stream);
}

bool write_report(const grid_collection *collection, crop_source crops, FILE *stream)
{
    report_writer writer = {collection, crops, stream, false};
    fprintf(stream,
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src "
            "data:; style-src 'unsafe-inline'\">\n"
            "<style>\n%s</style>\n<title>",
            (const char *)REPORT_STYLE);
    write_title(&writer);
    fputs("</title>\n<main>\n", stream);
    write_summary(&writer);
    if (collection->grids.is_marking)
        report_write_sheet_table(&writer);
    report_write_findings(&writer);
    report_write_label_table(&writer);
    write_skipped_checks(&writer);
    write_corrections(&writer);
    write_all_puzzles(&writer);
    fputs("</main>\n</html>\n", stream);
    return !writer.is_out_of_memory;
}
