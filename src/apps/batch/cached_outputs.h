// The outputs that need the page cache besides the collection. Write errors are left in `stream`.
#ifndef NINE_APPS_BATCH_CACHED_OUTPUTS_H
#define NINE_APPS_BATCH_CACHED_OUTPUTS_H

#include "apps/batch/run_result.h"

// Writes RESULTS_FILE: the cached records, updated for corrections and repaired captions.
[[nodiscard]] nine_error write_results(const run_result *run, FILE *stream, error_info *error);

// Writes REPORT_FILE, with the cached crops of its grids.
[[nodiscard]] nine_error write_report_with_crops(const run_result *run, FILE *stream,
                                                 error_info *error);

#endif
