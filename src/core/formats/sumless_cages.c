// Converts cages without a sum between listed constraints and boundary edges.
#include "core/formats/sumless_cages.h"

#include "core/constraints/listed.h"

cell_set find_cage_area(const puzzle_spec *spec, int cell)
{
    uint8_t labels[MAX_CELLS];
    label_areas(spec->size, &spec->cage_edges, labels);
    cell_set area = {};
    for (int other = 0; other < spec->size * spec->size; other++)
        if (labels[other] == labels[cell])
            add_cell(&area, other);
    return area;
}

cell_set find_sum_cells(const puzzle_spec *spec, cell_set cells)
{
    FOR_CELLS (cell, cells)
        if (!spec->sums[cell])
            remove_cell(&cells, cell);
    return cells;
}

// Returns whether `cells` have a cell of an area with a sum or with one of `markers`.
static bool overlaps_enclosed_cage(const puzzle_spec *spec, cell_set cells, cell_set markers)
{
    while (has_any_cell(cells)) {
        const cell_set area = find_cage_area(spec, get_first_cell(cells));
        if (has_any_cell(find_sum_cells(spec, area) | (area & markers)))
            return true;
        cells &= ~area;
    }
    return false;
}

cell_set convert_cages_to_edges(puzzle_spec *spec, spec_uncertainty *uncertainty, cell_set cells)
{
    cell_set markers = {};
    for (int i = spec->constraints.count - 1; i >= 0; i--) {
        const constraint_view view = constraint_list_get(&spec->constraints, i);
        const cell_set cage = constraint_view_get_cells(&view);
        if (view.handler != &cage_handler || view.value || !has_any_cell(cage & cells) ||
            overlaps_enclosed_cage(spec, cage, markers))
            continue;
        const edge_set previous_edges = spec->cage_edges;
        spec_enclose_cells(spec, cage);
        if (has_any_cell(find_cage_area(spec, view.cells[0]) ^ cage)) {
            spec->cage_edges = previous_edges;
            continue;
        }
        add_cell(&markers, get_first_cell(cage));
        spec_remove_constraint(spec, uncertainty, i);
    }
    return markers;
}

bool list_marked_cages(puzzle_spec *spec, cell_set markers)
{
    while (has_any_cell(markers)) {
        const cell_set area = find_cage_area(spec, get_first_cell(markers));
        if (!has_any_cell(find_sum_cells(spec, area)) && !spec_add_cage(spec, area, 0))
            return false;
        markers &= ~area;
    }
    return true;
}
