// Wings and aligned pair exclusion.
//
// Every wing is treated as an almost locked set (ALS: N cells of one unit with N + 1 candidates)
// and a bivalue cell with two of those candidates. One of the two is the restricted common digit:
// placing it in the bivalue cell removes it from the whole ALS, which then needs all its other
// digits. The other digit, the target, is therefore in the bivalue cell or in the ALS.
#include "core/solver/techniques/subset_search.h"
#include "core/solver/techniques/techniques.h"

// Fills in `step` if `als_cells` and `bivalue_cell` form a wing that eliminates a candidate.
static bool try_wing(const candidate_grid *grid, cell_set als_cells, int bivalue_cell,
                     solver_step *step)
{
    FOR_DIGITS (restricted_digit, grid->candidates[bivalue_cell]) {
        int target_digit =
            get_first_digit(grid->candidates[bivalue_cell] & ~digit_to_set(restricted_digit));
        cell_set pincers =
            (als_cells & grid->cells_by_digit[target_digit]) | cell_to_set(bivalue_cell);
        if (has_any_cell(als_cells & grid->cells_by_digit[restricted_digit] &
                         ~grid->peers[bivalue_cell]) ||
            !step_eliminate(step, grid, get_common_peers(grid, pincers),
                            digit_to_set(target_digit)))
            continue;
        step_add_pattern(step, grid, als_cells | cell_to_set(bivalue_cell),
                         get_all_digits(grid->constraints));
        append_format(
            &step->explanation,
            "{cell} is {digits|}. If it is {digit}, then {cells} are left with {digits} and need "
            "them all. Either way, {cells|} is {digit}.",
            bivalue_cell, grid->candidates[bivalue_cell], restricted_digit, als_cells,
            get_candidate_union(grid, als_cells) & ~digit_to_set(restricted_digit), pincers,
            target_digit);
        return true;
    }
    return false;
}

// Searches for a wing of one of `bivalue_cells` and an ALS in `unit`, whose cells have at most
// `max_candidate_count` candidates.
static bool find_wing_in_unit(const candidate_grid *grid, const solver_technique *technique,
                              int unit, cell_set bivalue_cells, int max_candidate_count,
                              solver_step *step)
{
    digit_set candidates[MAX_SIZE];
    get_unit_candidates(grid, unit, candidates);
    for (int i = 0; i < MAX_SIZE; i++)
        candidates[i] = count_bits(candidates[i]) <= max_candidate_count ? candidates[i] : 0;
    subset_match matches[MAX_SUBSETS];
    const int count =
        list_subsets(candidates, technique->parameter - 1, technique->parameter, matches);
    for (int i = 0; i < count; i++) {
        cell_set matching_cells = bivalue_cells;
        FOR_DIGITS (digit, get_all_digits(grid->constraints) & ~matches[i].members)
            matching_cells &= ~grid->cells_by_digit[digit];
        if (!has_any_cell(matching_cells))
            continue;
        const cell_set als_cells = positions_to_cells(grid, unit, matches[i].selection);
        FOR_CELLS (bivalue_cell, matching_cells & ~als_cells)
            if (try_wing(grid, als_cells, bivalue_cell, step))
                return step_finish(step, technique->name, technique->rating,
                                   get_box_units(grid, als_cells | cell_to_set(bivalue_cell)));
    }
    return false;
}

// A wing that the last search did not find needs a change in its ALS or in its bivalue cell.
static bool find_changed_wing(const candidate_grid *grid, const solver_technique *technique,
                              int max_candidate_count, solver_step *step)
{
    const cell_set bivalue_cells = get_bivalue_cells(grid);
    cell_set changed_cells = {};
    FOR_CELLS (cell, bivalue_cells)
        if (grid->cell_versions[cell] > technique->searched_version)
            changed_cells |= cell_to_set(cell);
    for (int unit = 0; unit < grid->unit_count; unit++) {
        const cell_set cells =
            is_unit_changed(grid, technique, unit) ? bivalue_cells : changed_cells;
        if (has_any_cell(cells) &&
            find_wing_in_unit(grid, technique, unit, cells, max_candidate_count, step))
            return true;
    }
    return false;
}

