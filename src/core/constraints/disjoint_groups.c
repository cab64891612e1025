// The disjoint group: a unit of the cells that have the same position in their boxes. In a jigsaw,
// the position is that in the reading order of a region.
#include "core/constraints/unit.h"

extern const constraint_handler disjoint_groups_handler;

static const char *get_name(const constraint_view *view)
{
    static const char names[MAX_SIZE][sizeof "disjoint group 16"] =
        NUMBERED_NAMES("disjoint group ");
    return names[view->value];
}

static void generate_groups(constraint_set *constraints)
{
    const int size = constraints->size;
    const cell_group *boxes = &constraints->groups[2 * size]; // after the rows and columns
    if (constraints->group_count < 3 * size || boxes->type > GROUP_REGION)
        return; // the regions are invalid
    for (int position = 0; position < size; position++) {
        cell_set group_cells = {};
        for (int box = 0; box < size; box++)
            add_cell(&group_cells, boxes[box].cells[position]);
        cell_index cells[MAX_SIZE];
        constraint_view view = {&disjoint_groups_handler, position, 0, cells};
        FOR_CELLS (cell, group_cells)
            cells[view.cell_count++] = (cell_index)cell;
        constraint_set_add_group(constraints, GROUP_DISJOINT, &view);
    }
}

const constraint_handler disjoint_groups_handler = {
    .type_name = "disjoint-group",
    .description = "Cells at the same position in their boxes differ.",
    UNIT_HANDLER_FIELDS,
    .get_name = get_name,
    .generate = generate_groups,
};
