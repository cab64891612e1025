// Writes the table of the report that compares the ratings of the printed difficulty labels.
#include "core/report/report_writer.h"
#include "core/solver/techniques/technique_table.h"

static void write_label_row(report_writer *writer, const label_group *label)
{
    const grid_record *puzzle = label->median_puzzle;
    fputs("<tr><th scope=\"row\">", writer->stream);
    report_write_text(writer, grid_record_get_label(puzzle));
    if (writer->collection->inputs.count > 1 &&
        collection_get_input(writer->collection, puzzle)->is_book) {
        fputs(" <small>", writer->stream);
        report_write_text(writer, puzzle->location.source);
        fputs("</small>", writer->stream);
    }
    fprintf(writer->stream,
            "</th><td>%zu puzzle%s</td><td><b>%.1f</b> (%s) <small>from %.1f to "
            "%.1f</small></td></tr>\n",
            label->count, label->count == 1 ? "" : "s", puzzle->rating,
            get_rating_name(puzzle->rating), label->min_rating, label->max_rating);
}

void report_write_label_table(report_writer *writer)
{
    const finding_list *findings = &writer->collection->findings;
    if (findings->labels.count == 0)
        return;
    fputs("<h2 id=\"labels\">Ratings by label</h2>\n<table class=\"sheets\">\n<thead><tr>"
          "<th>Printed label</th><th>Count</th><th>Median rating</th></tr></thead>\n<tbody>\n",
          writer->stream);
    for (size_t i = 0; i < findings->labels.count && i < MAX_REPORTED_ITEMS; i++)
        write_label_row(writer, &findings->labels.items[i]);
    fputs("</tbody></table>\n", writer->stream);
}
