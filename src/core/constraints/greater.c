// The greater-than sign: the first digit is greater than the second.
#include "core/constraints/drawing.h"
#include "core/constraints/relation.h"

// In cell units.
constexpr float SIGN_LENGTH = 0.17F;
constexpr float SIGN_LINE_WIDTH = 0.045F;
constexpr float GAP_RADIUS = 0.18F;

static const char *get_name(const constraint_view * /*view*/)
{
    return "a greater-than sign";
}

static unsigned get_lower_digits(int digit, int /*size*/)
{
    return get_digit_range(1, digit - 1);
}

static void emit_shapes(const constraint_view *view, const constraint_set *constraints,
                        const shape_sink *sink)
{
    const int size = constraints->size;
    const nine_point direction =
        get_direction(get_cell_center(view, size, 0), get_cell_center(view, size, 1));
    const nine_point center = get_site_center(view, size);
    emit_rectangle(sink, SHAPE_ROLE_BACKGROUND, center, direction, SIGN_LENGTH / 2, GAP_RADIUS);
    emit_chevron(sink, SHAPE_ROLE_MARK, SIGN_LINE_WIDTH,
                 move_point(center, direction, SIGN_LENGTH / 2, 0), direction, SIGN_LENGTH);
}

static void explain(const constraint_view *view, int /*size*/, const digit_set * /*candidates*/,
                    explanation_text *text)
{
    explain_pair(view, "A greater-than sign says that {cell} is greater than {cell}.", text);
}

const constraint_handler greater_handler = {
    .type_name = "greater",
    .description = "A greater-than sign points at the smaller digit.",
    .site = SITE_EDGE,
    .is_directed = true,
    RELATION_HANDLER_FIELDS(get_lower_digits),
    .get_name = get_name,
    .explain = explain,
    .emit_shapes = emit_shapes,
};
