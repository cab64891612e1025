// Finds a difficulty label in the heading of a page.
#ifndef NINE_PAGE_TEXT_PAGE_HEADING_H
#define NINE_PAGE_TEXT_PAGE_HEADING_H

#include "core/page_text/margin.h"
#include "core/page_text/text_recognizer.h"

// Gives the label in the heading of `page` to the `captions` that have none, unless one of them has
// another label. The heading lies above `bottom`, a row in the coordinates of the first grid.
// `recognizer` is nullptr to use only the text layer. Returns NINE_ERROR_MEMORY on failure.
[[nodiscard]] nine_error apply_page_heading(const text_recognizer *recognizer,
                                            const caption_page *page, float bottom,
                                            grid_caption captions[], error_info *error);

#endif
