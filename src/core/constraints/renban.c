// The renban: distinct consecutive digits, in any order.
#include "core/constraints/drawing.h"
#include "core/constraints/unit.h"
#include "core/puzzle/explanation.h"
#include "core/puzzle/primitive.h"

#include <stdlib.h>

static const char *get_name(const constraint_view * /*view*/)
{
    return "a renban line";
}

// Returns the cells whose digits are too far apart. The validator reports the repeats.
static cell_set find_violating_cells(const constraint_view *view, int /*size*/,
                                     const uint8_t *digits)
{
    cell_set cells = {};
    for (int i = 0; i < view->cell_count; i++)
        for (int j = 0; j < view->cell_count; j++) {
            const int low = digits[view->cells[i]], high = digits[view->cells[j]];
            if (low && high - low >= view->cell_count)
                cells |= cell_to_set(view->cells[i]) | cell_to_set(view->cells[j]);
        }
    return cells;
}

// Returns the lowest digit of each run that every cell can take part in, and that the cells cover.
static unsigned find_possible_runs(const constraint_view *view, int size,
                                   const digit_set *candidates)
{
    unsigned lowest_digits = 0;
    for (int low = 1; low + view->cell_count - 1 <= size; low++) {
        const unsigned run = get_digit_range(low, low + view->cell_count - 1);
        unsigned covered_digits = 0;
        bool fits_all_cells = true;
        for (int i = 0; i < view->cell_count; i++) {
            covered_digits |= candidates[i] & run;
            fits_all_cells &= (candidates[i] & run) != 0;
        }
        lowest_digits |= fits_all_cells && covered_digits == run ? digit_to_set(low) : 0;
    }
    return lowest_digits;
}

static bool propagate(const constraint_view *view, int size, digit_set *candidates)
{
    unsigned allowed_digits = 0;
    FOR_DIGITS (low, (int)find_possible_runs(view, size, candidates))
        allowed_digits |= get_digit_range(low, low + view->cell_count - 1);
    for (int i = 0; i < view->cell_count; i++)
        candidates[i] &= allowed_digits;
    return allowed_digits && propagate_distinct_digits(view, size, candidates);
}

static bool decompose(const constraint_view *view, int size, const primitive_sink *sink)
{
    digit_set runs[MAX_SIZE];
    int run_count = 0;
    for (int low = 1; low + view->cell_count - 1 <= size; low++)
        runs[run_count++] = (digit_set)get_digit_range(low, low + view->cell_count - 1);
    emit_distinct_primitive(sink, view);
    emit_primitive(sink, &(constraint_primitive){PRIMITIVE_COMBINATIONS, view->cell_count,
                                                 view->cells, run_count, .combinations = runs});
    return true;
}

// The order of the cells is free, so each is joined to the nearest of those before it, and of two
// neighbors to the later one.
static void emit_shapes(const constraint_view *view, const constraint_set *constraints,
                        const shape_sink *sink)
{
    const int size = constraints->size;
    for (int i = 1; i < view->cell_count; i++) {
        int nearest = 0, min_distance = size;
        for (int j = 0; j < i; j++) {
            const int rows = abs(view->cells[i] / size - view->cells[j] / size);
            const int columns = abs(view->cells[i] % size - view->cells[j] % size);
            const int distance = rows > columns ? rows : columns;
            if (distance <= min_distance) {
                nearest = j;
                min_distance = distance;
            }
        }
        const nine_point points[] = {get_cell_center(view, size, nearest),
                                     get_cell_center(view, size, i)};
        emit_polyline(sink, SHAPE_ROLE_PURPLE, COLORED_LINE_WIDTH, points, 2);
    }
}

static void explain(const constraint_view *view, int size, const digit_set *candidates,
                    explanation_text *text)
{
    append_format(text, "{cells} form a renban line, so they have {number} consecutive digits.",
                  constraint_view_get_cells(view), view->cell_count);
    const unsigned lowest_digits = find_possible_runs(view, size, candidates);
    const char *separator = " With their candidates, those can only be ";
    FOR_DIGITS (low, (int)lowest_digits) {
        append_format(text, "{text}{digit} {text} {digit}", separator, low,
                      view->cell_count == 2 ? "and" : "to", low + view->cell_count - 1);
        separator = ", or ";
    }
    append_format(text, ".");
}

const constraint_handler renban_handler = {
    .type_name = "renban",
    .description = "A renban line has consecutive digits, in any order and without repeats.",
    .site = SITE_PATH,
    .has_distinct_digits = true,
    .find_violating_cells = find_violating_cells,
    .propagate = propagate,
    .decompose = decompose,
    .get_name = get_name,
    .explain = explain,
    .emit_shapes = emit_shapes,
};
