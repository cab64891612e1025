// The odd cell.
#include "core/constraints/drawing.h"
#include "core/constraints/parity.h"

constexpr float DISC_RADIUS = 0.39F; // in cell units

static const char *get_name(const constraint_view * /*view*/)
{
    return "an odd cell";
}

static void emit_shapes(const constraint_view *view, const constraint_set *constraints,
                        const shape_sink *sink)
{
    emit_disc(sink, SHAPE_ROLE_GRAY, get_site_center(view, constraints->size), DISC_RADIUS);
}

const constraint_handler odd_handler = {
    .type_name = "odd",
    .description = "A cell with a gray disc has an odd digit.",
    PARITY_HANDLER_FIELDS,
    .get_name = get_name,
    .emit_shapes = emit_shapes,
};
