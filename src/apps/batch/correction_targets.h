// Applies the corrections of a run to its grid index.
#ifndef NINE_APPS_BATCH_CORRECTION_TARGETS_H
#define NINE_APPS_BATCH_CORRECTION_TARGETS_H

#include "apps/batch/corrections_file.h"
#include "apps/batch/run_result.h"

// Updates `run->collection.grids`. Reports each line that cannot be applied to the listener, and
// returns their count. Lines for pages outside the run's shard or page range are skipped.
size_t apply_batch_corrections(const batch_options *options, const batch_corrections *corrections,
                               run_result *run);

#endif
