// Writes the solved or marked copy of each input, from the page cache and the findings.
#ifndef NINE_APPS_BATCH_ANNOTATED_COPIES_H
#define NINE_APPS_BATCH_ANNOTATED_COPIES_H

#include "apps/batch/run_result.h"

// Writes the copies in parallel. An input that cannot be annotated is reported to the listener and
// counted in `run->collection.summary.error_count`; only a write error or a stop request fails the
// call.
[[nodiscard]] nine_error write_annotated_copies(const batch_options *options, run_result *run,
                                                error_info *error);

#endif
