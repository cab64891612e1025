// Approximates each circle by a polygon.
#include "core/render/flattened_shapes.h"

#include "core/constraints/puzzle_shapes.h"

#include <math.h>

constexpr int CIRCLE_SEGMENT_COUNT = 48;

// `context` is the shape_sink that receives the result.
static void flatten_shape(void *context, const puzzle_shape *shape)
{
    if (shape->kind != SHAPE_CIRCLE) {
        emit_shape(context, shape);
        return;
    }
    nine_point points[CIRCLE_SEGMENT_COUNT + 1];
    for (int i = 0; i <= CIRCLE_SEGMENT_COUNT; i++) {
        const float angle = 2 * (float)M_PI * (float)i / CIRCLE_SEGMENT_COUNT;
        points[i] = (nine_point){shape->center.x + shape->radius * cosf(angle),
                                 shape->center.y + shape->radius * sinf(angle)};
    }
    emit_shape(context, &(puzzle_shape){shape->is_filled ? SHAPE_FILL : SHAPE_POLYLINE, shape->role,
                                        .point_count = CIRCLE_SEGMENT_COUNT + !shape->is_filled,
                                        .points = points, .line_width = shape->line_width});
}

void emit_flattened_shapes(const constraint_set *constraints, shape_role role,
                           shape_callback *callback, void *context)
{
    emit_puzzle_shapes(constraints, role, flatten_shape, &(shape_sink){role, callback, context});
}
