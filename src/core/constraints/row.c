// The row: a unit of every puzzle.
#include "core/constraints/unit.h"

static const char *get_name(const constraint_view *view)
{
    static const char names[MAX_SIZE][sizeof "row 16"] = NUMBERED_NAMES("row ");
    return names[view->value];
}

// Emits the line above the row. That of the first row is part of the frame.
static void emit_shapes(const constraint_view *view, const constraint_set *constraints,
                        const shape_sink *sink)
{
    const float y = (float)view->value;
    if (view->value > 0)
        emit_segment(sink, SHAPE_ROLE_CELL_LINE, (nine_point){0, y},
                     (nine_point){(float)constraints->size, y});
}

static void generate_rows(constraint_set *constraints)
{
    const int size = constraints->size;
    for (int row = 0; row < size; row++)
        add_unit(constraints, &row_handler, GROUP_ROW, (unit_layout){row * size, size, 1});
}

const constraint_handler row_handler = {
    .type_name = "row",
    .description = "Each row contains every digit once.",
    UNIT_HANDLER_FIELDS,
    .get_name = get_name,
    .emit_shapes = emit_shapes,
    .generate = generate_rows,
};
