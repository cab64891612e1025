// Random constraints of every listed type, and a checker that shares no code with their handlers.
#include "variant_checker.h"

#include <stdlib.h>

const constraint_handler *const LISTED_TYPES[LISTED_TYPE_COUNT] = {
    &thermo_handler,     &arrow_handler,     &white_dot_handler, &black_dot_handler,
    &bar_handler,        &x_handler,         &v_handler,         &greater_handler,
    &odd_handler,        &even_handler,      &whisper_handler,   &renban_handler,
    &palindrome_handler, &quadruple_handler, &sandwich_handler,  &little_killer_handler,
    &cage_handler};

static int sum_digits(const int *digits, int count)
{
    return count ? digits[0] + sum_digits(digits + 1, count - 1) : 0;
}

static int get_sandwich_sum(const int *digits, int size)
{
    int sum = 0, crust_count = 0;
    for (int i = 0; i < size; i++)
        if (digits[i] == 1 || digits[i] == size)
            crust_count++;
        else if (crust_count == 1)
            sum += digits[i];
    return sum;
}

// Returns whether the digits at the indexes `i` < `j` are compatible.
static bool check_pair(const constraint_view *view, int size, const int *digits, int i, int j)
{
    const constraint_handler *type = view->handler;
    const int a = digits[i], b = digits[j];
    return type == &thermo_handler                              ? a < b
           : type == &white_dot_handler || type == &bar_handler ? abs(a - b) == 1
           : type == &black_dot_handler                         ? a == 2 * b || b == 2 * a
           : type == &x_handler                                 ? a + b == 10
           : type == &v_handler                                 ? a + b == 5
           : type == &greater_handler                           ? a > b
           : type == &whisper_handler    ? j > i + 1 || 2 * abs(a - b) >= size
           : type == &renban_handler     ? a != b && abs(a - b) < view->cell_count
           : type == &palindrome_handler ? i + j != view->cell_count - 1 || a == b
           : type == &cage_handler || type == &sandwich_handler ? a != b
                                                                : true;
}

static bool check_quadruple(int value, const int *digits)
{
    int counts[10] = {};
    for (int i = 0; i < 4; i++)
        counts[digits[i]]++;
    for (; value; value /= 10)
        if (!counts[value % 10]--)
            return false;
    return true;
}

bool check_constraint(const constraint_view *view, int size, const int *digits)
{
    const constraint_handler *type = view->handler;
    for (int j = 0; j < view->cell_count; j++)
        for (int i = 0; i < j; i++)
            if (!check_pair(view, size, digits, i, j))
                return false;
    const int sum = sum_digits(digits, view->cell_count);
    return type == &arrow_handler                          ? sum == 2 * digits[0]
           : type == &odd_handler || type == &even_handler ? sum % 2 == (type == &odd_handler)
           : type == &quadruple_handler                    ? check_quadruple(view->value, digits)
           : type == &sandwich_handler ? get_sandwich_sum(digits, size) == view->value
           : type == &cage_handler || type == &little_killer_handler
               ? !view->value || sum == view->value
               : true;
}

// Writes up to `max_count` cells from a random one, and returns their number. A `row_step` of 0
// gives a random walk; otherwise the cells are a diagonal from the top or bottom row.
static int walk_cells(uint64_t *seed, int size, int max_count, int row_step, cell_index *cells)
{
    int row = row_step ? (row_step > 0 ? 0 : size - 1) : random_below(seed, size);
    int column = random_below(seed, size), count = 0;
    const int column_step = 2 * random_below(seed, 2) - 1;
    while (count < max_count && row >= 0 && row < size && column >= 0 && column < size) {
        cells[count++] = (cell_index)(row * size + column);
        row += row_step ? row_step : random_below(seed, 3) - 1;
        column += row_step ? column_step : random_below(seed, 3) - 1;
    }
    return count;
}

static int choose_cells(uint64_t *seed, constraint_site site, int size, cell_index *cells)
{
    if (site == SITE_LINE) {
        const bool is_column = random_below(seed, 2);
        list_line_cells(size, is_column, random_below(seed, size), cells);
        return size;
    }
    if (site == SITE_VERTEX) {
        const int corner = random_below(seed, size * size);
        for (int i = 0; i < 4; i++)
            cells[i] = (cell_index)(corner + i / 2 * size + i % 2);
        return 4;
    }
    if (site == SITE_DIAGONAL)
        return walk_cells(seed, size, size, 2 * random_below(seed, 2) - 1, cells);
    return walk_cells(seed, size,
                      site == SITE_CELL   ? 1
                      : site == SITE_EDGE ? 2
                                          : 2 + random_below(seed, 4),
                      0, cells);
}

constraint_view make_random_constraint(uint64_t *seed, const constraint_handler *handler, int size,
                                       const digit_board *solution, cell_index cells[MAX_SIZE])
{
    constraint_view view = {.handler = handler, .cells = cells};
    do {
        view.cell_count = choose_cells(seed, handler->site, size, cells);
        int digits[MAX_SIZE] = {};
        for (int i = 0; i < view.cell_count; i++)
            digits[i] = solution ? solution->digit[cells[i]] : 1 + random_below(seed, size);
        if (handler == &sandwich_handler)
            view.value = solution ? get_sandwich_sum(digits, size)
                                  : random_below(seed, size * (size - 1) / 2);
        else if (handler->value_kind == VALUE_DIGITS)
            view.value = pack_value_digits(digits, 1 + random_below(seed, 4));
        else if (handler->value_kind == VALUE_SUM)
            view.value = random_below(seed, 5) ? sum_digits(digits, view.cell_count) : 0;
    } while (!constraint_view_is_valid(&view, size));
    return view;
}

void add_satisfied_constraint(uint64_t *seed, const constraint_handler *handler,
                              const digit_board *solution, puzzle_spec *spec)
{
    for (int attempt = 0; attempt < 200; attempt++) {
        cell_index cells[MAX_SIZE];
        const constraint_view view =
            make_random_constraint(seed, handler, spec->size, solution, cells);
        int digits[MAX_SIZE] = {};
        for (int i = 0; i < view.cell_count; i++)
            digits[i] = solution->digit[cells[i]];
        if (check_constraint(&view, spec->size, digits) &&
            (handler == &cage_handler
                 ? spec_add_cage(spec, constraint_view_get_cells(&view), view.value)
                 : spec_add_constraint(spec, &view)))
            return;
    }
}
