// Binary relations between successive cells.
#include "core/constraints/relation.h"

#include "core/constraints/registry.h"

unsigned get_other_digits(int digit, int /*size*/)
{
    return ~(unsigned)digit_to_set(digit);
}

unsigned get_consecutive_digits(int digit, int /*size*/)
{
    return (unsigned)digit_to_set(digit) << 1 | digit_to_set(digit - 1);
}

unsigned get_nonconsecutive_digits(int digit, int size)
{
    return ~get_consecutive_digits(digit, size);
}

unsigned get_ratio_digits(int digit, int /*size*/)
{
    return digit_to_set(2 * digit) | (digit % 2 ? 0U : digit_to_set(digit / 2));
}

bool propagate_pair(digit_relation *relation, int size, digit_set *first, digit_set *second)
{
    digit_set first_support = 0, second_support = 0;
    FOR_DIGITS (digit, *first) {
        const digit_set partners = *second & relation(digit, size);
        first_support |= partners ? digit_to_set(digit) : 0;
        second_support |= partners;
    }
    *first = first_support;
    *second = second_support;
    return first_support != 0;
}

cell_set find_pair_violation(digit_relation *relation, int size, const uint8_t *digits,
                             int first_cell, int second_cell)
{
    const int first = digits[first_cell], second = digits[second_cell];
    return first && second && !(relation(first, size) & digit_to_set(second))
               ? cell_to_set(first_cell) | cell_to_set(second_cell)
               : (cell_set){};
}

cell_set relation_find_violating_cells(const constraint_view *view, int size, const uint8_t *digits)
{
    cell_set cells = {};
    for (int i = 1; i < view->cell_count; i++)
        cells |= find_pair_violation(view->handler->relation, size, digits, view->cells[i - 1],
                                     view->cells[i]);
    return cells;
}

// One pass in each direction makes a path arc consistent.
bool relation_propagate(const constraint_view *view, int size, digit_set *candidates)
{
    const int last = view->cell_count - 1;
    for (int step = 1; step < 2 * last; step++) {
        const int i = step <= last ? step : 2 * last - step;
        if (!propagate_pair(view->handler->relation, size, &candidates[i - 1], &candidates[i]))
            return false;
    }
    return true;
}

bool relation_decompose(const constraint_view *view, int /*size*/, const primitive_sink *sink)
{
    for (int i = 1; i < view->cell_count; i++)
        emit_primitive(sink, &(constraint_primitive){PRIMITIVE_RELATION, 2, &view->cells[i - 1],
                                                     .relation = view->handler->relation});
    return true;
}

void explain_pair(const constraint_view *view, const char *format, explanation_text *text)
{
    append_format(text, format, view->cells[0], view->cells[1]);
}

void add_edge_pairs(constraint_set *constraints, const constraint_handler *handler,
                    unsigned mark_rules)
{
    const int size = constraints->size;
    edge_set marked_edges = {};
    for (int i = 0; i < constraints->listed_count; i++) {
        const constraint_view view = constraint_set_get_listed(constraints, i);
        if (view.handler->site == SITE_EDGE && registry_get_rule_flag(view.handler) & mark_rules)
            add_cell(&marked_edges.after[view.cells[0] / size != view.cells[1] / size],
                     get_first_cell(constraint_view_get_cells(&view)));
    }
    for (int cell = 0; cell < constraints->cell_count; cell++)
        for (int axis = 0; axis < 2; axis++) {
            const int neighbor = get_neighbor_cell(size, cell, axis);
            if (neighbor >= 0 && !has_cell(marked_edges.after[axis], cell))
                constraint_set_add_pair(constraints, handler, cell, neighbor);
        }
}
