// Recognizes a PDF page that has only text and paths, all in gray, as most pages of a digital book
// do. Poppler renders it a third faster in grayscale, and need not be asked for its images.
#ifndef NINE_HOST_PDF_GRAY_PAGE_H
#define NINE_HOST_PDF_GRAY_PAGE_H

#include "host/pdf/editor.h"

// Returns false if page `page_number`, counted from 1, may have colors, images or annotations, or
// if its content is corrupt or long. The glyphs of a Type 3 font are not inspected.
bool is_gray_vector_page(const pdf_editor *editor, int page_number);

#endif
