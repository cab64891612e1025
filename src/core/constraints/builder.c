// Builds a constraint_set from a puzzle_spec and the registry. core/puzzle/constraint_set.h has the
// declarations.
#include "core/constraints/registry.h"
#include "core/constraints/unit.h"

// A classic unit is three triples of cells. `step` is the index distance within a triple, and
// `stride` that between triples.
// clang-format off
#define TRIPLE(first, step) (first), (first) + (step), (first) + 2 * (step)
#define CLASSIC_UNIT(handler, type, number, first, step, stride) \
    {&(handler), type, number, 9, 0,                             \
     {TRIPLE(first, step), TRIPLE((first) + (stride), step), TRIPLE((first) + 2 * (stride), step)}}
#define ROW(i) CLASSIC_UNIT(row_handler, GROUP_ROW, i, 9 * (i), 1, 3)
#define COLUMN(i) CLASSIC_UNIT(column_handler, GROUP_COLUMN, i, i, 9, 27)
#define BOX(i) CLASSIC_UNIT(box_handler, GROUP_BOX, i, (i) / 3 * 27 + (i) % 3 * 3, 1, 9)
#define NINE_UNITS(UNIT) UNIT(0), UNIT(1), UNIT(2), UNIT(3), UNIT(4), UNIT(5), UNIT(6), UNIT(7), UNIT(8)
// clang-format on

// A constant, so that a classic puzzle needs no set of its own.
const constraint_set classic_constraints = {
    .size = 9,
    .cell_count = 81,
    .box_width = 3,
    .box_height = 3,
    .is_classic = true,
    .unit_count = 27,
    .group_count = 27,
    .groups = {NINE_UNITS(ROW), NINE_UNITS(COLUMN), NINE_UNITS(BOX)},
    .spec = {.size = 9, .box_width = 3},
};

static bool has_valid_dimensions(const puzzle_spec *spec)
{
    if (spec->size < 2 || spec->size > MAX_SIZE || spec->box_width < 0 ||
        (spec->box_width && spec->size % spec->box_width))
        return false;
    return spec_count_parts(spec) == 1 ||
           (spec->size == 9 && spec->part >= 0 && spec->part < spec_count_parts(spec));
}

static void add_listed_constraints(constraint_set *constraints)
{
    const puzzle_spec *spec = &constraints->spec;
    for (int i = 0; i < spec->constraints.count; i++) {
        const constraint_view view = constraint_list_get(&spec->constraints, i);
        if (registry_get_rule_flag(view.handler) & ~spec->rule_flags)
            continue;
        if (!constraint_view_is_valid(&view, constraints->size)) {
            const bool has_cell_in_grid =
                view.cell_count && view.cells[0] < constraints->cell_count;
            constraint_set_report_error(constraints, SPEC_ERROR_CONSTRAINT,
                                        has_cell_in_grid ? view.cells[0] : 0);
            continue;
        }
        constraints->has_corner_labels |= view.handler->has_corner_label;
        constraints->listed_indexes[constraints->listed_count++] = (uint8_t)i;
    }
}

bool constraint_set_build(constraint_set *constraints, const puzzle_spec *spec)
{
    puzzle_spec *stored_spec = &constraints->spec;
    if (spec != stored_spec)
        *stored_spec = *spec;
    constraints->spec_error = SPEC_VALID;
    constraints->spec_error_cell = 0;
    constraints->group_count = constraints->unit_count = constraints->listed_count = 0;
    constraints->pair_count = constraints->pair_rule_count = 0;
    constraints->has_corner_labels = false;
    if (!has_valid_dimensions(stored_spec)) {
        *stored_spec = classic_constraints.spec;
        constraint_set_report_error(constraints, SPEC_ERROR_SIZE, 0);
    }
    const int size = stored_spec->size;
    if (!stored_spec->box_width)
        stored_spec->box_width = get_default_box_width(size);
    constraints->size = size;
    constraints->cell_count = size * size;
    constraints->box_width = stored_spec->box_width;
    constraints->box_height = size / stored_spec->box_width;

    const unsigned unsupported_rules = find_unsupported_rules(stored_spec);
    if (unsupported_rules)
        constraint_set_report_error(constraints, SPEC_ERROR_CONSTRAINT, 0);
    else
        add_listed_constraints(constraints);
    const registry_entry *entry;
    for (int i = 0; (entry = registry_get_entry(i)); i++) {
        if (!is_entry_enabled(entry, stored_spec) || entry->rule_flag & unsupported_rules)
            continue;
        constraints->has_corner_labels |= entry->handler->has_corner_label;
        if (entry->handler->generate)
            entry->handler->generate(constraints);
    }
    constraints->is_classic = size == 9 && constraints->box_width == 3 &&
                              !stored_spec->rule_flags && !constraints->listed_count &&
                              !constraints->spec_error;
    return !constraints->spec_error;
}
