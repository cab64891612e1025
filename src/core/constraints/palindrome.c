// The palindrome: the line reads the same in both directions.
#include "core/constraints/drawing.h"
#include "core/constraints/relation.h"

static const char *get_name(const constraint_view * /*view*/)
{
    return "a palindrome";
}

static unsigned get_same_digit(int digit, int /*size*/)
{
    return digit_to_set(digit);
}

static cell_set find_violating_cells(const constraint_view *view, int size, const uint8_t *digits)
{
    cell_set cells = {};
    for (int i = 0, j = view->cell_count - 1; i < j; i++, j--)
        cells |= find_pair_violation(get_same_digit, size, digits, view->cells[i], view->cells[j]);
    return cells;
}

static bool propagate(const constraint_view *view, int size, digit_set *candidates)
{
    for (int i = 0, j = view->cell_count - 1; i < j; i++, j--)
        if (!propagate_pair(get_same_digit, size, &candidates[i], &candidates[j]))
            return false;
    return true;
}

static bool decompose(const constraint_view *view, int /*size*/, const primitive_sink *sink)
{
    for (int i = 0, j = view->cell_count - 1; i < j; i++, j--) {
        const cell_index pair[] = {view->cells[i], view->cells[j]};
        emit_primitive(
            sink, &(constraint_primitive){PRIMITIVE_RELATION, 2, pair, .relation = get_same_digit});
    }
    return true;
}

static void emit_shapes(const constraint_view *view, const constraint_set *constraints,
                        const shape_sink *sink)
{
    emit_path(view, constraints->size, SHAPE_ROLE_GRAY, COLORED_LINE_WIDTH, sink);
}

static void explain(const constraint_view *view, int /*size*/, const digit_set * /*candidates*/,
                    explanation_text *text)
{
    explain_pair(view, "{cell} and {cell} mirror each other on a palindrome, so they are equal.",
                 text);
}

const constraint_handler palindrome_handler = {
    .type_name = "palindrome",
    .description = "A palindrome reads the same in both directions.",
    .site = SITE_PATH,
    .find_violating_cells = find_violating_cells,
    .propagate = propagate,
    .decompose = decompose,
    .get_name = get_name,
    .explain = explain,
    .emit_shapes = emit_shapes,
};
