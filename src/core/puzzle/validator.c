// Finds the constraints that a board violates.
#include "core/puzzle/validator.h"

static digit_set find_repeated_digits(const constraint_view *view, const digit_board *board)
{
    digit_set present = 0, repeated = 0;
    for (int i = 0; i < view->cell_count; i++) {
        const digit_set digit = digit_to_set(board->digit[view->cells[i]]);
        repeated |= present & digit;
        present |= digit;
    }
    return repeated;
}

// Returns the cells of the first violation of `view` whose digit is at least `*digit`, and stores
// that digit. Returns the empty set if there is none.
static cell_set find_violation(const constraint_view *view, int size, const digit_board *board,
                               int *digit)
{
    cell_set cells = {};
    if (*digit == 0 && view->handler->find_violating_cells)
        cells = view->handler->find_violating_cells(view, size, board->digit);
    if (has_any_cell(cells) || !view->handler->has_distinct_digits)
        return cells;
    const unsigned lower_digits = ((1U << *digit) - 1) >> 1;
    *digit = get_first_digit(find_repeated_digits(view, board) & ~lower_digits);
    for (int i = 0; *digit && i < view->cell_count; i++)
        if (board->digit[view->cells[i]] == *digit)
            add_cell(&cells, view->cells[i]);
    return cells;
}

bool find_next_violation(const constraint_set *constraints, const digit_board *board,
                         constraint_violation *violation)
{
    int digit = violation->name ? violation->digit + 1 : 0;
    for (int i = violation->index; i < constraint_set_get_total(constraints); i++, digit = 0) {
        const constraint_view view = constraint_set_get(constraints, i);
        const cell_set cells = find_violation(&view, constraints->size, board, &digit);
        if (has_any_cell(cells)) {
            *violation =
                (constraint_violation){view, view.handler->get_name(&view), digit, cells, i};
            return true;
        }
    }
    return false;
}

cell_set find_conflicting_cells(const constraint_set *constraints, const digit_board *board)
{
    cell_set cells = {};
    for (constraint_violation violation = {}; find_next_violation(constraints, board, &violation);)
        cells |= violation.cells;
    return cells;
}
