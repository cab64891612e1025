// The white kropki dot: the two digits differ by 1.
#include "core/constraints/drawing.h"
#include "core/constraints/relation.h"

static const char *get_name(const constraint_view * /*view*/)
{
    return "a white dot";
}

static void emit_shapes(const constraint_view *view, const constraint_set *constraints,
                        const shape_sink *sink)
{
    emit_white_disc(sink, get_site_center(view, constraints->size), DOT_RADIUS);
}

static void explain(const constraint_view *view, int /*size*/, const digit_set * /*candidates*/,
                    explanation_text *text)
{
    explain_pair(view, "A white dot joins {cell} and {cell}, so they differ by 1.", text);
}

const constraint_handler white_dot_handler = {
    .type_name = "white-dot",
    .description = "The digits beside a white dot differ by 1.",
    .site = SITE_EDGE,
    RELATION_HANDLER_FIELDS(get_consecutive_digits),
    .get_name = get_name,
    .explain = explain,
    .emit_shapes = emit_shapes,
};
