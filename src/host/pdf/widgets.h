// Flattens form widgets. Viewers draw widgets above the page content and other annotations, so an
// opaque widget would cover the marks.
#ifndef NINE_HOST_PDF_WIDGETS_H
#define NINE_HOST_PDF_WIDGETS_H

#include "host/pdf/editor.h"

#include <stdio.h>

// Moves the opaque parts of the widgets of `page` into `content`, which goes below the marks. An
// empty field becomes transparent and stays editable. A filled field is flattened, or becomes
// transparent and read-only if the viewer has to generate its appearance.
void flatten_widgets(const pdf_editor *editor, qpdf_oh page, FILE *content);

#endif
