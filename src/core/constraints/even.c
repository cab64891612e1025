// The even cell.
#include "core/constraints/drawing.h"
#include "core/constraints/parity.h"

constexpr float SQUARE_SIDE = 0.74F; // in cell units

static const char *get_name(const constraint_view * /*view*/)
{
    return "an even cell";
}

static void emit_shapes(const constraint_view *view, const constraint_set *constraints,
                        const shape_sink *sink)
{
    emit_rectangle(sink, SHAPE_ROLE_GRAY, get_site_center(view, constraints->size),
                   (nine_point){1, 0}, SQUARE_SIDE / 2, SQUARE_SIDE / 2);
}

const constraint_handler even_handler = {
    .type_name = "even",
    .description = "A cell with a gray square has an even digit.",
    PARITY_HANDLER_FIELDS,
    .get_name = get_name,
    .emit_shapes = emit_shapes,
};
