// The region: a unit of any shape, which replaces the box in a jigsaw.
#include "core/constraints/unit.h"

extern const constraint_handler region_handler;

static const char *get_name(const constraint_view *view)
{
    static const char names[MAX_SIZE][sizeof "region 16"] = NUMBERED_NAMES("region ");
    return names[view->value];
}

// Adds all regions, or none if one of them is invalid.
static void generate_regions(constraint_set *constraints)
{
    uint8_t labels[MAX_CELLS];
    const int size = constraints->size, first_index = constraints->group_count;
    const puzzle_spec *spec = &constraints->spec;
    const int region_count =
        spec->region_labels[0] ? size : label_areas(size, &spec->region_edges, labels);
    for (int cell = 0; spec->region_labels[0] && cell < size * size; cell++)
        labels[cell] = spec->region_labels[cell] - 1;
    for (int region = 0; region < region_count; region++) {
        cell_index cells[MAX_CELLS];
        const constraint_view view = {&region_handler, region,
                                      list_area_cells(size, labels, region, cells), cells};
        if (!constraint_set_add_group(constraints, GROUP_REGION, &view)) {
            constraint_set_report_error(constraints, SPEC_ERROR_REGIONS, cells[0]);
            constraints->group_count = constraints->unit_count = first_index;
            return;
        }
    }
}

const constraint_handler region_handler = {
    .type_name = "region",
    .description = "Irregular regions replace the boxes.",
    UNIT_HANDLER_FIELDS,
    .get_name = get_name,
    .generate = generate_regions,
    .emit_spec_shapes = emit_borders,
};
