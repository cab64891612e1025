// Page boxes and the transforms between user space and display space.
#include "host/pdf/geometry.h"

static pdf_box get_visible_box(const pdf_editor *editor, qpdf_oh page)
{
    pdf_box media = {0, 0, 612, 792}; // US Letter, as viewers assume
    get_box(editor, page, "/MediaBox", &media);
    pdf_box crop = media;
    get_box(editor, page, "/CropBox", &crop);
    return (pdf_box){fmax(crop.left, media.left), fmax(crop.bottom, media.bottom),
                     fmin(crop.right, media.right), fmin(crop.top, media.top)};
}

static pdf_matrix get_display_to_user_matrix(const pdf_editor *editor, qpdf_oh page)
{
    const pdf_box box = get_visible_box(editor, page);
    const pdf_matrix matrix_by_rotation[] = {{1, 0, 0, -1, box.left, box.top},
                                             {0, 1, 1, 0, box.left, box.bottom},
                                             {-1, 0, 0, 1, box.right, box.bottom},
                                             {0, -1, -1, 0, box.right, box.top}};
    const int degrees = get_integer_entry(editor, page, "/Rotate");
    return matrix_by_rotation[degrees % 90 ? 0 : (degrees / 90 % 4 + 4) % 4];
}

void write_display_transform(const pdf_editor *editor, qpdf_oh page, FILE *content)
{
    const pdf_matrix matrix = get_display_to_user_matrix(editor, page);
    fprintf(content, "%.0f %.0f %.0f %.0f %.3f %.3f cm\n", matrix.a, matrix.b, matrix.c, matrix.d,
            matrix.e, matrix.f);
}

// The linear part is a reflection, and therefore its own inverse.
pdf_matrix get_user_to_display_matrix(const pdf_editor *editor, qpdf_oh page)
{
    const pdf_matrix matrix = get_display_to_user_matrix(editor, page);
    return (pdf_matrix){matrix.a,
                        matrix.b,
                        matrix.c,
                        matrix.d,
                        -matrix.a * matrix.e - matrix.c * matrix.f,
                        -matrix.b * matrix.e - matrix.d * matrix.f};
}

pdf_box unite_boxes(pdf_box first, pdf_box second)
{
    return (pdf_box){fmin(first.left, second.left), fmin(first.bottom, second.bottom),
                     fmax(first.right, second.right), fmax(first.top, second.top)};
}

pdf_box transform_box(pdf_matrix matrix, pdf_box box)
{
    pdf_box bounds = EMPTY_BOX;
    for (int corner = 0; corner < 4; corner++) {
        const double corner_x = corner % 2 ? box.left : box.right,
                     corner_y = corner / 2 ? box.bottom : box.top;
        const double x = matrix.a * corner_x + matrix.c * corner_y + matrix.e;
        const double y = matrix.b * corner_x + matrix.d * corner_y + matrix.f;
        bounds = unite_boxes(bounds, (pdf_box){x, y, x, y});
    }
    return bounds;
}
