// Fish (X-wing, swordfish, jellyfish): if a digit's candidates in N base lines lie in N cover
// lines, the digit is eliminated from the rest of the cover lines.
#include "core/solver/techniques/subset_search.h"
#include "core/solver/techniques/techniques.h"

// `first_base` is the unit index of the first row, or of the first column.
static bool find_fish_with_base(const candidate_grid *grid, const solver_technique *technique,
                                int first_base, solver_step *step)
{
    int digit = technique->digit;
    int first_cover = grid->size - first_base;
    uint16_t position_masks[MAX_SIZE] = {};
    for (int line = 0; line < grid->size; line++)
        position_masks[line] = grid->position_masks[first_base + line][digit - 1];
    subset_match matches[MAX_SUBSETS];
    const int count =
        list_subsets(position_masks, technique->parameter, technique->parameter, matches);
    for (int i = 0; i < count; i++) {
        unit_set bases = (unit_set)matches[i].selection << first_base,
                 covers = (unit_set)matches[i].members << first_cover;
        cell_set base_cells = get_cells_of_units(grid, bases);
        if (!step_eliminate(step, grid, get_cells_of_units(grid, covers) & ~base_cells,
                            digit_to_set(digit)))
            continue;
        step_add_pattern(step, grid, base_cells, digit_to_set(digit));
        append_format(
            &step->explanation,
            "In {units}, the {digit} fits only in {units}, which can then take it nowhere else.",
            bases, digit, covers);
        return step_finish(step, technique->name, technique->rating, bases);
    }
    return false;
}

bool find_fish(const candidate_grid *grid, const solver_technique *technique, solver_step *step)
{
    const int first_row = 0, first_column = grid->size;
    return find_fish_with_base(grid, technique, first_row, step) ||
           find_fish_with_base(grid, technique, first_column, step);
}
