// Writes the size, rules, regions, cages and symbols of a record.
#include "core/formats/record_rules.h"

#include "core/constraints/registry.h"
#include "core/formats/record_constraints.h"
#include "core/formats/record_lists.h"
#include "core/formats/rule_names.h"
#include "core/formats/sumless_cages.h"

static void write_edges(json_writer *writer, const char *key, const constraint_set *constraints,
                        const edge_set *edges)
{
    char line[MAX_CELLS + 1] = "";
    for (int cell = 0; cell < constraints->cell_count; cell++)
        line[cell] =
            (char)('0' + has_cell(edges->after[0], cell) + 2 * has_cell(edges->after[1], cell));
    json_write_string(writer, key, line);
}

static void write_edge_names(json_writer *writer, const char *key,
                             const constraint_set *constraints, const edge_set *edges)
{
    json_begin(writer, key, '[');
    FOR_CELLS (cell, edges->after[0] | edges->after[1])
        for (int axis = 0; axis < 2; axis++) {
            char name[sizeof "r16c16-r16c16"];
            const int neighbor = get_neighbor_cell(constraints->size, cell, axis);
            if (!has_cell(edges->after[axis], cell) || neighbor < 0)
                continue;
            snprintf(name, sizeof name, "%s-%s", get_cell_name(constraints, cell),
                     get_cell_name(constraints, neighbor));
            json_write_string(writer, nullptr, name);
        }
    json_end(writer, ']');
}

static void write_regions(json_writer *writer, const puzzle_state *state)
{
    const constraint_set *constraints = state->constraints;
    char letters[MAX_CELLS + 1] = "";
    for (const cell_group *unit = constraints->groups;
         unit < constraints->groups + constraints->unit_count; unit++)
        for (int i = 0; unit->type == GROUP_REGION && i < unit->cell_count; i++)
            letters[unit->cells[i]] = (char)('a' + unit->number);
    json_write_string(writer, "regions", letters[0] ? letters : nullptr);
    write_edges(writer, "borders", constraints, &constraints->spec.region_edges);
    write_edge_names(writer, "doubtful_borders", constraints,
                     &state->spec_uncertainty.region_edges);
}

static void write_sum(json_writer *writer, const char *key, int sum)
{
    if (sum)
        json_write_integer(writer, key, sum);
    else
        json_write_string(writer, key, nullptr);
}

static void write_cages(json_writer *writer, const puzzle_state *state)
{
    const constraint_set *constraints = state->constraints;
    json_begin(writer, "cages", '[');
    for (int i = constraints->unit_count; i < constraints->group_count + constraints->listed_count;
         i++) {
        const constraint_view view = constraint_set_get(constraints, i);
        if (view.handler != &cage_handler)
            continue;
        json_begin(writer, nullptr, '{');
        write_sum(writer, "sum", view.value);
        record_write_cell_names(writer, "cells", constraints, constraint_view_get_cells(&view));
        json_end(writer, '}');
    }
    json_end(writer, ']');
    puzzle_spec spec = constraints->spec;
    const cell_set markers = convert_cages_to_edges(&spec, nullptr, ~(cell_set){});
    write_edges(writer, "walls", constraints, &spec.cage_edges);
    json_begin(writer, "sums", '{');
    for (int cell = 0; cell < constraints->cell_count; cell++)
        if (spec.sums[cell] || has_cell(markers, cell))
            write_sum(writer, get_cell_name(constraints, cell), spec.sums[cell]);
    json_end(writer, '}');
    write_edge_names(writer, "doubtful_walls", constraints, &state->spec_uncertainty.cage_edges);
    record_write_cell_names(writer, "doubtful_sums", constraints, state->spec_uncertainty.sums);
}

// Writes the listed constraints other than cages, or else the uncertain ones of any type.
static void write_constraints(json_writer *writer, const puzzle_state *state, bool only_uncertain)
{
    const constraint_set *constraints = state->constraints;
    json_begin(writer, only_uncertain ? "doubtful_constraints" : "constraints", '[');
    for (int i = 0; i < constraints->listed_count; i++) {
        const constraint_view view = constraint_set_get_listed(constraints, i);
        if (only_uncertain ? state->spec_uncertainty.constraints[constraints->listed_indexes[i]]
                           : view.handler != &cage_handler)
            record_write_constraint(writer, nullptr, &view, constraints->size);
    }
    json_end(writer, ']');
}

static void write_size_and_rules(json_writer *writer, const constraint_set *constraints)
{
    json_write_integer(writer, "size", constraints->size);
    json_begin(writer, "rules", '[');
    FOR_RULES (rule_flag, constraints->spec.rule_flags)
        json_write_string(writer, nullptr, get_rule_name(rule_flag));
    json_end(writer, ']');
    if (constraints->spec.rule_flags & RULE_JIGSAW)
        return;
    json_begin(writer, "box", '{');
    json_write_integer(writer, "width", constraints->box_width);
    json_write_integer(writer, "height", constraints->box_height);
    json_end(writer, '}');
}

void record_write_rules(json_writer *writer, const puzzle_state *state)
{
    const constraint_set *constraints = state->constraints;
    write_size_and_rules(writer, constraints);
    if (spec_count_parts(&constraints->spec) > 1)
        json_write_integer(writer, "part", constraints->spec.part + 1);
    if (constraints->spec.rule_flags & RULE_JIGSAW)
        write_regions(writer, state);
    if (constraints->spec.rule_flags & RULE_KILLER)
        write_cages(writer, state);
    if (constraints->listed_count ||
        (!constraints->is_classic && constraints->spec.rule_flags & get_listed_rule_flags())) {
        write_constraints(writer, state, false);
        write_constraints(writer, state, true);
    }
    const cell_set drawings = get_uncertain_drawings(&state->spec_uncertainty);
    if (has_any_cell(drawings))
        record_write_cell_names(writer, "doubtful_drawings", constraints, drawings);
    if (constraints->spec_error)
        json_write_string(writer, "flaw", get_spec_error_name(constraints->spec_error));
    if (!constraints->spec.symbols.count)
        return;
    json_begin(writer, "symbols", '[');
    for (int digit = 1; digit <= constraints->size; digit++)
        json_write_string(writer, nullptr, get_symbol_text(constraints, digit));
    json_end(writer, ']');
}
