// Builds the collection of a run from its plan and its page cache.
#ifndef NINE_APPS_BATCH_COLLECTION_LOADER_H
#define NINE_APPS_BATCH_COLLECTION_LOADER_H

#include "apps/batch/run_result.h"

// Fills `run->collection` with the inputs of `run->plan`, whose strings it borrows, and with the
// grids and errors of `run->pages`. Free it even after a failure.
[[nodiscard]] nine_error load_collection(run_result *run, error_info *error);

#endif
