// The thermometer: digits increase strictly from the first cell, the bulb.
#include "core/constraints/drawing.h"
#include "core/constraints/relation.h"

// In cell units.
constexpr float BULB_RADIUS = 0.39F;
constexpr float TUBE_WIDTH = 0.32F;

static const char *get_name(const constraint_view * /*view*/)
{
    return "a thermometer";
}

static unsigned get_higher_digits(int digit, int size)
{
    return get_digit_range(digit + 1, size);
}

// A digit must also leave room for those of the empty cells before and after it.
static cell_set find_violating_cells(const constraint_view *view, int size, const uint8_t *digits)
{
    cell_set cells = {};
    for (int i = 0; i < view->cell_count; i++) {
        const int digit = digits[view->cells[i]];
        if (digit && (digit <= i || size - digit < view->cell_count - 1 - i))
            add_cell(&cells, view->cells[i]);
        for (int j = i + 1; digit && j < view->cell_count; j++)
            if (digits[view->cells[j]] && digits[view->cells[j]] - digit < j - i)
                cells |= cell_to_set(view->cells[i]) | cell_to_set(view->cells[j]);
    }
    return cells;
}

static bool decompose(const constraint_view *view, int size, const primitive_sink *sink)
{
    emit_distinct_primitive(sink, view);
    return relation_decompose(view, size, sink);
}

static void emit_shapes(const constraint_view *view, const constraint_set *constraints,
                        const shape_sink *sink)
{
    emit_disc(sink, SHAPE_ROLE_GRAY, get_cell_center(view, constraints->size, 0), BULB_RADIUS);
    emit_path(view, constraints->size, SHAPE_ROLE_GRAY, TUBE_WIDTH, sink);
}

static void explain(const constraint_view *view, int size, const digit_set *candidates,
                    explanation_text *text)
{
    const int last = view->cell_count - 1;
    append_format(text, "The {number} digits of the thermometer from {cell} to {cell} increase.",
                  view->cell_count, view->cells[0], view->cells[last]);
    // Names each cell whose bound is tighter than its neighbor's implies, and restricts the next
    // cell.
    for (int i = 0, min = 0; i < last; i++) {
        const int low = get_first_digit(candidates[i]);
        if (low > ++min && low >= get_first_digit(candidates[i + 1]))
            append_format(text, " {cell} is {text}{digit}.", view->cells[i],
                          is_single_bit(candidates[i]) ? "" : "at least ", low);
        min = low > min ? low : min;
    }
    for (int i = last, max = size + 1; i > 0; i--) {
        const int high = get_last_digit(candidates[i]);
        const bool is_named =
            is_single_bit(candidates[i]) && i < last && high >= get_first_digit(candidates[i + 1]);
        if (high < --max && high <= get_last_digit(candidates[i - 1]) && !is_named)
            append_format(text, " {cell} is {text}{digit}.", view->cells[i],
                          is_single_bit(candidates[i]) ? "" : "at most ", high);
        max = high < max ? high : max;
    }
}

const constraint_handler thermo_handler = {
    .type_name = "thermo",
    .description = "Digits increase along a thermometer, from its bulb.",
    .site = SITE_PATH,
    .is_directed = true,
    .relation = get_higher_digits,
    .find_violating_cells = find_violating_cells,
    .propagate = relation_propagate,
    .decompose = decompose,
    .get_name = get_name,
    .explain = explain,
    .emit_shapes = emit_shapes,
};
