// Finds the grids of a page: evaluates the detector's candidates, and keeps the best of each grid.
#ifndef NINE_PIPELINE_GRID_SEARCH_H
#define NINE_PIPELINE_GRID_SEARCH_H

#include "core/pipeline/page_options.h"

// Fills the empty `page`, in no particular order. Fails as process_page() does.
[[nodiscard]] nine_error find_grids(const image_pyramid *pyramid, const page_options *options,
                                    page_result *page, error_info *error);

#endif
