// Edits of the constraints that a spec lists.
#include "core/constraints/listed.h"

bool spec_add_constraint(puzzle_spec *spec, const constraint_view *view)
{
    if (view->cell_count > MAX_CONSTRAINT_LENGTH)
        return false;
    cell_index cells[MAX_CONSTRAINT_LENGTH];
    constraint_view copy = {view->handler, view->value, 0, cells};
    for (int i = 0; i < view->cell_count; i++) {
        bool is_repeated = false;
        for (int j = 0; j < i && view->handler->has_distinct_digits; j++)
            is_repeated |= view->cells[j] == view->cells[i];
        if (!is_repeated)
            cells[copy.cell_count++] = view->cells[i];
    }
    if (!constraint_list_append(&spec->constraints, &copy))
        return false;
    spec->rule_flags |= registry_get_rule_flag(view->handler);
    return true;
}

// Returns the cells of the areas that have a sum.
static cell_set find_caged_cells(const puzzle_spec *spec)
{
    const int cell_count = spec->size * spec->size;
    uint8_t labels[MAX_CELLS];
    bool has_sum[MAX_CELLS] = {};
    label_areas(spec->size, &spec->cage_edges, labels);
    for (int cell = 0; cell < cell_count; cell++)
        has_sum[labels[cell]] |= spec->sums[cell] != 0;
    cell_set cells = {};
    for (int cell = 0; cell < cell_count; cell++)
        if (has_sum[labels[cell]])
            add_cell(&cells, cell);
    return cells;
}

bool spec_add_cage(puzzle_spec *spec, cell_set cells, int sum)
{
    cell_index cell_list[MAX_CELLS];
    int cell_count = 0;
    FOR_CELLS (cell, cells)
        cell_list[cell_count++] = (cell_index)cell;
    uint8_t labels[MAX_CELLS];
    const edge_set outline = find_outline_edges(spec->size, cells);
    label_areas(spec->size, &outline, labels);
    bool is_connected = cell_count > 0;
    for (int i = 1; i < cell_count; i++)
        is_connected &= labels[cell_list[i]] == labels[cell_list[0]];
    if (sum <= 0 || sum > UINT8_MAX || !is_connected ||
        has_any_cell(cells & find_caged_cells(spec)))
        return spec_add_constraint(spec,
                                   &(constraint_view){&cage_handler, sum, cell_count, cell_list});
    spec_enclose_cells(spec, cells);
    spec->sums[cell_list[0]] = (uint8_t)sum;
    spec->rule_flags |= RULE_KILLER;
    return true;
}

static void update_uncertain_cells(const puzzle_spec *spec, spec_uncertainty *uncertainty)
{
    uncertainty->constraint_cells = (cell_set){};
    for (int i = 0; i < spec->constraints.count; i++) {
        const constraint_view view = constraint_list_get(&spec->constraints, i);
        for (int j = 0; j < view.cell_count && uncertainty->constraints[i]; j++)
            if (view.cells[j] < spec->size * spec->size)
                add_cell(&uncertainty->constraint_cells, view.cells[j]);
    }
}

void spec_remove_constraint(puzzle_spec *spec, spec_uncertainty *uncertainty, int index)
{
    constraint_list_remove(&spec->constraints, index);
    if (!uncertainty)
        return;
    for (int i = index; i < spec->constraints.count; i++)
        uncertainty->constraints[i] = uncertainty->constraints[i + 1];
    spec_set_constraint_uncertainty(spec, uncertainty, spec->constraints.count, false);
}

bool spec_replace_constraint(puzzle_spec *spec, spec_uncertainty *uncertainty,
                             const constraint_view *view)
{
    const cell_set cells = constraint_view_get_cells(view);
    for (int i = spec->constraints.count - 1; i >= 0; i--) {
        const constraint_view other = constraint_list_get(&spec->constraints, i);
        if (other.handler->site == view->handler->site &&
            !has_any_cell(constraint_view_get_cells(&other) ^ cells))
            spec_remove_constraint(spec, uncertainty, i);
    }
    return spec_add_constraint(spec, view);
}

void spec_set_constraint_uncertainty(const puzzle_spec *spec, spec_uncertainty *uncertainty,
                                     int index, bool is_uncertain)
{
    if (!uncertainty)
        return;
    uncertainty->constraints[index] = is_uncertain;
    update_uncertain_cells(spec, uncertainty);
}
