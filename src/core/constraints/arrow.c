// The arrow: the first cell, the circle, equals the sum of the others, which may repeat.
#include "core/constraints/drawing.h"
#include "core/constraints/sum.h"
#include "core/puzzle/explanation.h"

// In cell units.
constexpr float CIRCLE_RADIUS = 0.41F;
constexpr float SHAFT_WIDTH = 0.05F;
constexpr float HEAD_LENGTH = 0.16F;
constexpr float HEAD_OVERSHOOT = 0.22F; // beyond the center of the last cell

static const char *get_name(const constraint_view * /*view*/)
{
    return "an arrow";
}

static bool propagate(const constraint_view *view, int /*size*/, digit_set *candidates)
{
    const sum_range shaft = get_sum_range(candidates + 1, view->cell_count - 1);
    candidates[0] &= get_digit_range(shaft.min, shaft.max);
    return candidates[0] &&
           restrict_sum(candidates + 1, view->cell_count - 1, get_sum_range(candidates, 1));
}

static bool decompose(const constraint_view *view, int /*size*/, const primitive_sink *sink)
{
    emit_primitive(sink, &(constraint_primitive){PRIMITIVE_SUM, view->cell_count, view->cells,
                                                 .subtracted_count = 1});
    return true;
}

static void emit_shapes(const constraint_view *view, const constraint_set *constraints,
                        const shape_sink *sink)
{
    nine_point points[MAX_CONSTRAINT_LENGTH] = {};
    int point_count = 0;
    for (int i = 0; i < view->cell_count; i++)
        if (i == 0 || view->cells[i] != view->cells[i - 1])
            points[point_count++] = get_cell_center(view, constraints->size, i);
    emit_shape(sink, &(puzzle_shape){SHAPE_CIRCLE, SHAPE_ROLE_LINE, .line_width = SHAFT_WIDTH,
                                     .center = points[0], .radius = CIRCLE_RADIUS});
    if (point_count < 2)
        return;
    nine_point *tip = &points[point_count - 1];
    const nine_point direction = get_direction(tip[-1], *tip);
    points[0] = move_point(points[0], get_direction(points[0], points[1]), CIRCLE_RADIUS, 0);
    *tip = move_point(*tip, direction, HEAD_OVERSHOOT, 0);
    emit_polyline(sink, SHAPE_ROLE_LINE, SHAFT_WIDTH, points, point_count);
    emit_chevron(sink, SHAPE_ROLE_LINE, SHAFT_WIDTH, *tip, direction, HEAD_LENGTH);
}

static void explain(const constraint_view *view, int /*size*/, const digit_set * /*candidates*/,
                    explanation_text *text)
{
    const constraint_view shaft = {view->handler, 0, view->cell_count - 1, view->cells + 1};
    append_format(text, "The circle of an arrow, {cell}, {text} {cells}.", view->cells[0],
                  shaft.cell_count > 1 ? "is the sum of" : "equals",
                  constraint_view_get_cells(&shaft));
    if (count_cells(constraint_view_get_cells(&shaft)) < shaft.cell_count)
        append_format(text, " A cell counts each time that the arrow passes it.");
}

const constraint_handler arrow_handler = {
    .type_name = "arrow",
    .description = "The digits along an arrow add up to the digit in its circle.",
    .site = SITE_PATH,
    .is_directed = true,
    .find_violating_cells = find_infeasible_cells,
    .propagate = propagate,
    .decompose = decompose,
    .get_name = get_name,
    .explain = explain,
    .emit_shapes = emit_shapes,
};
