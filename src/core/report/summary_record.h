// The summary of a collection as one JSON object, for a user interface.
#ifndef NINE_REPORT_SUMMARY_RECORD_H
#define NINE_REPORT_SUMMARY_RECORD_H

#include "core/report/collection.h"

#include <stdio.h>

// Writes the counts, "not_checked" (one line, or null), "unchecked" (a sentence for each reason),
// "correction_errors", "labels" and "sheets". `correction_errors` has an item for each unapplied
// correction. Returns false if out of memory.
[[nodiscard]] bool write_summary_record(const grid_collection *collection,
                                        const error_info correction_errors[], FILE *stream);

#endif
