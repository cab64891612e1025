// Conversion between a page's user space and its display space. Display space is the page as
// Poppler renders it: cropped and rotated, in points from the top left, with y pointing down.
#ifndef NINE_HOST_PDF_GEOMETRY_H
#define NINE_HOST_PDF_GEOMETRY_H

#include "host/pdf/objects.h"

#include <math.h>
#include <stdio.h>

// The operands of the `cm` operator.
typedef struct {
    double a, b, c, d, e, f;
} pdf_matrix;

// Writes to `content` the `cm` operator that selects display space. Inherited attributes must have
// been pushed to `page`.
void write_display_transform(const pdf_editor *editor, qpdf_oh page, FILE *content);

// Returns the inverse of that transform, with the same precondition.
pdf_matrix get_user_to_display_matrix(const pdf_editor *editor, qpdf_oh page);

// Returns the bounding box of the transformed corners of `box`.
pdf_box transform_box(pdf_matrix matrix, pdf_box box);

// The identity element of unite_boxes().
constexpr pdf_box EMPTY_BOX = {INFINITY, INFINITY, -INFINITY, -INFINITY};

// Returns the smallest box that contains both.
pdf_box unite_boxes(pdf_box first, pdf_box second);

#endif
