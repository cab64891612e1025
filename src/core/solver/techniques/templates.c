// Searches for the templates of one digit.
#include "core/solver/techniques/templates.h"

constexpr int MAX_TEMPLATE_NODES = 1000;

typedef struct {
    const candidate_grid *grid;
    cell_set uncovered; // the candidates that are in none of the templates found
    int nodes_left;
} template_search;

// Adds `cell` to a partial template, which lacks the digit in `open_units` and allows it in
// `allowed_cells`. Returns whether that can be completed.
static bool extend_template(template_search *search, int cell, unit_set open_units,
                            const cell_set *allowed_cells)
{
    const candidate_grid *grid = search->grid;
    const cell_set remaining_cells = *allowed_cells & ~grid->peers[cell];
    open_units &= ~grid->cell_units[cell];
    bool is_complete = !open_units;
    if (open_units && --search->nodes_left > 0)
        FOR_CELLS (next, remaining_cells & grid->units[__builtin_ctzll(open_units)])
            if ((is_complete = extend_template(search, next, open_units, &remaining_cells)))
                break;
    if (is_complete)
        search->uncovered &= ~cell_to_set(cell);
    return is_complete;
}

bool is_covered_by_templates(const candidate_grid *grid, int digit)
{
    unit_set open_units = 0;
    for (int unit = 0; unit < grid->unit_count; unit++)
        open_units |= (unit_set)(grid->position_masks[unit][digit - 1] != 0) << unit;
    template_search search = {grid, grid->cells_by_digit[digit], MAX_TEMPLATE_NODES};
    while (has_any_cell(search.uncovered))
        if (!extend_template(&search, get_first_cell(search.uncovered), open_units,
                             &grid->cells_by_digit[digit]))
            return false;
    return true;
}
