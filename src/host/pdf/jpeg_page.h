// A fast path for a PDF page that consists of one grayscale JPEG, as most pages of a scanned book
// do. Decoding the JPEG takes a tenth of the time that Poppler needs to render the page. Without
// this path, Poppler's programs would take a fifth of the time spent on such a book.
#ifndef NINE_HOST_PDF_JPEG_PAGE_H
#define NINE_HOST_PDF_JPEG_PAGE_H

#include "host/image/loaded_page.h"
#include "host/pdf/editor.h"

// Loads page `page_number`, counted from 1, at `scale` points per pixel, and sets
// `page->has_higher_resolution` if the JPEG has more pixels. Returns false, with `page` unchanged,
// if the page has any other content, is corrupt, or would exceed `max_side` pixels on a side.
// Inherited attributes must have been pushed to the pages.
bool load_jpeg_page(const pdf_editor *editor, int page_number, float scale, int max_side,
                    loaded_page *page);

#endif
