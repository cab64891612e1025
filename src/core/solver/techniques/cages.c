// Killer techniques based on the digit combinations that give a cage's sum.
#include "core/solver/techniques/techniques.h"

// An explanation lists a cage's combinations only if there are at most this many.
constexpr int MAX_LISTED_COMBINATIONS = 6;

// The empty cells of a cage, and the combinations that can fill them. The arrays of MAX_SIZE are
// indexed in the order of `cells`.
typedef struct {
    const cell_group *cage;
    cell_set cells;
    int cell_count, sum; // of the empty cells
    digit_set candidates[MAX_SIZE];
    digit_set supported[MAX_SIZE]; // candidates that occur in some combination
    digit_set required_digits;     // digits that occur in every combination
    int combination_count;
    digit_set combinations[MAX_LISTED_COMBINATIONS];
} cage_analysis;

static cage_analysis init_cage_analysis(const candidate_grid *grid, const cell_group *cage)
{
    cage_analysis analysis = {cage, group_get_cells(cage) & grid->empty, .sum = cage->sum,
                              .required_digits = UINT16_MAX};
    for (int i = 0; i < cage->cell_count; i++)
        analysis.sum -= grid->filled.digit[cage->cells[i]];
    FOR_CELLS (cell, analysis.cells)
        analysis.candidates[analysis.cell_count++] = grid->candidates[cell];
    return analysis;
}

// Assigns one of `*unvisited_digits` to the cell at `index` by an augmenting path of a bipartite
// matching. `assignments` maps a digit to its cell's index plus one, or to 0.
static bool find_augmenting_path(const cage_analysis *analysis, int index,
                                 unsigned *unvisited_digits, uint8_t *assignments)
{
    for (int digit; (digit = get_first_digit(analysis->candidates[index] & *unvisited_digits));) {
        *unvisited_digits &= ~(unsigned)digit_to_set(digit);
        if (!assignments[digit] ||
            find_augmenting_path(analysis, assignments[digit] - 1, unvisited_digits, assignments)) {
            assignments[digit] = (uint8_t)(index + 1);
            return true;
        }
    }
    return false;
}

// Returns whether every cell can be assigned a different one of `digits`. The cell at
// `skipped_index`, which may be -1, is excluded.
static bool has_matching(const cage_analysis *analysis, unsigned digits, int skipped_index)
{
    uint8_t assignments[MAX_SIZE + 1] = {};
    for (int i = 0; i < analysis->cell_count; i++)
        if (i != skipped_index &&
            !find_augmenting_path(analysis, i, &(unsigned){digits}, assignments))
            return false;
    return true;
}

static void add_combination(cage_analysis *analysis, digit_set digits)
{
    if (analysis->combination_count++ < MAX_LISTED_COMBINATIONS)
        analysis->combinations[analysis->combination_count - 1] = digits;
    analysis->required_digits &= digits;
    for (int i = 0; i < analysis->cell_count; i++)
        FOR_DIGITS (digit, digits & analysis->candidates[i] & ~analysis->supported[i])
            if (has_matching(analysis, digits & ~digit_to_set(digit), i))
                analysis->supported[i] |= digit_to_set(digit);
}

// Adds every valid combination that extends `selected_digits` by `needed_count` of the
// `available_digits` with a total of `sum`.
static void find_combinations(cage_analysis *analysis, unsigned available_digits, int needed_count,
                              int sum, digit_set selected_digits)
{
    if (!needed_count && !sum && has_matching(analysis, selected_digits, -1))
        add_combination(analysis, selected_digits);
    for (int digit; needed_count > 0 && (digit = get_first_digit(available_digits)) &&
                    digit * needed_count <= sum;) {
        available_digits &= available_digits - 1;
        find_combinations(analysis, available_digits, needed_count - 1, sum - digit,
                          selected_digits | digit_to_set(digit));
    }
}

// Sets the pattern and focus of `step`, and appends the cage's combinations to its explanation.
static bool describe_cage(const candidate_grid *grid, const solver_technique *technique,
                          const cage_analysis *analysis, solver_step *step)
{
    step_add_pattern(step, grid, analysis->cells, get_all_digits(grid->constraints));
    for (int cell = 0; cell < grid->constraints->cell_count; cell++)
        step->pattern[cell] &= (digit_set)~step->eliminate[cell];
    append_format(&step->explanation, "In the cage of {number}, {cells} must make {number}",
                  analysis->cage->sum, analysis->cells, analysis->sum);
    for (int index = 0; index < analysis->combination_count &&
                        analysis->combination_count <= MAX_LISTED_COMBINATIONS;
         index++) {
        append_format(&step->explanation, !index                                    ? ": "
                                          : index + 1 < analysis->combination_count ? ", "
                                                                                    : " or ");
        FOR_DIGITS (digit, analysis->combinations[index])
            append_format(&step->explanation,
                          digit == get_first_digit(analysis->combinations[index]) ? "{number}"
                                                                                  : "+{number}",
                          digit);
    }
    append_format(&step->explanation, ".");
    return step_finish(step, technique->name, technique->rating,
                       get_box_units(grid, analysis->cells));
}

