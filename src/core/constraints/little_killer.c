// The little killer: the digits of a diagonal, which may repeat, add up to the constraint's value.
#include "core/constraints/drawing.h"
#include "core/constraints/sum.h"
#include "core/puzzle/explanation.h"

// In cell units. Distances are along the diagonal, from the center of the margin cell.
constexpr float CLUE_HEIGHT = 0.3F;
constexpr float CLUE_DISTANCE = -0.08F;
constexpr float ARROW_START = 0.3F;
constexpr float ARROW_END = 0.58F;
constexpr float HEAD_LENGTH = 0.1F;

static const char *get_name(const constraint_view * /*view*/)
{
    return "a little killer diagonal";
}

// A sum that the cells cannot reach is well formed; the puzzle then has no solution.
static bool is_valid(const constraint_view *view, int /*size*/)
{
    return view->value > 0 && view->value <= UINT8_MAX;
}

static bool decompose(const constraint_view *view, int /*size*/, const primitive_sink *sink)
{
    emit_sum_primitive(sink, view);
    return true;
}

// Returns the step from one cell to the next. A diagonal of one cell cuts off a corner of the grid.
static nine_point get_step(const constraint_view *view, int size)
{
    const nine_point first = get_cell_center(view, size, 0);
    if (view->cell_count == 1)
        return (nine_point){first.x < 1 ? -1.0F : 1.0F, first.y < 1 ? 1.0F : -1.0F};
    return move_point(get_cell_center(view, size, 1), first, -1, 0);
}

static void emit_shapes(const constraint_view *view, const constraint_set *constraints,
                        const shape_sink *sink)
{
    const nine_point step = get_step(view, constraints->size);
    const nine_point direction = get_direction((nine_point){}, step);
    const nine_point center = move_point(get_cell_center(view, constraints->size, 0), step, -1, 0);
    const nine_point shaft[] = {move_point(center, direction, ARROW_START, 0),
                                move_point(center, direction, ARROW_END, 0)};
    emit_polyline(sink, SHAPE_ROLE_MARK, MARK_LINE_WIDTH, shaft, 2);
    emit_chevron(sink, SHAPE_ROLE_MARK, MARK_LINE_WIDTH, shaft[1], direction, HEAD_LENGTH);
    emit_number(sink, move_point(center, direction, CLUE_DISTANCE, 0), CLUE_HEIGHT, view->value);
}

static void explain(const constraint_view *view, int /*size*/, const digit_set * /*candidates*/,
                    explanation_text *text)
{
    append_format(text, "The little killer diagonal from {cell} to {cell} adds up to {number}.",
                  view->cells[0], view->cells[view->cell_count - 1], view->value);
}

const constraint_handler little_killer_handler = {
    .type_name = "little-killer",
    .description = "The digits along the diagonal of a clue add up to it, and may repeat.",
    .site = SITE_DIAGONAL,
    .value_kind = VALUE_SUM,
    .is_valid = is_valid,
    .find_violating_cells = find_infeasible_cells,
    .propagate = propagate_sum,
    .decompose = decompose,
    .get_name = get_name,
    .explain = explain,
    .emit_shapes = emit_shapes,
};
