// Writes annotations as the vector content of a PDF page.
#include "core/render/pdf_marks.h"

#include <math.h>

// The resolution of coordinates. It is finer than is visible, and integers keep the file small.
constexpr int STEPS_PER_CELL = 200;

static void write_annotation(FILE *content, const grid_appearance *appearance, float steps_per_unit,
                             const annotation *item)
{
    const grid_mesh *mesh = &appearance->mesh;
    vector_path path;
    annotation_build_path(item, &path);
    paint_color color = grid_appearance_get_color(appearance, item);
    fputs(color.opacity < 1 ? "q " PDF_TINT_NAME " gs " : "q ", content);
    for (int channel = 0; channel < 3; channel++)
        fprintf(content, "%.2f ", (double)color.rgb[channel] / UINT8_MAX);
    fprintf(content, "%s %ld w\n", path.is_filled ? "rg" : "RG",
            lroundf(item->stroke_width * STEPS_PER_CELL));
    for (int i = 0; i < path.count; i++) {
        nine_point point = mesh_get_point(mesh, path.points[i].x, path.points[i].y);
        fprintf(content, "%ld %ld %c\n", lroundf((point.x - mesh->points[0][0].x) * steps_per_unit),
                lroundf((point.y - mesh->points[0][0].y) * steps_per_unit),
                i == 0 || path.is_subpath_start[i] ? 'm' : 'l');
    }
    fputs(path.is_filled ? "f Q\n" : "S Q\n", content);
}

void pdf_write_annotations(FILE *content, const grid_appearance *appearance,
                           const annotation_list *annotations)
{
    const grid_mesh *mesh = &appearance->mesh;
    float steps_per_unit = STEPS_PER_CELL / mesh_get_cell_size(mesh);
    double step = 1 / steps_per_unit;
    fprintf(content, "q %.7f 0 0 %.7f %.3f %.3f cm 1 J 1 j\n", step, step, mesh->points[0][0].x,
            mesh->points[0][0].y);
    for (int i = 0; i < annotations->count; i++)
        write_annotation(content, appearance, steps_per_unit, &annotations->items[i]);
    fputs("Q\n", content);
}
