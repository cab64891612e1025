// Techniques that assume a unique solution: unique rectangles and loops, and BUG.
//
// A deadly pattern is a set of cells that would have two solutions or none if each had only two
// candidates. At least one of its extra candidates, the guardians, must therefore be true.
#include "core/solver/techniques/subset_search.h"
#include "core/solver/techniques/techniques.h"

constexpr int MAX_SUBSET_SIZE = 5;
constexpr int MAX_LOOP_RATING = 50; // in tenths
constexpr int RECTANGLE_LENGTH = 4;
constexpr int LONG_LOOP_LENGTH = 10; // loops of at least this length share one rating
constexpr int CLASSIC_SET_COUNT = 1 << 9;

// The guardians of a deadly pattern.
typedef struct {
    cell_set cells;
    digit_set cell_digits[MAX_CELLS]; // indexed by cell; valid only for `cells`
    digit_set all_digits;
} guardian_set;

typedef enum : uint8_t {
    DEDUCTION_NONE,
    DEDUCTION_ONE_CELL,    // type 1: all guardians are in one cell
    DEDUCTION_ONE_DIGIT,   // type 2: all guardians are the same digit
    DEDUCTION_SUBSET,      // type 3: the guardians form a naked subset with other cells
    DEDUCTION_STRONG_LINK, // type 4: the two guardian cells are strongly linked on a digit
} deduction_type;

typedef struct {
    deduction_type type;
    int unit;
    cell_set subset_cells; // the other cells of the subset
    digit_set digits;      // of the subset or the strong link
} guardian_deduction;

// Type 4: one of the two cells holds the linked digit and the other a guardian, so their remaining
// candidates are eliminated.
static guardian_deduction deduce_from_strong_link(const candidate_grid *grid,
                                                  const guardian_set *guardians, int unit,
                                                  solver_step *step)
{
    int first_cell = get_first_cell(guardians->cells),
        second_cell = get_first_cell(drop_first_cell(guardians->cells));
    FOR_DIGITS (digit, grid->candidates[first_cell] & grid->candidates[second_cell] &
                           ~guardians->all_digits) {
        if (has_any_cell(grid->cells_by_digit[digit] & grid->units[unit] & ~guardians->cells))
            continue;
        FOR_CELLS (cell, guardians->cells)
            step->eliminate[cell] =
                grid->candidates[cell] & ~guardians->cell_digits[cell] & ~digit_to_set(digit);
        return (guardian_deduction){
            .type = DEDUCTION_STRONG_LINK, .unit = unit, .digits = digit_to_set(digit)};
    }
    return (guardian_deduction){};
}

// Type 3: the guardian cells act as one pseudo-cell whose candidates are the guardians, and which
// forms a naked subset of `size` cells in `unit`.
static guardian_deduction deduce_from_subset(const candidate_grid *grid,
                                             const guardian_set *guardians, int unit, int size,
                                             solver_step *step)
{
    digit_set candidates[MAX_SIZE];
    get_unit_candidates(grid, unit, candidates);
    unsigned guardian_positions = cells_to_positions(grid, unit, guardians->cells),
             pseudo_cell = guardian_positions & -guardian_positions;
    for (int position = 0; position < grid->size; position++)
        if (guardian_positions >> position & 1)
            candidates[position] = pseudo_cell >> position & 1 ? guardians->all_digits : 0;
    subset_match matches[MAX_SUBSETS];
    for (int i = 0, count = list_subsets(candidates, size, size, matches); i < count; i++) {
        const unsigned selection = matches[i].selection;
        const digit_set digits = matches[i].members;
        cell_set subset_cells = positions_to_cells(grid, unit, selection & ~guardian_positions);
        if ((selection & pseudo_cell) &&
            step_eliminate(step, grid, grid->units[unit] & ~subset_cells & ~guardians->cells,
                           digits))
            return (guardian_deduction){.type = DEDUCTION_SUBSET,
                                        .unit = unit,
                                        .subset_cells = subset_cells,
                                        .digits = digits};
    }
    return (guardian_deduction){};
}

// Adds the eliminations of the simplest deduction to `step`. The result's type is DEDUCTION_NONE if
// there is none.
static guardian_deduction deduce_from_guardians(const candidate_grid *grid,
                                                const guardian_set *guardians, solver_step *step)
{
    if (is_single_cell(guardians->cells) &&
        step_eliminate(step, grid, guardians->cells,
                       get_all_digits(grid->constraints) & ~guardians->all_digits))
        return (guardian_deduction){.type = DEDUCTION_ONE_CELL};
    if (is_single_bit(guardians->all_digits) &&
        step_eliminate(step, grid, get_common_peers(grid, guardians->cells), guardians->all_digits))
        return (guardian_deduction){.type = DEDUCTION_ONE_DIGIT};
    guardian_deduction deduction = {};
    for (int size = 1; size <= MAX_SUBSET_SIZE; size++) {
        for (int unit = 0; unit < grid->unit_count && !deduction.type; unit++) {
            if (has_any_cell(guardians->cells & ~grid->units[unit]))
                continue;
            if (size > 1)
                deduction = deduce_from_subset(grid, guardians, unit, size, step);
            else if (count_cells(guardians->cells) == 2)
                deduction = deduce_from_strong_link(grid, guardians, unit, step);
        }
    }
    return deduction;
}

