// The table of techniques, and the search for the easiest one that applies.
#include "core/solver/techniques/technique_table.h"

#include "core/solver/techniques/implications.h"
#include "core/solver/techniques/techniques.h"
#include "core/solver/techniques/templates.h"

constexpr int BOX_SINGLE_RATING = 12;
constexpr int LINE_SINGLE_RATING = 15;

// In ascending order of rating. Sudoku Explainer rates no killer or samurai techniques, so their
// ratings only set the order.
static const solver_technique TECHNIQUES[] = {
    {find_last_cell, "last cell", 10, 0, .flags = 0},
    {find_last_cage_cell, "last cell of a cage", 11, 0, .flags = KILLER_ONLY},
    {find_hidden_single, "hidden single", BOX_SINGLE_RATING, IN_BOXES, .flags = 0},
    {find_hidden_single, "hidden single", LINE_SINGLE_RATING, IN_LINES, .flags = 0},
    {find_direct_locked_candidates, "direct pointing", 17, IN_BOXES, .flags = 0},
    {find_direct_locked_candidates, "direct claiming", 19, IN_LINES, .flags = 0},
    {find_direct_hidden_subset, "direct hidden pair", 20, 2, .flags = 0},
    {find_rule_of_45, "rule of 45", 21, 1, .flags = KILLER_ONLY},
    {find_naked_single, "naked single", 23, 0, .flags = 0},
    {find_overlap, "overlap", 24, 0, .flags = SAMURAI_ONLY},
    {find_cage_combinations, "cage combinations", 24, 0, .flags = KILLER_ONLY},
    {find_constraint_elimination, "constraint", 24, 0, .flags = 0},
    {find_direct_hidden_subset, "direct hidden triple", 25, 3, .flags = 0},
    {find_locked_candidates, "pointing", 26, IN_BOXES, .flags = 0},
    {find_locked_candidates, "claiming", 28, IN_LINES, .flags = 0},
    {find_cage_pointing, "cage pointing", 29, 0, .flags = KILLER_ONLY},
    {find_constraint_pointing, "constraint pointing", 29, 0, .flags = 0},
    {find_naked_subset, "naked pair", 30, 2, .flags = 0},
    {find_rule_of_45, "rule of 45", 31, 2, .flags = KILLER_ONLY},
    {find_in_other_grids, "other grids", 31, 30, .flags = SAMURAI_ONLY},
    {find_fish, "X-wing", 32, 2, .flags = PER_DIGIT},
    {find_hidden_subset, "hidden pair", 34, 2, .flags = 0},
    {find_cage_claiming, "cage claiming", 35, 0, .flags = KILLER_ONLY},
    {find_naked_subset, "naked triple", 36, 3, .flags = 0},
    {find_rule_of_45, "rule of 45", 37, 3, .flags = KILLER_ONLY},
    {find_fish, "swordfish", 38, 3, .flags = PER_DIGIT},
    {find_hidden_subset, "hidden triple", 40, 3, .flags = 0},
    {find_skyscraper, "skyscraper", 40, 2, .flags = PER_DIGIT},
    {find_kite, "two-string kite", 41, 2, .flags = PER_DIGIT},
    {find_ungrouped_links, "turbot fish", 42, 2, .flags = PER_DIGIT},
    {find_xy_wing, "XY-wing", 42, 3, .flags = 0},
    {find_grouped_links, "grouped turbot fish", 43, 2, .flags = PER_DIGIT},
    {find_wing, "XYZ-wing", 44, 3, .flags = 0},
    {find_rule_of_45, "rule of 45", 45, 4, .flags = KILLER_ONLY},
    {find_unique_loop, "unique rectangle", 45, 4, .flags = CLASSIC_ONLY},
    {find_unique_loop, "unique loop", 46, 6, .flags = CLASSIC_ONLY},
    {find_unique_loop, "unique loop", 47, 8, .flags = CLASSIC_ONLY},
    {find_unique_loop, "unique loop", 50, 12, .flags = CLASSIC_ONLY},
    {find_naked_subset, "naked quad", 50, 4, .flags = 0},
    {find_fish, "jellyfish", 52, 4, .flags = PER_DIGIT},
    {find_hidden_subset, "hidden quad", 54, 4, .flags = 0},
    {find_ungrouped_links, "three strong links", 54, 3, .flags = PER_DIGIT},
    {find_wing, "WXYZ-wing", 55, 4, .flags = 0},
    {find_bug, "BUG", 56, 0, .flags = CLASSIC_ONLY},
    {find_in_other_grids, "other grids", 56, 55, .flags = SAMURAI_ONLY},
    {find_grouped_links, "three grouped links", 57, 3, .flags = PER_DIGIT},
    {find_grouped_links, "four strong links", 59, 4, .flags = PER_DIGIT},
    {find_aligned_pair, "aligned pair", 62, 0, .flags = 0},
    {find_wing, "VWXYZ-wing", 63, 5, .flags = 0},
    {find_chain, "X-chain", 66, UNIT_LINKS, .flags = PER_DIGIT},
    {find_chain, "XY-chain", 66, CELL_LINKS, .flags = 0},
    {find_chain, "mixed chain", 70, CELL_LINKS | UNIT_LINKS, .flags = 0},
    {find_dynamic_chain, "forcing chain", 75, UNIT_LINKS | DYNAMIC_LINKS, .flags = PER_DIGIT},
    {find_multiple_chains, "multiple forcing chains", 80, CELL_LINKS | UNIT_LINKS, .flags = 0},
    {find_dynamic_chain, "dynamic forcing chain", 85, CELL_LINKS | UNIT_LINKS | DYNAMIC_LINKS,
     .flags = 0},
};

