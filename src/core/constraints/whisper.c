// The German whisper: neighbors on the line differ by at least half the size, rounded up.
#include "core/constraints/whisper.h"

#include "core/constraints/drawing.h"
#include "core/constraints/relation.h"

static const char *get_name(const constraint_view * /*view*/)
{
    return "a whisper line";
}

static unsigned get_distant_digits(int digit, int size)
{
    const int min_difference = get_whisper_difference(size);
    return ~get_digit_range(digit - min_difference + 1, digit + min_difference - 1);
}

static void emit_shapes(const constraint_view *view, const constraint_set *constraints,
                        const shape_sink *sink)
{
    emit_path(view, constraints->size, SHAPE_ROLE_GREEN, COLORED_LINE_WIDTH, sink);
}

static void explain(const constraint_view *view, int size, const digit_set * /*candidates*/,
                    explanation_text *text)
{
    append_format(
        text,
        "{cell} and {cell} are neighbours on a whisper line, so they differ by at least {number}.",
        view->cells[0], view->cells[1], get_whisper_difference(size));
}

const constraint_handler whisper_handler = {
    .type_name = "whisper",
    .description =
        "Neighbours on a whisper line differ by at least half the size of the grid, rounded up.",
    .site = SITE_PATH,
    RELATION_HANDLER_FIELDS(get_distant_digits),
    .get_name = get_name,
    .explain = explain,
    .emit_shapes = emit_shapes,
};