bool find_xy_wing(const candidate_grid *grid, const solver_technique *technique, solver_step *step)
{
    return find_changed_wing(grid, technique, 2, step);
}

bool find_wing(const candidate_grid *grid, const solver_technique *technique, solver_step *step)
{
    return find_changed_wing(grid, technique, MAX_SIZE, step);
}

// Checks whether `digit` in `cell`, combined with each possible digit of `partner`, leaves one of
// `bivalue_peers` without a candidate. Returns the peers involved, or the empty set if some
// combination is possible.
static cell_set find_excluding_cells(const candidate_grid *grid, int cell, int digit, int partner,
                                     cell_set bivalue_peers)
{
    cell_set excluding_cells = {};
    FOR_DIGITS (partner_digit, grid->candidates[partner]) {
        if (partner_digit == digit && has_cell(grid->peers[cell], partner))
            continue;
        cell_set matching_cells =
            bivalue_peers & grid->cells_by_digit[digit] & grid->cells_by_digit[partner_digit];
        if (partner_digit == digit || !has_any_cell(matching_cells))
            return (cell_set){};
        excluding_cells |= matching_cells;
    }
    return excluding_cells;
}

// Returns the partners for which find_excluding_cells() can succeed with a digit of `cell`.
static cell_set find_possible_partners(const candidate_grid *grid, int cell, cell_set bivalue_cells)
{
    cell_set partners = {};
    FOR_DIGITS (digit, grid->candidates[cell]) {
        const cell_set pair_cells = bivalue_cells & grid->peers[cell] & grid->cells_by_digit[digit];
        if (!has_any_cell(pair_cells))
            continue;
        cell_set allowed_cells = grid->empty;
        for (int other_digit = 1; other_digit <= grid->size; other_digit++) {
            cell_set excluded_cells = {}; // those that cannot have `other_digit`
            if (other_digit == digit)
                excluded_cells = grid->peers[cell];
            else
                FOR_CELLS (peer, pair_cells & grid->cells_by_digit[other_digit])
                    excluded_cells |= grid->peers[peer];
            allowed_cells &= excluded_cells | ~grid->cells_by_digit[other_digit];
        }
        partners |= allowed_cells;
    }
    return partners & ~cell_to_set(cell);
}

bool find_aligned_pair(const candidate_grid *grid, const solver_technique *technique,
                       solver_step *step)
{
    cell_set bivalue_cells = get_bivalue_cells(grid);
    FOR_CELLS (cell, grid->empty) {
        FOR_CELLS (partner, find_possible_partners(grid, cell, bivalue_cells)) {
            cell_set bivalue_peers = bivalue_cells & grid->peers[cell] & grid->peers[partner];
            if (!has_any_cell(drop_first_cell(bivalue_peers)))
                continue;
            FOR_DIGITS (digit, grid->candidates[cell]) {
                cell_set excluding_cells =
                    find_excluding_cells(grid, cell, digit, partner, bivalue_peers);
                if (!has_any_cell(excluding_cells))
                    continue;
                step->eliminate[cell] = digit_to_set(digit);
                step_add_pattern(step, grid, excluding_cells | cell_to_set(partner),
                                 get_all_digits(grid->constraints));
                append_format(
                    &step->explanation,
                    "If {cell} were {digit}, then {cell} would be {digits|}, and the two would "
                    "leave nothing for {cells|}.",
                    cell, digit, partner, grid->candidates[partner] & ~digit_to_set(digit),
                    excluding_cells);
                return step_finish(step, technique->name, technique->rating,
                                   get_box_units(grid, cell_to_set(cell) | cell_to_set(partner)));
            }
        }
    }
    return false;
}