constexpr int TECHNIQUE_COUNT = sizeof TECHNIQUES / sizeof *TECHNIQUES;
static_assert(TECHNIQUE_COUNT <= MAX_TECHNIQUES,
              "searched_versions has an item for each technique");

// Places the solution's digit in the cell with the fewest candidates.
static void make_guess(const candidate_grid *grid, solver_step *step)
{
    int best_cell = get_first_cell(grid->empty);
    FOR_CELLS (cell, grid->empty)
        if (count_bits(grid->candidates[cell]) < count_bits(grid->candidates[best_cell]))
            best_cell = cell;
    step_place(step, best_cell, grid->solution.digit[best_cell]);
    if (constraint_set_get_total(grid->constraints) > grid->constraints->group_count)
        append_format(&step->explanation, "No basic deduction applies to any of the constraints. ");
    append_format(
        &step->explanation,
        "No technique that ninesight knows goes further, so this is a guess: {cell} is {digits|}, "
        "and trial and error shows that only {digit} leads to a solution.",
        best_cell, grid->candidates[best_cell], step->digit);
    step_finish(step, "guess", GUESS_RATING, unit_to_set(get_box_unit(grid, best_cell)));
}

// Returns whether the PER_DIGIT technique `index` is known to find nothing for `digit`.
static bool is_digit_exhausted(candidate_grid *grid, int index, int digit)
{
    if (grid->searched_versions[digit][index] >= grid->digit_versions[digit])
        return true;
    if (grid->template_versions[digit] < grid->digit_versions[digit]) {
        grid->template_versions[digit] = grid->version;
        grid->covered_digits &= (digit_set)~digit_to_set(digit);
        grid->covered_digits |= is_covered_by_templates(grid, digit) ? digit_to_set(digit) : 0;
    }
    return grid->covered_digits & digit_to_set(digit);
}

