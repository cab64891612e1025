// Conversion between the boundary edges of a puzzle_spec and labeled areas.
#include "core/puzzle/spec.h"

#include <string.h>

edge_set spec_get_border_edges(const puzzle_spec *spec)
{
    return spec->rule_flags & RULE_JIGSAW ? spec->region_edges
                                          : find_box_edges(spec->size, spec->box_width);
}

cell_set get_uncertain_spec_cells(int size, const spec_uncertainty *uncertainty)
{
    cell_set cells = uncertainty->sums | uncertainty->constraint_cells |
                     uncertainty->unknown_drawings | uncertainty->missing_constraints;
    for (int axis = 0; axis < 2; axis++)
        FOR_CELLS (cell,
                   uncertainty->region_edges.after[axis] | uncertainty->cage_edges.after[axis])
            if (get_neighbor_cell(size, cell, axis) >= 0)
                cells |= cell_to_set(cell) | cell_to_set(get_neighbor_cell(size, cell, axis));
    return cells;
}

// Copies the label of `start_cell` to every cell that is connected to it.
static void flood_fill(int size, const edge_set *edges, int start_cell, cell_set *visited,
                       uint8_t *labels)
{
    cell_index stack[MAX_CELLS] = {(cell_index)start_cell};
    add_cell(visited, start_cell);
    for (int depth = 1; depth > 0;) {
        const int cell = stack[--depth];
        labels[cell] = labels[start_cell];
        for (int side = 0; side < 4; side++) { // right, below, left, above
            const int axis = side & 1, neighbor = cell + (side & 2 ? -1 : 1) * (axis ? size : 1);
            const int edge_cell = side & 2 ? neighbor : cell;
            if (edge_cell < 0 || get_neighbor_cell(size, edge_cell, axis) < 0 ||
                has_cell(*visited, neighbor) || has_cell(edges->after[axis], edge_cell))
                continue;
            add_cell(visited, neighbor);
            stack[depth++] = (cell_index)neighbor;
        }
    }
}

int label_areas(int size, const edge_set *edges, uint8_t labels[MAX_CELLS])
{
    memset(labels, 0, MAX_CELLS);
    cell_set visited = {};
    int area_count = 0;
    for (int cell = 0; cell < size * size; cell++)
        if (!has_cell(visited, cell)) {
            labels[cell] = (uint8_t)area_count++;
            flood_fill(size, edges, cell, &visited, labels);
        }
    return area_count;
}

int list_area_cells(int size, const uint8_t *labels, int label, cell_index cells[MAX_CELLS])
{
    int cell_count = 0;
    for (int cell = 0; cell < size * size; cell++)
        if (labels[cell] == label)
            cells[cell_count++] = (cell_index)cell;
    return cell_count;
}

edge_set find_boundary_edges(int size, const uint8_t *labels)
{
    edge_set edges = {};
    for (int axis = 0; axis < 2; axis++)
        for (int cell = 0; cell < size * size; cell++) {
            const int neighbor = get_neighbor_cell(size, cell, axis);
            if (neighbor >= 0 && labels[neighbor] != labels[cell])
                add_cell(&edges.after[axis], cell);
        }
    return edges;
}

edge_set find_box_edges(int size, int box_width)
{
    uint8_t boxes[MAX_CELLS] = {};
    for (int cell = 0; cell < size * size; cell++)
        boxes[cell] = (uint8_t)get_box_index(size, box_width, cell);
    return find_boundary_edges(size, boxes);
}

edge_set find_outline_edges(int size, cell_set cells)
{
    uint8_t labels[MAX_CELLS] = {};
    FOR_CELLS (cell, cells)
        labels[cell] = 1;
    return find_boundary_edges(size, labels);
}

void spec_enclose_cells(puzzle_spec *spec, cell_set cells)
{
    const edge_set outline = find_outline_edges(spec->size, cells);
    for (int axis = 0; axis < 2; axis++)
        spec->cage_edges.after[axis] =
            (spec->cage_edges.after[axis] & ~cells) | outline.after[axis];
}

int compute_grid_size(int cell_count)
{
    int size = 2;
    while (size * size < cell_count)
        size++;
    return size * size == cell_count ? size : 0;
}

int get_default_box_width(int size)
{
    int box_height = 1;
    for (int divisor = 2; divisor * divisor <= size; divisor++)
        if (size % divisor == 0)
            box_height = divisor;
    return size / box_height;
}
