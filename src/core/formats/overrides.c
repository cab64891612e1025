// Applies fixes to specs and states.
#include "core/formats/overrides.h"

#include "core/formats/sumless_cages.h"

#include <string.h>

int fix_find_cell(const puzzle_fix *fix, const puzzle_spec *spec)
{
    const int cell = fix->row * spec->size + fix->column;
    return spec_count_parts(spec) > 1 ? map_part_cell(fix->part, cell, spec->part) : cell;
}

nine_kind fix_get_cell_class(const puzzle_fix *fix, nine_kind current_class)
{
    if (!fix->digit)
        return fix->notes ? NINE_NOTES : NINE_EMPTY;
    if (fix->cell_class != NINE_EMPTY)
        return fix->cell_class;
    return current_class == NINE_ENTRY ? NINE_ENTRY : NINE_GIVEN;
}

bool overrides_add_fix(grid_overrides *overrides, puzzle_fix fix, const puzzle_spec *spec)
{
    for (int i = 0; fix.target == FIX_TARGET_CELL && i < overrides->fix_count; i++) {
        puzzle_fix *earlier = &overrides->fixes[i];
        if (earlier->target != FIX_TARGET_CELL ||
            fix_find_cell(earlier, spec) != fix_find_cell(&fix, spec))
            continue;
        if (!earlier->digit || earlier->cell_class != NINE_EMPTY) // it has determined the class
            fix.cell_class = fix_get_cell_class(&fix, fix_get_cell_class(earlier, NINE_EMPTY));
        // The order of the fixes affects inference, so a repeated digit keeps its position.
        if (earlier->digit == fix.digit) {
            *earlier = fix;
            return true;
        }
        overrides->fix_count--;
        memmove(earlier, earlier + 1, (size_t)(overrides->fix_count - i) * sizeof *earlier);
        break;
    }
    if (overrides->fix_count == MAX_OVERRIDE_FIXES)
        return false;
    overrides->fixes[overrides->fix_count++] = fix;
    return true;
}

// Any cell of a valid cage stands for the one that has its sum. In an area with too many cells or
// several sums, `cell` stands for itself.
static int find_sum_cell(const puzzle_spec *spec, int cell)
{
    const cell_set area = find_cage_area(spec, cell), sum_cells = find_sum_cells(spec, area);
    return is_single_cell(sum_cells) && count_cells(area) <= spec->size ? get_first_cell(sum_cells)
                                                                        : cell;
}

static void apply_edge_fix(const puzzle_fix *fix, int cell, puzzle_spec *spec,
                           spec_uncertainty *uncertainty)
{
    const bool is_border = fix->target == FIX_TARGET_BORDER;
    edge_set *edges = is_border ? &spec->region_edges : &spec->cage_edges;
    edge_set *uncertain_edges = is_border ? &uncertainty->region_edges : &uncertainty->cage_edges;
    (fix->digit ? add_cell : remove_cell)(&edges->after[fix->axis], cell);
    remove_cell(&uncertain_edges->after[fix->axis], cell);
    if (is_border)
        memset(spec->region_labels, 0, sizeof spec->region_labels);
}

// A cage without a sum is changed like any other, so it is temporarily converted to edges.
static void apply_wall_or_sum_fix(const puzzle_fix *fix, int cell, puzzle_spec *spec,
                                  spec_uncertainty *uncertainty)
{
    const bool is_sum = fix->target == FIX_TARGET_SUM;
    const int other_cell = is_sum ? cell : get_neighbor_cell(spec->size, cell, fix->axis);
    const cell_set cells = cell_to_set(cell) | cell_to_set(other_cell);
    const cell_set markers = convert_cages_to_edges(spec, uncertainty, cells);
    if (is_sum) {
        const int sum_cell = find_sum_cell(spec, cell);
        spec->sums[sum_cell] = fix->digit;
        remove_cell(&uncertainty->sums, sum_cell);
        return;
    }
    apply_edge_fix(fix, cell, spec, uncertainty);
    if (!list_marked_cages(spec, markers))
        uncertainty->unknown_drawings |= cells;
}

void fix_apply_to_spec(const puzzle_fix *fix, puzzle_spec *spec, spec_uncertainty *uncertainty)
{
    if (spec_count_parts(spec) > 1 && fix->part != spec->part)
        return;
    if (fix->target == FIX_TARGET_CONSTRAINT)
        constraint_fix_apply(&fix->constraint, spec, uncertainty);
    else if (fix->target == FIX_TARGET_BORDER)
        apply_edge_fix(fix, fix_find_cell(fix, spec), spec, uncertainty);
    else
        apply_wall_or_sum_fix(fix, fix_find_cell(fix, spec), spec, uncertainty);
}

static void apply_spec_fix(const puzzle_fix *fix, puzzle_part part)
{
    puzzle_state *state = part.state;
    puzzle_spec spec = state->constraints->spec;
    state->uncertain &= ~get_uncertain_spec_cells(spec.size, &state->spec_uncertainty);
    fix_apply_to_spec(fix, &spec, &state->spec_uncertainty);
    state->uncertain |= get_uncertain_spec_cells(spec.size, &state->spec_uncertainty);
    constraint_set_build(part.storage, &spec);
    state->constraints = part.storage;
}

static void set_cell(puzzle_state *state, int cell, const puzzle_fix *fix, bool is_given)
{
    state->givens.digit[cell] = is_given ? fix->digit : 0;
    state->entries.digit[cell] = is_given ? 0 : fix->digit;
    state_set_notes(state, cell, fix->notes);
    remove_cell(&state->uncertain, cell);
    state->uncertain |=
        get_uncertain_spec_cells(state->constraints->size, &state->spec_uncertainty);
}

void fix_apply_to_puzzle(const puzzle_fix *fix, int part_index, const whole_puzzle *puzzle)
{
    if (fix->target != FIX_TARGET_CELL) {
        apply_spec_fix(fix, puzzle->parts[part_index]);
        return;
    }
    const puzzle_state *state = puzzle->parts[part_index].state;
    const int cell = fix->row * state->constraints->size + fix->column;
    const bool is_given = fix_get_cell_class(fix, state_get_cell_class(state, cell)) == NINE_GIVEN;
    for (int part = 0; part < puzzle->part_count; part++) {
        const int part_cell = map_part_cell(part_index, cell, part);
        if (part_cell >= 0)
            set_cell(puzzle->parts[part].state, part_cell, fix, is_given);
    }
}
