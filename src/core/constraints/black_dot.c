// The black kropki dot: one digit is twice the other.
#include "core/constraints/drawing.h"
#include "core/constraints/relation.h"

static const char *get_name(const constraint_view * /*view*/)
{
    return "a black dot";
}

static void emit_shapes(const constraint_view *view, const constraint_set *constraints,
                        const shape_sink *sink)
{
    emit_disc(sink, SHAPE_ROLE_MARK, get_site_center(view, constraints->size),
              DOT_RADIUS + MARK_LINE_WIDTH / 2);
}

static void explain(const constraint_view *view, int /*size*/, const digit_set * /*candidates*/,
                    explanation_text *text)
{
    explain_pair(view, "A black dot joins {cell} and {cell}, so one is twice the other.", text);
}

const constraint_handler black_dot_handler = {
    .type_name = "black-dot",
    .description = "One digit beside a black dot is twice the other.",
    .site = SITE_EDGE,
    RELATION_HANDLER_FIELDS(get_ratio_digits),
    .get_name = get_name,
    .explain = explain,
    .emit_shapes = emit_shapes,
};