// Stores the lowest-rated step of the techniques from `min_rating` to `max_rating` in `best_step`,
// without an explanation. Returns its technique, whose `find` is nullptr if none applies. The
// search continues after a match, because a long instance of one technique can be rated higher than
// a short instance of the next.
static solver_technique find_easiest_technique(candidate_grid *grid, int min_rating, int max_rating,
                                               solver_step *best_step)
{
    const unsigned rule_flags = grid->constraints->spec.rule_flags;
    const int allowed_flags = PER_DIGIT | (grid->constraints->is_classic ? CLASSIC_ONLY : 0) |
                              (rule_flags & RULE_KILLER ? KILLER_ONLY : 0) |
                              (rule_flags & RULE_SAMURAI ? SAMURAI_ONLY : 0);
    solver_technique easiest = {};
    solver_step trial_step = {}; // a finder that returns false leaves it cleared
    for (int index = 0; index < TECHNIQUE_COUNT && TECHNIQUES[index].rating <= max_rating;
         index++) {
        if (TECHNIQUES[index].flags & ~allowed_flags || TECHNIQUES[index].rating < min_rating)
            continue;
        solver_technique technique = TECHNIQUES[index];
        const bool is_per_digit = technique.flags & PER_DIGIT;
        for (technique.digit = is_per_digit; technique.digit <= (is_per_digit ? grid->size : 0);
             technique.digit++) {
            if (easiest.find && technique.rating >= best_step->rating)
                return easiest;
            if (is_per_digit && is_digit_exhausted(grid, index, technique.digit))
                continue;
            technique.searched_version = grid->searched_versions[technique.digit][index];
            if (!TECHNIQUES[index].find(grid, &technique, &trial_step)) {
                grid->searched_versions[technique.digit][index] = grid->version;
                continue;
            }
            if (!easiest.find || trial_step.rating < best_step->rating) {
                *best_step = trial_step;
                easiest = technique;
            }
            step_clear(&trial_step);
        }
    }
    return easiest;
}

// Returns the cell that `step` fills, or those from which it eliminates candidates.
static cell_set get_changed_cells(const candidate_grid *grid, const solver_step *step)
{
    if (step->digit)
        return cell_to_set(step->cell);
    cell_set cells = {};
    FOR_CELLS (cell, grid->empty)
        if (step->eliminate[cell])
            add_cell(&cells, cell);
    return cells;
}

void apply_easiest_step(candidate_grid *grid, solver_step *step)
{
    const explanation_text explanation = step->explanation;
    inference_chain *chain = step->chain;
    solver_technique easiest = find_easiest_technique(grid, 0, GUESS_RATING, step);
    step->explanation = explanation;
    step->chain = chain;
    step->explanation.constraints = grid->constraints;
    if (!easiest.find) {
        step_clear(step);
        make_guess(grid, step);
    } else if (explanation.text) {
        // The search wrote no text, so run the finder again with the caller's buffers.
        easiest.skipped_cells = grid->empty & ~get_changed_cells(grid, step);
        step_clear(step);
        easiest.find(grid, &easiest, step);
        append_conclusion(step);
    }
    step_apply(step, grid);
}

bool apply_step_within_rating(candidate_grid *grid, int max_rating, solver_step *step)
{
    const bool is_found =
        has_any_cell(grid->empty) && find_easiest_technique(grid, 0, max_rating, step).find;
    if (is_found)
        step_apply(step, grid);
    return is_found;
}

double state_compute_rating(const puzzle_state *state)
{
    if (state->status != NINE_SOLVED || !state->constraints->is_classic)
        return 0;
    candidate_grid grid;
    candidate_grid_init(&grid, state->constraints, &state->givens, &state->solution);
    solver_step step;
    int max_rating = 0;
    while (has_any_cell(grid.empty) && max_rating < GUESS_RATING &&
           !is_cancelled(state->cancellation)) {
        // Hidden singles lead to the same grid in any order. Once they cannot raise the rating,
        // they are placed all at once, so that none remains for the next search.
        const bool has_no_singles = max_rating >= LINE_SINGLE_RATING;
        const int searched_version = has_no_singles ? grid.version : 0;
        if (!find_easiest_technique(&grid, has_no_singles ? LINE_SINGLE_RATING + 1 : 0,
                                    GUESS_RATING, &step)
                 .find)
            return GUESS_RATING / 10.0;
        step_apply(&step, &grid);
        max_rating = step.rating > max_rating ? step.rating : max_rating;
        if (max_rating >= BOX_SINGLE_RATING)
            place_hidden_singles(&grid, max_rating >= LINE_SINGLE_RATING ? 0 : get_first_box(&grid),
                                 searched_version);
    }
    return max_rating / 10.0;
}

const char *get_rating_name(double rating)
{
    static const struct {
        double upper_bound;
        const char *name;
    } LEVELS[] = {
        {1.55, "easy"}, {2.55, "medium"}, {4.05, "hard"}, {6.55, "very hard"}, {7.95, "fiendish"}};
    for (size_t i = 0; i < sizeof LEVELS / sizeof *LEVELS; i++)
        if (rating < LEVELS[i].upper_bound)
            return LEVELS[i].name;
    return "extreme";
}
