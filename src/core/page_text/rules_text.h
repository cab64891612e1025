// Reads the running text around a grid, which may state the rules of its puzzle.
#ifndef NINE_PAGE_TEXT_RULES_TEXT_H
#define NINE_PAGE_TEXT_RULES_TEXT_H

#include "core/page_text/margin.h"
#include "core/page_text/text_recognizer.h"

// Stores the words that are nearer to the grid at `grid_index` than to any other in `text`, which
// has `size` bytes, separated by white space. They come from the text layer, or if that has none,
// from OCR. Returns NINE_ERROR_MEMORY on failure.
[[nodiscard]] nine_error read_rules_text(const text_recognizer *recognizer,
                                         const caption_page *page, int grid_index, char *text,
                                         size_t size, error_info *error);

#endif
