// Finds the caption of each grid on a page, in the page's text layer or else by OCR.
#ifndef NINE_PAGE_TEXT_PAGE_CAPTIONS_H
#define NINE_PAGE_TEXT_PAGE_CAPTIONS_H

#include "core/page_text/margin.h"
#include "core/page_text/text_recognizer.h"

// Sets one item of `captions` for each grid of `page`; its text is empty if there is no caption.
// The grids are processed together, because a page has all its captions on the same side. Returns
// NINE_ERROR_MEMORY on failure.
[[nodiscard]] nine_error read_captions(const text_recognizer *recognizer, const caption_page *page,
                                       grid_caption captions[], error_info *error);

#endif