static void explain_deduction(const candidate_grid *grid, const guardian_set *guardians,
                              const guardian_deduction *deduction, solver_step *step)
{
    append_format(&step->explanation, " Hence {cells|} is {digits|}.", guardians->cells,
                  guardians->all_digits);
    if (deduction->type == DEDUCTION_STRONG_LINK)
        append_format(&step->explanation,
                      " The other of the two is {digits}, which has no other place in {unit}.",
                      deduction->digits, deduction->unit);
    if (deduction->type == DEDUCTION_SUBSET)
        append_format(&step->explanation, " With {cells}, that uses up {digits} in {unit}.",
                      deduction->subset_cells, deduction->digits, deduction->unit);
    step_add_pattern(step, grid, deduction->subset_cells, get_all_digits(grid->constraints));
}

// Returns the tenths that a type 3 subset adds to the rating.
static int get_subset_rating_increment(const guardian_deduction *deduction)
{
    int cell_count = count_cells(deduction->subset_cells);
    return cell_count < 3 ? cell_count : 3;
}

typedef struct {
    const candidate_grid *grid;
    const solver_technique *technique;
    digit_set pair;
    cell_set pair_cells; // see find_loop_cells()
    int max_length;
} loop_search;

// A path of cells. It is a deadly pattern once each unit that it touches contains one cell at an
// even index and one at an odd index.
typedef struct {
    cell_set cells;
    unit_set units[2]; // the units of the cells at even and at odd indexes
    int length, guardian_count;
    cell_set guardian_cells;
    digit_set guardian_digits;
} loop_path;

static bool deduce_from_loop(const loop_search *search, const loop_path *loop, solver_step *step)
{
    const candidate_grid *grid = search->grid;
    guardian_set guardians = {.cells = loop->guardian_cells, .all_digits = loop->guardian_digits};
    FOR_CELLS (cell, guardians.cells)
        guardians.cell_digits[cell] = grid->candidates[cell] & ~search->pair;
    guardian_deduction deduction = deduce_from_guardians(grid, &guardians, step);
    if (!deduction.type)
        return false;
    step_add_pattern(step, grid, loop->cells, search->pair);
    append_format(&step->explanation,
                  "If {cells} held only {digits}, those could be swapped for a second solution.",
                  loop->cells, search->pair);
    explain_deduction(grid, &guardians, &deduction, step);

    int rating = search->technique->rating + get_subset_rating_increment(&deduction);
    return step_finish(step, search->technique->name,
                       rating < MAX_LOOP_RATING ? rating : MAX_LOOP_RATING,
                       get_box_units(grid, loop->cells));
}

// Appends `cell` to `path`, and searches depth first for a loop that gives a deduction.
static bool extend_loop(const loop_search *search, loop_path path, int cell, solver_step *step)
{
    const candidate_grid *grid = search->grid;
    unit_set units = grid->cell_units[cell];
    path.units[path.length++ % 2] |= units;
    path.cells |= cell_to_set(cell);
    if (grid->candidates[cell] != search->pair) {
        path.guardian_cells |= cell_to_set(cell);
        path.guardian_digits |= grid->candidates[cell] & ~search->pair;
        if (++path.guardian_count > 2 && !is_single_bit(path.guardian_digits))
            return false; // no deduction type can apply
    }
    if (path.units[0] == path.units[1])
        return path.length <= search->max_length && has_any_cell(path.guardian_cells) &&
               deduce_from_loop(search, &path, step);
    // A cell closes at most one row and one column.
    const unit_set open_units = path.units[0] ^ path.units[1];
    const int remaining_count = search->max_length - path.length;
    if (count_bits(open_units & 0777) > remaining_count ||
        count_bits(open_units >> 9 & 0777) > remaining_count || !remaining_count)
        return false;
    FOR_CELLS (next, search->pair_cells & grid->peers[cell] & ~path.cells)
        if (!(path.units[path.length % 2] & grid->cell_units[next]) &&
            extend_loop(search, path, next, step))
            return true;
    return false;
}

// Returns the cells that can be in a loop of `pair`: they have both digits, and so has another of
// them in each of their units.
static cell_set find_loop_cells(const candidate_grid *grid, digit_set pair)
{
    cell_set cells =
        grid->cells_by_digit[get_first_digit(pair)] & grid->cells_by_digit[get_last_digit(pair)];
    for (;;) {
        unit_set with_one_cell = 0, with_two_cells = 0;
        FOR_CELLS (cell, cells) {
            with_two_cells |= with_one_cell & grid->cell_units[cell];
            with_one_cell |= grid->cell_units[cell];
        }
        if (with_one_cell == with_two_cells)
            return cells;
        cells &= ~get_cells_of_units(grid, with_one_cell ^ with_two_cells);
    }
}

