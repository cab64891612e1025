// Locked candidates: if a digit's candidates in a base unit all lie in a second, cover unit, the
// digit is eliminated from the rest of the cover unit.
#include "core/solver/techniques/techniques.h"

typedef struct {
    int digit, base, cover;
    cell_set locked_cells; // the digit's candidates in the base unit
    cell_set target_cells; // its other candidates in the cover unit
} locked_candidates;

// Returns those of `digits` whose first and last candidates in `base` share another unit, which
// rules out most digits that are not locked.
static digit_set find_aligned_digits(const candidate_grid *grid, int base, digit_set digits)
{
    const cell_index *cells = grid->constraints->groups[base].cells;
    unsigned aligned_digits = 0;
    FOR_DIGITS (digit, digits) {
        const unsigned positions = grid->position_masks[base][digit - 1];
        const unit_set shared_units =
            grid->cell_units[cells[__builtin_ctz(positions | !positions)]] &
            grid->cell_units[cells[get_last_digit(positions | 1) - 1]];
        aligned_digits |= (unsigned)((positions != 0) & (shared_units != unit_to_set(base)))
                          << (digit - 1);
    }
    return (digit_set)aligned_digits;
}

// Fills `match` and returns true if `digit`, a candidate in `base`, is locked there and can be
// eliminated elsewhere.
static bool find_cover_unit(const candidate_grid *grid, int base, int digit,
                            locked_candidates *match)
{
    const cell_index *cells = grid->constraints->groups[base].cells;
    unit_set covers = ~unit_to_set(base);
    for (unsigned positions = grid->position_masks[base][digit - 1]; positions;
         positions &= positions - 1)
        covers &= grid->cell_units[cells[__builtin_ctz(positions)]];
    for (; covers; covers &= covers - 1) {
        const int cover = __builtin_ctzll(covers);
        const cell_set locked_cells = grid->cells_by_digit[digit] & grid->units[base];
        *match =
            (locked_candidates){digit, base, cover, locked_cells,
                                grid->cells_by_digit[digit] & grid->units[cover] & ~locked_cells};
        if (has_any_cell(match->target_cells))
            return true;
    }
    return false;
}

static bool describe_match(const candidate_grid *grid, const solver_technique *technique,
                           const locked_candidates *match, solver_step *step)
{
    step_add_pattern(step, grid, match->locked_cells, digit_to_set(match->digit));
    append_format(&step->explanation,
                  "In {unit}, the {digit} must go in {cells|}, and so nowhere else in {unit}.",
                  match->base, match->digit, match->locked_cells, match->cover);
    return step_finish(step, technique->name, technique->rating,
                       unit_to_set(match->base) | unit_to_set(match->cover));
}

// Returns the digits whose candidates have changed since `technique` last found nothing.
static digit_set get_changed_digits(const candidate_grid *grid, const solver_technique *technique)
{
    digit_set digits = 0;
    for (int digit = 1; digit <= grid->size; digit++)
        if (grid->digit_versions[digit] > technique->searched_version &&
            has_any_cell(grid->cells_by_digit[digit]))
            digits |= digit_to_set(digit);
    return digits;
}

bool find_locked_candidates(const candidate_grid *grid, const solver_technique *technique,
                            solver_step *step)
{
    const digit_set digits = get_changed_digits(grid, technique);
    locked_candidates match;
    for (int base = get_first_unit(grid, technique); base < get_end_unit(grid, technique); base++)
        FOR_DIGITS (digit, is_unit_changed(grid, technique, base)
                               ? find_aligned_digits(grid, base, digits)
                               : 0)
            if (find_cover_unit(grid, base, digit, &match))
                return step_eliminate(step, grid, match.target_cells, digit_to_set(digit)) &&
                       describe_match(grid, technique, &match, step);
    return false;
}

// Returns a unit of the same type as the base in which the eliminations leave a hidden single, or
// -1.
static int find_unit_with_single(const candidate_grid *grid, const locked_candidates *match)
{
    const cell_group *units = grid->constraints->groups;
    unit_set changed_units = 0;
    FOR_CELLS (cell, match->target_cells)
        changed_units |= grid->cell_units[cell];
    for (; changed_units; changed_units &= changed_units - 1) {
        const int unit = __builtin_ctzll(changed_units);
        if (units[unit].type == units[match->base].type &&
            is_single_cell(grid->cells_by_digit[match->digit] & grid->units[unit] &
                           ~match->target_cells))
            return unit;
    }
    return -1;
}

bool find_direct_locked_candidates(const candidate_grid *grid, const solver_technique *technique,
                                   solver_step *step)
{
    const digit_set digits = get_changed_digits(grid, technique);
    locked_candidates match;
    for (int base = get_first_unit(grid, technique); base < get_end_unit(grid, technique); base++) {
        FOR_DIGITS (digit, find_aligned_digits(grid, base, digits)) {
            int unit = find_cover_unit(grid, base, digit, &match)
                           ? find_unit_with_single(grid, &match)
                           : -1;
            if (unit < 0)
                continue;
            step_place(step,
                       get_first_cell(grid->cells_by_digit[digit] & grid->units[unit] &
                                      ~match.target_cells),
                       digit);
            describe_match(grid, technique, &match, step);
            append_format(&step->explanation, " That leaves it one cell in {unit}.", unit);
            step->focus = unit_to_set(base) | unit_to_set(unit);
            return true;
        }
    }
    return false;
}
