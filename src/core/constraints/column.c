// The column: a unit of every puzzle.
#include "core/constraints/unit.h"

static const char *get_name(const constraint_view *view)
{
    static const char names[MAX_SIZE][sizeof "column 16"] = NUMBERED_NAMES("column ");
    return names[view->value];
}

// Emits the line to the left of the column. That of the first column is part of the frame.
static void emit_shapes(const constraint_view *view, const constraint_set *constraints,
                        const shape_sink *sink)
{
    const float x = (float)view->value;
    if (view->value > 0)
        emit_segment(sink, SHAPE_ROLE_CELL_LINE, (nine_point){x, 0},
                     (nine_point){x, (float)constraints->size});
}

static void generate_columns(constraint_set *constraints)
{
    for (int column = 0; column < constraints->size; column++)
        add_unit(constraints, &column_handler, GROUP_COLUMN, (unit_layout){column, 1, 0});
}

const constraint_handler column_handler = {
    .type_name = "column",
    .description = "Each column contains every digit once.",
    UNIT_HANDLER_FIELDS,
    .get_name = get_name,
    .emit_shapes = emit_shapes,
    .generate = generate_columns,
};
