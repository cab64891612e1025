// Constraint views and lists.
#include "core/puzzle/constraint.h"

#include <stdlib.h>
#include <string.h>

int pack_value_digits(const int *digits, int digit_count)
{
    if (digit_count > MAX_VALUE_DIGITS)
        return 0;
    int value = 0, packed_count = 0;
    for (int digit = 1; digit <= 9; digit++)
        for (int i = 0; i < digit_count; i++)
            if (digits[i] == digit) {
                value = 10 * value + digit;
                packed_count++;
            }
    return packed_count == digit_count ? value : 0;
}

int unpack_value_digits(int value, int digits[MAX_VALUE_DIGITS])
{
    int digit_count = 0;
    for (int rest = value; rest > 0 && digit_count < MAX_VALUE_DIGITS; rest /= 10)
        digit_count++;
    for (int i = digit_count - 1; i >= 0; i--, value /= 10)
        digits[i] = value % 10;
    return digit_count;
}

cell_set constraint_view_get_cells(const constraint_view *view)
{
    cell_set cells = {};
    for (int i = 0; i < view->cell_count; i++)
        add_cell(&cells, view->cells[i]);
    return cells;
}

// Returns whether the cells are a maximal straight run with the given step.
static bool is_full_run(const constraint_view *view, int size, int row_step, int column_step)
{
    for (int i = -1; i <= view->cell_count; i++) {
        const int row = view->cells[0] / size + i * row_step;
        const int column = view->cells[0] % size + i * column_step;
        const bool is_inside = row >= 0 && row < size && column >= 0 && column < size;
        if (i < 0 || i == view->cell_count ? is_inside
                                           : !is_inside || view->cells[i] != row * size + column)
            return false;
    }
    return true;
}

static bool is_vertex_block(const constraint_view *view, int size)
{
    const cell_set cells = constraint_view_get_cells(view);
    const int corner = get_first_cell(cells);
    return view->cell_count == 4 && corner % size + 1 < size && corner / size + 1 < size &&
           has_cell(cells, corner + 1) && has_cell(cells, corner + size) &&
           has_cell(cells, corner + size + 1);
}

static bool forms_site(const constraint_view *view, int size)
{
    const cell_index *cells = view->cells;
    switch (view->handler->site) {
    case SITE_CELL:
        return view->cell_count == 1;
    case SITE_EDGE:
        return view->cell_count == 2 &&
               abs(cells[0] / size - cells[1] / size) + abs(cells[0] % size - cells[1] % size) == 1;
    case SITE_VERTEX:
        return is_vertex_block(view, size);
    case SITE_PATH:
        return view->cell_count >= 2;
    case SITE_LINE:
        return is_full_run(view, size, 0, 1) || is_full_run(view, size, 1, 0);
    case SITE_DIAGONAL:
        return is_full_run(view, size, 1, 1) || is_full_run(view, size, 1, -1) ||
               is_full_run(view, size, -1, 1) || is_full_run(view, size, -1, -1);
    case SITE_NONE:
    case SITE_AREA:
        break;
    }
    return true;
}

bool constraint_view_is_valid(const constraint_view *view, int size)
{
    for (int i = 0; i < view->cell_count; i++)
        if (view->cells[i] >= size * size)
            return false;
    const constraint_handler *handler = view->handler;
    return view->cell_count > 0 && forms_site(view, size) &&
           (!handler->has_distinct_digits ||
            count_cells(constraint_view_get_cells(view)) == view->cell_count) &&
           (!handler->is_valid || handler->is_valid(view, size));
}

void list_line_cells(int size, bool is_column, int line, cell_index cells[MAX_SIZE])
{
    for (int i = 0; i < size; i++)
        cells[i] = (cell_index)(is_column ? i * size + line : line * size + i);
}

bool constraint_list_append(constraint_list *list, const constraint_view *view)
{
    const int count = list->count;
    const int offset =
        count ? list->items[count - 1].cell_offset + list->items[count - 1].cell_count : 0;
    if (count == MAX_LISTED_CONSTRAINTS || view->cell_count < 0 ||
        view->cell_count > MAX_CONSTRAINT_LENGTH || offset + view->cell_count > MAX_LISTED_CELLS)
        return false;
    for (int i = 0; i < view->cell_count; i++)
        list->cells[offset + i] = view->cells[i];
    list->items[count].handler = view->handler;
    list->items[count].value = view->value;
    list->items[count].cell_offset = (uint16_t)offset;
    list->items[count].cell_count = (uint16_t)view->cell_count;
    list->count++;
    return true;
}

void constraint_list_remove(constraint_list *list, int index)
{
    const int offset = list->items[index].cell_offset, cell_count = list->items[index].cell_count;
    memmove(&list->cells[offset], &list->cells[offset + cell_count],
            (size_t)(MAX_LISTED_CELLS - offset - cell_count) * sizeof *list->cells);
    list->count--;
    for (int i = index; i < list->count; i++) {
        list->items[i] = list->items[i + 1];
        list->items[i].cell_offset -= (uint16_t)cell_count;
    }
}

cell_set find_infeasible_cells(const constraint_view *view, int size, const uint8_t *digits)
{
    digit_set candidates[MAX_CONSTRAINT_LENGTH];
    cell_set filled_cells = {};
    for (int i = 0; i < view->cell_count; i++) {
        const int digit = digits[view->cells[i]];
        candidates[i] = (digit_set)(digit ? digit_to_set(digit) : get_digit_range(1, size));
        if (digit)
            add_cell(&filled_cells, view->cells[i]);
    }
    return view->handler->propagate(view, size, candidates) ? (cell_set){} : filled_cells;
}
