// Reads pages in parallel into the page cache.
#ifndef NINE_APPS_BATCH_PAGE_READER_H
#define NINE_APPS_BATCH_PAGE_READER_H

#include "apps/batch/plan.h"

// Reads each of `pages` unless the cache holds a valid result for it. A page that cannot be read is
// cached as an error record. Returns NINE_END if `options->stop_flag` was set.
[[nodiscard]] nine_error read_pages(const batch_options *options, const page_list *pages,
                                    error_info *error);

#endif
