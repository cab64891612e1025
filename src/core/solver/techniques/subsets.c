// Naked and hidden subsets: N cells of a unit that have only N candidates, or N digits that are
// candidates in only N cells of a unit.
#include "core/solver/techniques/subset_search.h"
#include "core/solver/techniques/techniques.h"

bool find_naked_subset(const candidate_grid *grid, const solver_technique *technique,
                       solver_step *step)
{
    for (int unit = grid->unit_count - 1; unit >= 0; unit--) {
        if (!is_unit_changed(grid, technique, unit))
            continue;
        digit_set candidates[MAX_SIZE];
        get_unit_candidates(grid, unit, candidates);
        subset_match matches[MAX_SUBSETS];
        const int count =
            list_subsets(candidates, technique->parameter, technique->parameter, matches);
        for (int i = 0; i < count; i++) {
            const cell_set cells = positions_to_cells(grid, unit, matches[i].selection);
            const digit_set digits = matches[i].members;
            if (!step_eliminate(step, grid, grid->units[unit] & ~cells, digits))
                continue;
            step_add_pattern(step, grid, cells, digits);
            append_format(&step->explanation,
                          "In {unit}, {cells} can hold only {digits}, and use those up.", unit,
                          cells, digits);
            return step_finish(step, technique->name, technique->rating, unit_to_set(unit));
        }
    }
    return false;
}

// Adds to `step` a conclusion from the hidden subset of `digits` in `cells`. Returns false if there
// is none.
typedef bool subset_action(const candidate_grid *grid, int unit, cell_set cells, digit_set digits,
                           solver_step *step);

static bool eliminate_other_digits(const candidate_grid *grid, int /*unit*/, cell_set cells,
                                   digit_set digits, solver_step *step)
{
    return step_eliminate(step, grid, cells, get_all_digits(grid->constraints) & ~digits);
}

static bool place_hidden_single(const candidate_grid *grid, int unit, cell_set cells,
                                digit_set digits, solver_step *step)
{
    FOR_DIGITS (digit, get_all_digits(grid->constraints) & ~digits) {
        cell_set remaining_cells = grid->cells_by_digit[digit] & grid->units[unit] & ~cells;
        if (is_single_cell(remaining_cells)) {
            step_place(step, get_first_cell(remaining_cells), digit);
            return true;
        }
    }
    return false;
}

// Returns whether a cell of the hidden `subset` has a candidate that is not one of its digits.
static bool has_other_digit(const uint16_t position_masks[MAX_SIZE], subset_match subset)
{
    int digit_count = 0;
    for (int i = 0; i < MAX_SIZE; i++)
        digit_count += (position_masks[i] & subset.members) != 0;
    return digit_count > count_bits(subset.selection);
}

static bool find_hidden_subset_for_action(const candidate_grid *grid,
                                          const solver_technique *technique, subset_action *action,
                                          solver_step *step)
{
    for (int unit = grid->unit_count - 1; unit >= 0; unit--) {
        if (!is_unit_changed(grid, technique, unit))
            continue;
        subset_match matches[MAX_SUBSETS];
        const int count = list_subsets(grid->position_masks[unit], technique->parameter,
                                       technique->parameter, matches);
        for (int i = 0; i < count; i++) {
            const digit_set digits = matches[i].selection;
            if (!has_other_digit(grid->position_masks[unit], matches[i]))
                continue;
            const cell_set cells = positions_to_cells(grid, unit, matches[i].members);
            if (!action(grid, unit, cells, digits, step))
                continue;
            step_add_pattern(step, grid, cells, digits);
            append_format(&step->explanation,
                          "In {unit}, the digits {digits} fit only in {cells}, and fill them.",
                          unit, digits, cells);
            if (step->digit)
                append_format(&step->explanation, " That leaves one cell there for {digit}.",
                              step->digit);
            return step_finish(step, technique->name, technique->rating, unit_to_set(unit));
        }
    }
    return false;
}

bool find_hidden_subset(const candidate_grid *grid, const solver_technique *technique,
                        solver_step *step)
{
    return find_hidden_subset_for_action(grid, technique, eliminate_other_digits, step);
}

bool find_direct_hidden_subset(const candidate_grid *grid, const solver_technique *technique,
                               solver_step *step)
{
    return find_hidden_subset_for_action(grid, technique, place_hidden_single, step);
}