static bool eliminate_unsupported(const candidate_grid *grid, const cage_analysis *analysis,
                                  solver_step *step)
{
    bool has_eliminations = false;
    int i = 0;
    FOR_CELLS (cell, analysis->cells)
        has_eliminations |= step_eliminate(step, grid, cell_to_set(cell),
                                           grid->candidates[cell] & ~analysis->supported[i++]);
    return has_eliminations;
}

static const cell_group *get_first_cage(const candidate_grid *grid)
{
    return grid->constraints->groups + grid->unit_count;
}

static const cell_group *get_cages_end(const candidate_grid *grid)
{
    return grid->constraints->groups + grid->constraints->group_count;
}

bool find_last_cage_cell(const candidate_grid *grid, const solver_technique *technique,
                         solver_step *step)
{
    for (const cell_group *cage = get_first_cage(grid); cage < get_cages_end(grid); cage++) {
        const cage_analysis analysis = init_cage_analysis(grid, cage);
        if (analysis.cell_count != 1)
            continue;
        step_place(step, get_first_cell(analysis.cells), analysis.sum);
        append_format(&step->explanation,
                      "There is one empty cell in the cage of {number}, which lacks {number}.",
                      cage->sum, analysis.sum);
        return step_finish(step, technique->name, technique->rating,
                           get_box_units(grid, analysis.cells));
    }
    return false;
}

// Eliminates the candidates that occur in no combination. Selects the cage with the fewest
// combinations, as a player would.
bool find_cage_combinations(const candidate_grid *grid, const solver_technique *technique,
                            solver_step *step)
{
    cage_analysis best = {};
    for (const cell_group *cage = get_first_cage(grid); cage < get_cages_end(grid); cage++) {
        cage_analysis analysis = init_cage_analysis(grid, cage);
        find_combinations(&analysis, get_candidate_union(grid, analysis.cells), analysis.cell_count,
                          analysis.sum, 0);
        bool has_eliminations = false;
        for (int i = 0; i < analysis.cell_count; i++)
            has_eliminations |= analysis.supported[i] != analysis.candidates[i];
        if (has_eliminations && (!best.cage || analysis.combination_count < best.combination_count))
            best = analysis;
    }
    if (!best.cage || !eliminate_unsupported(grid, &best, step))
        return false;
    describe_cage(grid, technique, &best, step);
    append_format(&step->explanation, " Not all their candidates fit that.");
    return true;
}

// Eliminates a digit that every combination requires from the cells that see all its candidates in
// the cage.
bool find_cage_pointing(const candidate_grid *grid, const solver_technique *technique,
                        solver_step *step)
{
    for (const cell_group *cage = get_first_cage(grid); cage < get_cages_end(grid); cage++) {
        cage_analysis analysis = init_cage_analysis(grid, cage);
        find_combinations(&analysis, get_candidate_union(grid, analysis.cells), analysis.cell_count,
                          analysis.sum, 0);
        FOR_DIGITS (digit, analysis.required_digits & get_candidate_union(grid, analysis.cells)) {
            const cell_set digit_cells = analysis.cells & grid->cells_by_digit[digit];
            if (!step_eliminate(step, grid, get_common_peers(grid, digit_cells),
                                digit_to_set(digit)))
                continue;
            describe_cage(grid, technique, &analysis, step);
            append_format(&step->explanation, " That always takes {digit}, in {cells|}.", digit,
                          digit_cells);
            return true;
        }
    }
    return false;
}

// Given that `digit` is in the intersection of `cage` and `unit`, eliminates the cage's candidates
// that occur in no combination with it.
static bool try_cage_claiming(const candidate_grid *grid, const solver_technique *technique,
                              const cell_group *cage, int unit, int digit, solver_step *step)
{
    cage_analysis analysis = init_cage_analysis(grid, cage);
    const digit_set digit_mask = digit_to_set(digit);
    int i = 0;
    FOR_CELLS (cell, analysis.cells)
        analysis.candidates[i++] &=
            (digit_set) ~(has_cell(grid->units[unit], cell) ? 0 : digit_mask);
    find_combinations(&analysis, get_candidate_union(grid, analysis.cells) & ~digit_mask,
                      analysis.cell_count - 1, analysis.sum - digit, digit_mask);
    if (!eliminate_unsupported(grid, &analysis, step))
        return false;
    append_format(&step->explanation,
                  "In {unit}, the {digit} must go in {cells|}, so their cage holds it there. ",
                  unit, digit, grid->cells_by_digit[digit] & grid->units[unit]);
    describe_cage(grid, technique, &analysis, step);
    step->focus = unit_to_set(unit);
    return true;
}

bool find_cage_claiming(const candidate_grid *grid, const solver_technique *technique,
                        solver_step *step)
{
    for (const cell_group *cage = get_first_cage(grid); cage < get_cages_end(grid); cage++) {
        const cell_set cells = group_get_cells(cage);
        for (int unit = 0; unit < grid->unit_count; unit++)
            FOR_DIGITS (digit, get_candidate_union(grid, cells & grid->units[unit]))
                if (!has_any_cell(grid->cells_by_digit[digit] & grid->units[unit] & ~cells) &&
                    try_cage_claiming(grid, technique, cage, unit, digit, step))
                    return true;
    }
    return false;
}
