// Writes the parts of the report that --check adds: the verdict counts and the table of sheets.
#include "core/proofread/messages.h"
#include "core/report/report_writer.h"

static const char *get_verdict_class(sheet_verdict verdict)
{
    static const char *const classes[SHEET_VERDICT_COUNT] = {
        [SHEET_CORRECT] = "correct", [SHEET_MISTAKES] = "fault", [SHEET_UNFINISHED] = "advice",
        [SHEET_BLANK] = "advice",    [SHEET_NO_GRID] = "doubt",  [SHEET_UNREADABLE] = "fault"};
    return classes[verdict];
}

void report_write_verdict_counts(const report_writer *writer)
{
    const collection_summary *summary = &writer->collection->summary;
    fprintf(writer->stream, "<ul class=\"figures verdicts\"><li><b>%zu</b>Sheets",
            summary->sheet_count);
    for (sheet_verdict verdict = 0; verdict < SHEET_VERDICT_COUNT; verdict++) {
        const size_t count = summary->verdict_counts[verdict];
        if (count || verdict <= SHEET_MISTAKES)
            fprintf(writer->stream, "<li class=\"%s\"><b>%zu</b>%s",
                    count ? get_verdict_class(verdict) : "", count,
                    get_sheet_verdict_label(verdict));
    }
    fputs("</ul>\n", writer->stream);
}

static void write_sheet_row(report_writer *writer, const sheet_score *row)
{
    fprintf(writer->stream, "<tr class=\"%s\"><th scope=\"row\">", get_verdict_class(row->verdict));
    report_write_grid_heading(writer, row->grid);
    if (*row->message) {
        fputs("<p class=\"note\">", writer->stream);
        report_write_text(writer, row->message);
        fputs("</p>", writer->stream);
    }
    fprintf(writer->stream, "</th><td><b>%s</b>", get_sheet_verdict_label(row->verdict));
    if (row->grid->finding_flags >> FINDING_UNSURE & 1)
        fprintf(writer->stream, " <small><a href=\"#%s\">unsure reading</a></small>",
                get_finding_name(FINDING_UNSURE));
    if (row->has_score)
        fprintf(writer->stream, "</td><td><b>%d / %d</b>", row->correct_count,
                row->correct_count + row->wrong_count + row->empty_count + row->uncertain_count);
    else
        fputs("</td><td>No score", writer->stream);
    const int counts[] = {row->wrong_count, row->empty_count, row->uncertain_count};
    static const char *const labels[] = {"wrong", "empty", "doubtful"};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        if (counts[i])
            fprintf(writer->stream, " <small>%d %s</small>", counts[i], labels[i]);
    fputs("</td></tr>\n", writer->stream);
}

void report_write_sheet_table(report_writer *writer)
{
    const sheet_list *sheets = &writer->collection->sheets;
    fputs("<h2 id=\"sheets\">Sheets</h2>\n<p class=\"note\">The score is the number of correct "
          "entries, out of the cells to fill in.</p>\n<table class=\"sheets\">\n"
          "<thead><tr><th>Sheet</th><th>Verdict</th><th>Score</th></tr></thead>\n<tbody>\n",
          writer->stream);
    for (size_t i = 0; i < sheets->count; i++)
        write_sheet_row(writer, &sheets->items[i]);
    fputs("</tbody></table>\n", writer->stream);
}
