// Processes books and directories into a directory of results. docs/books.md describes both.
//
//     list inputs -> probe them -> read pages -> load the index -> correct -> proofread -> write
//
// Each page that is read is cached in the output directory, and all later stages use only the
// cache. A fresh run, a resumed run and a merge of shards therefore give identical outputs.
#ifndef NINE_APPS_BATCH_BATCH_H
#define NINE_APPS_BATCH_BATCH_H

#include "apps/batch/batch_options.h"
#include "core/report/summary.h"

#include <stdio.h>

// Processes `count` operands, and fills `summary`. A bad input gives an error record, not a
// failure. Fails if the options or corrections are invalid or the output directory cannot be
// written, and returns NINE_END if `options->stop_flag` was set.
[[nodiscard]] nine_error batch_run(const batch_options *options, const batch_operand operands[],
                                   size_t count, collection_summary *summary, error_info *error);

// As batch_run(), but takes the pages from the output directories of `count` finished shards.
[[nodiscard]] nine_error batch_merge(const batch_options *options,
                                     const char *const shard_directories[], size_t count,
                                     collection_summary *summary, error_info *error);

// Copies RESULTS_FILE of the finished run in `directory` to `stream`.
[[nodiscard]] nine_error batch_print_records(const char *directory, FILE *stream,
                                             error_info *error);

#endif
