// The counts that summarize a collection.
#ifndef NINE_REPORT_SUMMARY_H
#define NINE_REPORT_SUMMARY_H

#include "core/proofread/findings.h"
#include "core/proofread/message_buffer.h"
#include "core/report/sheets.h"

typedef struct {
    size_t input_count, page_count, grid_count, puzzle_count, solved_count, answer_count;
    size_t skipped_file_count; // unrelated files in directories and archives
    size_t error_count; // error records, unapplied corrections, and outputs that were not written
    size_t corrected_count, unapplied_correction_count;
    size_t finding_counts[FINDING_TYPE_COUNT];
    size_t sheet_count, verdict_counts[SHEET_VERDICT_COUNT]; // only if marking
    bool has_fault, has_uncertain_grid; // these ignore grids that are minor on their page
    message_buffer skipped_checks;      // of length 0 if every check ran on every page
} collection_summary;

// Adds to the fields of `summary`, except for the counts of inputs, pages and unapplied
// corrections.
void compute_summary(const grid_index *grids, const finding_list *findings,
                     const sheet_list *sheets, collection_summary *summary);

#endif