// Returns an upper bound on the length of a loop of `pair` that gives a deduction: it has at most
// two guardian cells, or one guardian digit. `cell_counts` is indexed by a set of candidates.
static int get_max_loop_length(const uint8_t cell_counts[], digit_set pair)
{
    int guardian_count = 2;
    FOR_DIGITS (digit, (CLASSIC_SET_COUNT - 1) & ~pair)
        if (cell_counts[pair | digit_to_set(digit)] > guardian_count)
            guardian_count = cell_counts[pair | digit_to_set(digit)];
    return cell_counts[pair] + guardian_count;
}

bool find_unique_loop(const candidate_grid *grid, const solver_technique *technique,
                      solver_step *step)
{
    uint8_t cell_counts[CLASSIC_SET_COUNT] = {};
    for (int cell = 0; cell < NINE_CELLS; cell++)
        cell_counts[grid->candidates[cell]]++;
    // A shorter loop has a lower rating under an earlier entry of the technique table.
    const int min_length =
        technique->parameter < LONG_LOOP_LENGTH ? technique->parameter : LONG_LOOP_LENGTH;
    const cell_set bivalue_cells = get_bivalue_cells(grid);
    bool is_long_enough = false;
    FOR_CELLS (cell, bivalue_cells) {
        const digit_set pair = grid->candidates[cell];
        if ((is_long_enough = get_max_loop_length(cell_counts, pair) >= min_length &&
                              count_cells(find_loop_cells(grid, pair)) >= min_length))
            break;
    }
    if (!is_long_enough)
        return false;
    FOR_CELLS (cell, bivalue_cells) {
        const digit_set pair = grid->candidates[cell];
        if (get_max_loop_length(cell_counts, pair) < RECTANGLE_LENGTH)
            continue;
        const loop_search search = {grid, technique, pair, find_loop_cells(grid, pair),
                                    technique->parameter};
        if (has_cell(search.pair_cells, cell) && extend_loop(&search, (loop_path){}, cell, step))
            return true;
    }
    return false;
}

// A candidate is a guardian if its digit has more than two positions in a unit, and it is the only
// one of those in `guardians->cells`.
static void find_bug_guardians(const candidate_grid *grid, guardian_set *guardians)
{
    for (int unit = 0; unit < grid->unit_count; unit++) {
        for (int digit = 1; digit <= grid->size; digit++) {
            cell_set digit_cells = grid->cells_by_digit[digit] & grid->units[unit];
            if (count_bits(grid->position_masks[unit][digit - 1]) > 2 &&
                is_single_cell(digit_cells & guardians->cells)) {
                guardians->cell_digits[get_first_cell(digit_cells & guardians->cells)] |=
                    digit_to_set(digit);
                guardians->all_digits |= digit_to_set(digit);
            }
        }
    }
}

// Returns whether removing `guardians` leaves only bivalue cells, with each candidate twice in
// every unit.
static bool is_bug_without(const candidate_grid *grid, const guardian_set *guardians)
{
    candidate_grid reduced_grid = *grid;
    FOR_CELLS (cell, guardians->cells)
        candidate_grid_eliminate(&reduced_grid, cell, guardians->cell_digits[cell]);
    if (has_any_cell(get_bivalue_cells(&reduced_grid) ^ reduced_grid.empty))
        return false;
    for (int unit = 0; unit < grid->unit_count; unit++) {
        for (int digit = 1; digit <= grid->size; digit++) {
            int position_count = count_bits(reduced_grid.position_masks[unit][digit - 1]);
            if (position_count != 0 && position_count != 2)
                return false;
        }
    }
    return true;
}

// BUG (bivalue universal grave): all empty cells together form one deadly pattern.
bool find_bug(const candidate_grid *grid, const solver_technique *technique, solver_step *step)
{
    guardian_set guardians = {.cells = grid->empty & ~get_bivalue_cells(grid)};
    find_bug_guardians(grid, &guardians);
    if (!guardians.all_digits || !is_bug_without(grid, &guardians))
        return false;
    guardian_deduction deduction = deduce_from_guardians(grid, &guardians, step);
    if (!deduction.type)
        return false;
    FOR_CELLS (cell, guardians.cells)
        step->pattern[cell] = guardians.cell_digits[cell];
    append_format(
        &step->explanation,
        "But for {digits} in {cells}, each empty cell would have two candidates and each candidate "
        "two places in every unit, which never gives a single solution.",
        guardians.all_digits, guardians.cells);
    explain_deduction(grid, &guardians, &deduction, step);
    int rating = technique->rating + (deduction.type != DEDUCTION_ONE_CELL) +
                 get_subset_rating_increment(&deduction);
    return step_finish(step, technique->name, rating, get_box_units(grid, guardians.cells));
}
