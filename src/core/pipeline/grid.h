// The driver loop for one mesh: infer, fetch the requested evidence, and repeat.
#ifndef NINE_PIPELINE_GRID_H
#define NINE_PIPELINE_GRID_H

#include "core/formats/overrides.h"
#include "core/pipeline/recognizer.h"
#include "core/solver/search_memo.h"

// A grid on a page. `result` is always the output of inference for the other two fields.
// Too large for the stack.
typedef struct {
    grid_observation observation;
    grid_overrides overrides; // in a samurai, the first part has the fixes of all five
    grid_result result;
    bool is_blank; // none of its cells has any ink
} page_grid;

// Runs the loop on a `grid` that recognizer_start() has prepared, until inference requests nothing
// more or a budget is spent. `page_budget` is the number of rounds of reclassification that remain
// for the page, and is decreased. Fails if the classifier does, or on cancellation.
[[nodiscard]] nine_error process_grid(grid_recognizer *recognizer, search_memo *memo,
                                      page_grid *grid, int *page_budget, error_info *error);

#endif
