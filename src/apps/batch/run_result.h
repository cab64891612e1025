// The data from which a run writes its outputs.
#ifndef NINE_APPS_BATCH_RUN_RESULT_H
#define NINE_APPS_BATCH_RUN_RESULT_H

#include "apps/batch/output_directory.h"
#include "apps/batch/plan.h"
#include "core/report/collection.h"

typedef struct {
    const char *output_directory;
    const batch_plan *plan;
    const page_list *pages;
    grid_collection collection;
} run_result;

static inline const batch_input *run_get_input(const run_result *run, const grid_record *record)
{
    return &run->plan->items[record->location.input];
}

// Returns the items of `run->collection.grids` that are on `page`.
static inline page_records run_find_page_records(const run_result *run, page_id page)
{
    return find_page_records(&run->collection.grids, (size_t)(page.input - run->plan->items),
                             page.number);
}

// Returns the name of the directory of annotated copies.
static inline const char *run_get_copy_directory(const run_result *run)
{
    return run->collection.grids.is_marking ? MARKED_DIRECTORY : SOLVED_DIRECTORY;
}

#endif
