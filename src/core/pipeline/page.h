// Detects, recognizes and infers all the grids of a page.
#ifndef NINE_PIPELINE_PAGE_H
#define NINE_PIPELINE_PAGE_H

#include "core/pipeline/page_options.h"

// Replaces the contents of `page` by the grids in `image`. Finding none is no error. Returns
// NINE_ERROR_LIMIT on cancellation or for more than MAX_GRIDS grids, NINE_ERROR_MEMORY, or an error
// of the classifier or the document. The caller frees `page` in any case.
[[nodiscard]] nine_error process_page(const image_buffer *image, const page_options *options,
                                      page_result *page, error_info *error);

#endif
