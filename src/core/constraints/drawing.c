// The shapes that several constraint types have.
#include "core/constraints/drawing.h"

#include <math.h>
#include <stdio.h>

constexpr float LETTER_HEIGHT = 0.26F;
constexpr float LETTER_GAP_RADIUS = 0.18F;
constexpr float CHEVRON_SPREAD = 0.85F; // the sideways reach of an arm, as a fraction of its length

nine_point get_cell_center(const constraint_view *view, int size, int index)
{
    return get_point_in_cell(size, view->cells[index], 0.5F, 0.5F);
}

nine_point get_site_center(const constraint_view *view, int size)
{
    nine_point center = {};
    for (int i = 0; i < view->cell_count; i++)
        center = move_point(center, get_cell_center(view, size, i), 1 / (float)view->cell_count, 0);
    return center;
}

nine_point get_direction(nine_point start, nine_point end)
{
    const float length = fmaxf(hypotf(end.x - start.x, end.y - start.y), 1e-6F);
    return (nine_point){(end.x - start.x) / length, (end.y - start.y) / length};
}

void emit_polyline(const shape_sink *sink, shape_role role, float width, const nine_point *points,
                   int point_count)
{
    emit_shape(sink, &(puzzle_shape){SHAPE_POLYLINE, role, .point_count = point_count,
                                     .points = points, .line_width = width});
}

void emit_path(const constraint_view *view, int size, shape_role role, float width,
               const shape_sink *sink)
{
    nine_point points[MAX_CONSTRAINT_LENGTH];
    for (int i = 0; i < view->cell_count; i++)
        points[i] = get_cell_center(view, size, i);
    emit_polyline(sink, role, width, points, view->cell_count);
}

void emit_chevron(const shape_sink *sink, shape_role role, float width, nine_point tip,
                  nine_point direction, float length)
{
    const float spread = CHEVRON_SPREAD * length;
    const nine_point points[] = {move_point(tip, direction, -length, -spread), tip,
                                 move_point(tip, direction, -length, spread)};
    emit_polyline(sink, role, width, points, 3);
}

void emit_rectangle(const shape_sink *sink, shape_role role, nine_point center,
                    nine_point direction, float half_length, float half_width)
{
    const nine_point corners[] = {move_point(center, direction, -half_length, -half_width),
                                  move_point(center, direction, half_length, -half_width),
                                  move_point(center, direction, half_length, half_width),
                                  move_point(center, direction, -half_length, half_width)};
    emit_shape(sink, &(puzzle_shape){SHAPE_FILL, role, .point_count = 4, .points = corners});
}

void emit_white_disc(const shape_sink *sink, nine_point center, float radius)
{
    emit_disc(sink, SHAPE_ROLE_BACKGROUND, center, radius);
    emit_shape(sink, &(puzzle_shape){SHAPE_CIRCLE, SHAPE_ROLE_MARK, .line_width = MARK_LINE_WIDTH,
                                     .center = center, .radius = radius});
}

void emit_edge_letter(const constraint_view *view, int size, const char *letter,
                      const shape_sink *sink)
{
    const nine_point center = get_site_center(view, size);
    emit_disc(sink, SHAPE_ROLE_BACKGROUND, center, LETTER_GAP_RADIUS);
    emit_label(sink, center, LETTER_HEIGHT, letter);
}

void emit_number(const shape_sink *sink, nine_point center, float height, int number)
{
    char text[sizeof "999"];
    snprintf(text, sizeof text, "%u", (unsigned)number % 1000);
    emit_label(sink, center, height, text);
}
