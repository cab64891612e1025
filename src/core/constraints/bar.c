// The bar of a consecutive Sudoku: the two digits differ by 1.
#include "core/constraints/drawing.h"
#include "core/constraints/relation.h"

// In cell units.
constexpr float BAR_THICKNESS = 0.18F;
constexpr float BAR_LENGTH = 0.56F;

static const char *get_name(const constraint_view * /*view*/)
{
    return "a bar";
}

static void emit_shapes(const constraint_view *view, const constraint_set *constraints,
                        const shape_sink *sink)
{
    const int size = constraints->size;
    const nine_point direction =
        get_direction(get_cell_center(view, size, 0), get_cell_center(view, size, 1));
    emit_rectangle(sink, SHAPE_ROLE_MARK, get_site_center(view, size), direction, BAR_THICKNESS / 2,
                   BAR_LENGTH / 2);
}

static void explain(const constraint_view *view, int /*size*/, const digit_set * /*candidates*/,
                    explanation_text *text)
{
    explain_pair(view, "A bar joins {cell} and {cell}, so they differ by 1.", text);
}

const constraint_handler bar_handler = {
    .type_name = "bar",
    .description = "The digits beside a bar differ by 1.",
    .site = SITE_EDGE,
    RELATION_HANDLER_FIELDS(get_consecutive_digits),
    .get_name = get_name,
    .explain = explain,
    .emit_shapes = emit_shapes,
};
