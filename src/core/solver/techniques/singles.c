// Singles: a cell with one candidate, or a digit with one possible cell in a unit.
#include "core/solver/techniques/techniques.h"

bool find_last_cell(const candidate_grid *grid, const solver_technique *technique,
                    solver_step *step)
{
    for (int unit = grid->unit_count - 1; unit >= 0; unit--) {
        cell_set empty = grid->empty & grid->units[unit];
        if (!is_unit_changed(grid, technique, unit) || !is_single_cell(empty))
            continue;
        int cell = get_first_cell(empty);
        step_place(step, cell, get_first_digit(grid->candidates[cell]));
        append_format(&step->explanation,
                      "There is one empty cell left in {unit}, and only {digit} is missing.", unit,
                      step->digit);
        return step_finish(step, technique->name, technique->rating, unit_to_set(unit));
    }
    return false;
}

// Returns the digits that are candidates in exactly one cell of `unit`.
static digit_set find_unique_digits(const candidate_grid *grid, int unit)
{
    unsigned in_one_cell = 0, in_two_cells = 0;
    for (int position = 0; position < grid->size; position++) {
        const unsigned digits = grid->candidates[grid->constraints->groups[unit].cells[position]];
        in_two_cells |= in_one_cell & digits;
        in_one_cell |= digits;
    }
    return (digit_set)(in_one_cell & ~in_two_cells);
}

bool find_hidden_single(const candidate_grid *grid, const solver_technique *technique,
                        solver_step *step)
{
    for (int unit = get_first_unit(grid, technique); unit < get_end_unit(grid, technique); unit++) {
        const int digit = is_unit_changed(grid, technique, unit)
                              ? get_first_digit(find_unique_digits(grid, unit))
                              : 0;
        if (!digit)
            continue;
        step_place(step, get_first_cell(grid->cells_by_digit[digit] & grid->units[unit]), digit);
        explain_constraint_exclusions(grid, grid->units[unit], digit_to_set(digit),
                                      &step->explanation);
        append_format(&step->explanation, "In {unit}, only one cell can take {digit}.", unit,
                      digit);
        return step_finish(step, technique->name, technique->rating, unit_to_set(unit));
    }
    return false;
}

void place_hidden_singles(candidate_grid *grid, int first_unit, int searched_version)
{
    while (searched_version < grid->version && has_any_cell(grid->empty)) {
        const int start_version = grid->version;
        for (int unit = grid->unit_count - 1; unit >= first_unit; unit--)
            if (grid->unit_versions[unit] > searched_version)
                FOR_DIGITS (digit, find_unique_digits(grid, unit))
                    candidate_grid_place(
                        grid, get_first_cell(grid->cells_by_digit[digit] & grid->units[unit]),
                        digit);
        searched_version = start_version;
    }
}

bool find_naked_single(const candidate_grid *grid, const solver_technique *technique,
                       solver_step *step)
{
    FOR_CELLS (cell, grid->empty) {
        if (!is_single_bit(grid->candidates[cell]))
            continue;
        step_place(step, cell, get_first_digit(grid->candidates[cell]));
        explain_constraint_exclusions(grid, cell_to_set(cell), get_all_digits(grid->constraints),
                                      &step->explanation);
        append_format(&step->explanation, "In {cell}, every digit but {digit} is ruled out.", cell,
                      step->digit);
        return step_finish(step, technique->name, technique->rating,
                           unit_to_set(get_box_unit(grid, cell)));
    }
    return false;
}
