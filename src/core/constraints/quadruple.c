// The quadruple: the four cells around a vertex contain the digits of the constraint's value, with
// multiplicity.
#include "core/constraints/drawing.h"
#include "core/puzzle/explanation.h"
#include "core/puzzle/primitive.h"

// In cell units.
constexpr float CIRCLE_RADIUS = 0.31F;
constexpr float DIGIT_HEIGHT = 0.17F;
constexpr float ROW_DISTANCE = 0.23F;

static const char *get_name(const constraint_view * /*view*/)
{
    return "a quadruple";
}

static bool is_valid(const constraint_view *view, int size)
{
    int digits[MAX_VALUE_DIGITS];
    const int digit_count = unpack_value_digits(view->value, digits);
    return digit_count > 0 && pack_value_digits(digits, digit_count) == view->value &&
           digits[digit_count - 1] <= size;
}

static digit_set get_required_digits(const constraint_view *view)
{
    digit_set digits = 0;
    for (int rest = view->value; rest; rest /= 10)
        digits |= digit_to_set(rest % 10);
    return digits;
}

// Some of the clue's digits, which need all of the cells that can take any of them.
typedef struct {
    unsigned digits;    // 0 if there are none
    bool is_infeasible; // they need more than those cells
} tight_digits;

// Returns the first such set that removes a candidate, by Hall's condition.
static tight_digits find_tight_digits(const constraint_view *view, const digit_set *candidates)
{
    int digits[MAX_VALUE_DIGITS];
    const int digit_count = unpack_value_digits(view->value, digits);
    const unsigned required_digits = get_required_digits(view);
    tight_digits tight = {};
    for (unsigned subset = required_digits; subset; subset = (subset - 1) & required_digits) {
        int surplus = 0;
        unsigned other_digits = 0;
        for (int i = 0; i < 4; i++) {
            surplus += ((candidates[i] & subset) != 0) -
                       (i < digit_count && subset & digit_to_set(digits[i]));
            other_digits |= candidates[i] & subset ? candidates[i] & ~subset : 0;
        }
        if (surplus < 0)
            return (tight_digits){subset, true};
        if (!surplus && other_digits && !tight.digits)
            tight.digits = subset;
    }
    return tight;
}

static bool propagate(const constraint_view *view, int /*size*/, digit_set *candidates)
{
    const tight_digits tight = find_tight_digits(view, candidates);
    for (int i = 0; i < 4; i++)
        if (candidates[i] & tight.digits)
            candidates[i] &= tight.digits;
    return !tight.is_infeasible;
}

static bool decompose(const constraint_view *view, int /*size*/, const primitive_sink *sink)
{
    const digit_set digits = get_required_digits(view);
    emit_primitive(sink,
                   &(constraint_primitive){PRIMITIVE_CONTAINS, 4, view->cells, .value = digits});
    if (count_bits(digits) < 4)
        return view->value < 10;
    emit_distinct_primitive(sink, view);
    emit_primitive(sink, &(constraint_primitive){PRIMITIVE_COMBINATIONS, 4, view->cells, 1,
                                                 .combinations = &digits});
    return true;
}

// More than two digits are drawn in two rows.
static void emit_shapes(const constraint_view *view, const constraint_set *constraints,
                        const shape_sink *sink)
{
    const nine_point center = get_site_center(view, constraints->size);
    emit_white_disc(sink, center, CIRCLE_RADIUS);
    if (view->value < 100) {
        emit_number(sink, center, DIGIT_HEIGHT, view->value);
        return;
    }
    const int divisor = view->value < 1000 ? 10 : 100;
    emit_number(sink, (nine_point){center.x, center.y - ROW_DISTANCE / 2}, DIGIT_HEIGHT,
                view->value / divisor);
    emit_number(sink, (nine_point){center.x, center.y + ROW_DISTANCE / 2}, DIGIT_HEIGHT,
                view->value % divisor);
}

static void explain(const constraint_view *view, int /*size*/, const digit_set *candidates,
                    explanation_text *text)
{
    int digits[MAX_VALUE_DIGITS];
    const int digit_count = unpack_value_digits(view->value, digits);
    append_format(text, "A quadruple says that {cells} contain ", constraint_view_get_cells(view));
    for (int i = 0; i < digit_count; i++)
        append_format(text, "{digit}{text}", digits[i],
                      i + 2 < digit_count   ? ", "
                      : i + 1 < digit_count ? " and "
                                            : ".");
    const tight_digits tight = find_tight_digits(view, candidates);
    cell_set cells = {};
    for (int i = 0; i < 4; i++)
        if (candidates[i] & tight.digits)
            add_cell(&cells, view->cells[i]);
    if (tight.digits && count_cells(cells) < 4)
        append_format(text, " Only {cells} can take {digits}.", cells, tight.digits);
}

const constraint_handler quadruple_handler = {
    .type_name = "quadruple",
    .description = "The four cells around a circle contain its digits.",
    .site = SITE_VERTEX,
    .value_kind = VALUE_DIGITS,
    .is_valid = is_valid,
    .find_violating_cells = find_infeasible_cells,
    .propagate = propagate,
    .decompose = decompose,
    .get_name = get_name,
    .explain = explain,
    .emit_shapes = emit_shapes,
};
