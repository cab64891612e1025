// The diagonal: a unit from corner to corner. The rule has both diagonals.
#include "core/constraints/unit.h"

extern const constraint_handler diagonal_handler;

static const char *get_name(const constraint_view *view)
{
    return view->cells[0] ? "the rising diagonal" : "the falling diagonal";
}

// The two diagonals are shaded. They are drawn as lines if other shapes are shaded too, as is a
// single diagonal.
static void emit_shapes(const constraint_view *view, const constraint_set *constraints,
                        const shape_sink *sink)
{
    const int size = constraints->size;
    const bool is_rising = view->cells[0] != 0;
    if ((constraints->spec.rule_flags & (RULE_HYPER | RULE_DIAGONAL)) != RULE_DIAGONAL ||
        constraints->listed_count) {
        emit_segment(sink, SHAPE_ROLE_LINE, (nine_point){is_rising ? (float)size : 0, 0},
                     (nine_point){is_rising ? 0 : (float)size, (float)size});
        return;
    }
    for (int i = 0; i < view->cell_count; i++) {
        // The center cell is shaded only once, since a renderer's shade may be translucent.
        const bool is_center = 2 * i + 1 == size;
        if (!(is_rising && is_center))
            emit_cell_shade(sink, size, view->cells[i]);
    }
}

void add_diagonal(constraint_set *constraints, bool is_rising)
{
    const int size = constraints->size;
    add_unit(constraints, &diagonal_handler, GROUP_DIAGONAL,
             is_rising ? (unit_layout){size - 1, size, size - 1}
                       : (unit_layout){0, size, size + 1});
}

static void generate_diagonals(constraint_set *constraints)
{
    add_diagonal(constraints, false);
    add_diagonal(constraints, true);
}

const constraint_handler diagonal_handler = {
    .type_name = "diagonal",
    .description = "Both main diagonals contain every digit once.",
    UNIT_HANDLER_FIELDS,
    .get_name = get_name,
    .emit_shapes = emit_shapes,
    .generate = generate_diagonals,
};
