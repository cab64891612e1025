// Repeats the marks above a page's annotations. Viewers draw annotations above the page content, so
// an opaque one would cover the marks.
#ifndef NINE_HOST_PDF_OVERLAY_H
#define NINE_HOST_PDF_OVERLAY_H

#include "host/image/encode.h"
#include "host/pdf/editor.h"

// If `page` has visible annotations, adds a topmost one that repeats `marks` (a deflated content
// stream in display space) inside their rectangles. The existing annotations are not modified.
[[nodiscard]] nine_error add_marks_overlay(const pdf_editor *editor, qpdf_oh page,
                                           const byte_buffer *marks, error_info *error);

#endif
