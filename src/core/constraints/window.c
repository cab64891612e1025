// The window: a square unit of a hyper Sudoku. Windows are one cell apart from each other and from
// the frame.
#include "core/constraints/unit.h"

extern const constraint_handler window_handler;

static const char *get_name(const constraint_view *view)
{
    static const char names[MAX_SIZE][sizeof "window 16"] = NUMBERED_NAMES("window ");
    return names[view->value];
}

static void emit_shapes(const constraint_view *view, const constraint_set *constraints,
                        const shape_sink *sink)
{
    for (int i = 0; i < view->cell_count; i++)
        emit_cell_shade(sink, constraints->size, view->cells[i]);
}

static void generate_windows(constraint_set *constraints)
{
    const int side = constraints->box_width, windows_per_row = side - 1;
    if (side != constraints->box_height) {
        constraint_set_report_error(constraints, SPEC_ERROR_WINDOWS, 0);
        return;
    }
    for (int i = 0; i < windows_per_row * windows_per_row; i++) {
        const int row = 1 + i / windows_per_row * (side + 1);
        const int column = 1 + i % windows_per_row * (side + 1);
        add_unit(constraints, &window_handler, GROUP_WINDOW,
                 (unit_layout){row * constraints->size + column, side, 1});
    }
}

const constraint_handler window_handler = {
    .type_name = "window",
    .description = "Each shaded window contains every digit once.",
    UNIT_HANDLER_FIELDS,
    .get_name = get_name,
    .emit_shapes = emit_shapes,
    .generate = generate_windows,
};
