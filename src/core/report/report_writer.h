// What the files that write the report share. Each function appends HTML to `writer->stream`.
#ifndef NINE_REPORT_REPORT_WRITER_H
#define NINE_REPORT_REPORT_WRITER_H

#include "core/report/collection.h"
#include "core/report/crop_source.h"
#include "core/report/output_names.h"

constexpr int MAX_REPORTED_ITEMS = 200; // in one list; more would make browsers slow

typedef struct {
    const grid_collection *collection;
    crop_source crops;
    FILE *stream;
    bool is_out_of_memory;
} report_writer;

// Writes `text` escaped.
void report_write_text(report_writer *writer, const char *text);

// If `count` exceeds `shown_count`, writes a note that links to `file` for the full list.
void report_write_truncation_note(const report_writer *writer, size_t count, size_t shown_count,
                                  const char *heading, const char *file);

// Writes one board, with `marked_cells` and the uncertain cells highlighted.
void report_write_board(report_writer *writer, const puzzle_state *state, cell_set marked_cells);

// Writes the puzzle of `record`, or its solution, with all its parts.
void report_write_puzzle(report_writer *writer, const grid_record *record, bool shows_solution);

// Writes such as "page 3, grid 2".
void report_write_location(const report_writer *writer, const grid_record *record);

// Opens a link to the page of `record` in its annotated copy. Returns false if there is no copy.
bool report_begin_link(const report_writer *writer, const grid_record *record);

// Writes the caption of `record`, and its source and location as a link.
void report_write_grid_heading(report_writer *writer, const grid_record *record);

// Writes `record` as printed and as read, with its heading, and with `marked_cells` highlighted.
void report_write_figure(report_writer *writer, const grid_record *record, cell_set marked_cells);

// Writes the table of ratings by label, if there are labels.
void report_write_label_table(report_writer *writer);

// Writes the section with the errors and findings.
void report_write_findings(report_writer *writer);

// These write the totals and the table of --check.
void report_write_verdict_counts(const report_writer *writer);
void report_write_sheet_table(report_writer *writer);

#endif
