// Writes annotations as the vector content of a PDF page.
#ifndef NINE_RENDER_PDF_MARKS_H
#define NINE_RENDER_PDF_MARKS_H

#include "core/render/grid_appearance.h"

#include <stdio.h>

// The graphics state of translucent annotations, and its name in the page's resources.
// src/apps/web/static/books/pdf_writer.js has the same values.
#define PDF_TINT_NAME "/NinesightVeil"
#define PDF_TINT_STATE "<< /ca 0.2 >>"

// Writes content stream operators to `content`. Their coordinate system is the page as displayed,
// from its top left corner with y pointing down; the caller sets that transformation.
void pdf_write_annotations(FILE *content, const grid_appearance *appearance,
                           const annotation_list *annotations);

#endif
