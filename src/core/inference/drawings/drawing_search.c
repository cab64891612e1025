// A local search repairs malformed drawings without the solver. A k-best search over the moves from
// its result then solves the alternatives, with budgets that grow with their probabilities.
#include "core/inference/drawings/drawing_search.h"

#include "core/base/clamp.h"
#include "core/base/hash.h"
#include "core/base/order_statistics.h"
#include "core/constraints/listed.h"
#include "core/inference/drawings/moves.h"
#include "core/inference/k_best_search.h"
#include "core/inference/priors.h"

#include <string.h>

constexpr int MAX_REPAIR_ROUNDS = 6;
constexpr int MAX_HYPOTHESES = 256;

// The solver's budget for the most probable hypothesis grows by BUDGET_GROWTH in each pass. All the
// others share SHARED_BUDGET_COUNT times SHARED_SEARCH_BUDGET in a pass.
constexpr int FIRST_PASS_BUDGET = 16'000;
constexpr int BUDGET_GROWTH = 8;
constexpr int PASS_COUNT = 3;
constexpr int SHARED_BUDGET_COUNT = 3;
constexpr int MIN_BUDGET = 2000;
constexpr int SETUP_BUDGET = 100; // what building a hypothesis costs, in the solver's units

// A constraint that the solution satisfies has at least this much evidence from it, since at most
// one in so many misplaced constraints would hold by chance.
constexpr int CONFIRMATION_ODDS = 4;

typedef struct {
    substitution_set set;
    float cost, reading_cost; // as in assembled_drawings
    uint64_t hash;
    nine_status status;
    int budget; // with which `status` was found
    digit_board solution;
} drawing_hypothesis;

typedef struct {
    const drawing_evidence *evidence;
    const puzzle_spec *base_spec;
    const unit_hypotheses *units;
    const grid_overrides *overrides;
    search_memo *memo;
    drawing_labeling labeling; // the result of the local search
    move_list moves;           // from that labeling; a substitution's value is an index of these
    k_best_search alternatives;
    bool is_exhausted; // no further hypothesis can matter
    int hypothesis_count;
    drawing_hypothesis hypotheses[MAX_HYPOTHESES];
    const drawing_hypothesis *best;
} drawing_search;

typedef struct {
    assembled_drawings drawings;
    digit_board givens;
} candidate_puzzle;

static void build_puzzle(const drawing_search *search, const drawing_labeling *labeling,
                         candidate_puzzle *puzzle)
{
    const unit_hypothesis *units = &search->units->items[labeling->values[VARIABLE_UNITS]];
    assemble_drawings(search->evidence, labeling, search->base_spec, &puzzle->drawings);
    puzzle->drawings.spec.rule_flags |= units->rule_flags;
    puzzle->drawings.spec.box_width = units->box_width;
    puzzle->givens = assemble_givens(search->evidence, labeling);
}

static void build_hypothesis(const drawing_search *search, const substitution_set *set,
                             candidate_puzzle *puzzle)
{
    drawing_labeling labeling = search->labeling;
    for (int i = 0; i < set->count; i++)
        apply_move(search->evidence,
                   search->moves.moves[search->alternatives.substitutions[set->indexes[i]].value],
                   &labeling);
    build_puzzle(search, &labeling, puzzle);
}

// A fix without a role is taken for a given only where it replaces one. If it is a missed given,
// the search may find that by itself.
static void apply_fixes(const grid_overrides *overrides, candidate_puzzle *puzzle)
{
    spec_uncertainty uncertainty = {};
    for (int i = 0; i < overrides->fix_count; i++) {
        const puzzle_fix *fix = &overrides->fixes[i];
        if (fix->target != FIX_TARGET_CELL) {
            fix_apply_to_spec(fix, &puzzle->drawings.spec, &uncertainty);
            continue;
        }
        uint8_t *given = &puzzle->givens.digit[fix_find_cell(fix, &puzzle->drawings.spec)];
        *given = fix_get_cell_class(fix, *given ? NINE_GIVEN : NINE_ENTRY) == NINE_GIVEN
                     ? fix->digit
                     : 0;
    }
}

static uint64_t hash_constraint(const constraint_list *list, int index)
{
    const constraint_view view = constraint_list_get(list, index);
    uint64_t hash = extend_hash(INITIAL_HASH, (uint64_t)view.value);
    for (const char *name = view.handler->type_name; *name; name++)
        hash = extend_hash(hash, (uint64_t)*name);
    for (int i = 0; i < view.cell_count; i++)
        hash = extend_hash(hash, view.cells[i]);
    return hash;
}

static uint64_t hash_board(const digit_board *board)
{
    uint64_t hash = 1;
    for (int cell = 0; cell < MAX_DRAWN_CELLS; cell++)
        hash = extend_hash(hash, board->digit[cell]);
    return hash;
}

// The order of the constraints has no effect.
static uint64_t hash_puzzle(const candidate_puzzle *puzzle)
{
    const puzzle_spec *spec = &puzzle->drawings.spec;
    uint64_t hash = extend_hash(extend_hash(hash_board(&puzzle->givens), spec->rule_flags),
                                (uint64_t)spec->box_width);
    for (int i = 0; i < spec->constraints.count; i++)
        hash += hash_constraint(&spec->constraints, i);
    return hash;
}

static void build_moved_puzzle(const drawing_search *search, int move_index,
                               drawing_labeling *labeling, candidate_puzzle *puzzle)
{
    *labeling = search->labeling;
    apply_move(search->evidence, search->moves.moves[move_index], labeling);
    build_puzzle(search, labeling, puzzle);
}

// Applies the moves that lower the cost, best first, until none is left. Then adds the others to
// the alternatives.
static void repair_drawings(drawing_search *search)
{
    constexpr float MIN_GAIN = 0.01F; // above the rounding errors of the sums of costs
    candidate_puzzle puzzle;
    drawing_labeling moved;
    float cost_changes[MAX_MOVES];
    bool has_effect[MAX_MOVES];
    for (int round = 0, move_count = 1; move_count > 0; round++) {
        build_puzzle(search, &search->labeling, &puzzle);
        float cost = puzzle.drawings.total_cost;
        const uint64_t hash = hash_puzzle(&puzzle);
        list_moves(search->evidence, &search->labeling, &puzzle.drawings, &search->moves);
        for (int i = 0; i < search->moves.count; i++) {
            build_moved_puzzle(search, i, &moved, &puzzle);
            cost_changes[i] = puzzle.drawings.total_cost - cost;
            has_effect[i] = hash_puzzle(&puzzle) != hash;
        }
        int order[MAX_MOVES];
        sort_indexes_by_key(cost_changes, search->moves.count, order);
        move_count = 0;
        for (int i = 0; i < search->moves.count && round < MAX_REPAIR_ROUNDS &&
                        cost_changes[order[i]] < -MIN_GAIN;
             i++) {
            build_moved_puzzle(search, order[i], &moved, &puzzle);
            if (puzzle.drawings.total_cost < cost - MIN_GAIN) {
                cost = puzzle.drawings.total_cost;
                search->labeling = moved;
                move_count++;
            }
        }
    }
    for (int i = 0; i < search->moves.count; i++)
        if (has_effect[i])
            k_best_add_substitution(
                &search->alternatives,
                (substitution){search->moves.moves[i].variable, i, fmaxf(cost_changes[i], 0)});
}

static bool is_refuted(const drawing_hypothesis *hypothesis)
{
    return hypothesis->status == NINE_CONFLICT || hypothesis->status == NINE_NO_SOLUTION;
}

static float get_posterior_cost(const drawing_hypothesis *hypothesis)
{
    return hypothesis->cost + (hypothesis->status == NINE_SOLVED ? 0 : INVALID_PUZZLE_COST) +
           (is_refuted(hypothesis) ? get_odds_cost(UNSATISFIABLE_ODDS) : 0);
}

// Returns the cost above which a hypothesis can neither be the best nor make the best uncertain.
static float get_cost_limit(const drawing_search *search)
{
    return get_posterior_cost(search->best) +
           (search->best->status == NINE_SOLVED ? get_odds_cost(MIN_CONFIDENT_ODDS) : 0);
}

// Appends the next hypothesis that is a new puzzle. Returns false if there is none that can matter.
static bool add_hypothesis(drawing_search *search)
{
    const float limit = search->hypothesis_count
                            ? get_cost_limit(search) - search->hypotheses[0].cost - NEGLIGIBLE_COST
                            : 0;
    substitution_set set;
    while (!search->is_exhausted && search->hypothesis_count < MAX_HYPOTHESES &&
           k_best_find_next(&search->alternatives, limit, &set)) {
        candidate_puzzle puzzle;
        build_hypothesis(search, &set, &puzzle);
        apply_fixes(search->overrides, &puzzle);
        const drawing_hypothesis hypothesis = {set, puzzle.drawings.total_cost,
                                               puzzle.drawings.reading_cost, hash_puzzle(&puzzle),
                                               .status = NINE_TOO_HARD};
        bool is_new = !isinf(hypothesis.cost) || !set.count;
        for (int i = 0; i < search->hypothesis_count; i++)
            is_new &= search->hypotheses[i].hash != hypothesis.hash;
        if (is_new) {
            search->hypotheses[search->hypothesis_count++] = hypothesis;
            return true;
        }
    }
    search->is_exhausted = true;
    return false;
}

// Returns the work that it took.
static int solve_hypothesis(drawing_search *search, drawing_hypothesis *hypothesis, int budget)
{
    candidate_puzzle puzzle;
    constraint_set constraints;
    build_hypothesis(search, &hypothesis->set, &puzzle);
    apply_fixes(search->overrides, &puzzle);
    constraint_set_build(&constraints, &puzzle.drawings.spec);
    int64_t remaining_budget = hypothesis->budget = budget;
    hypothesis->status = solve_with_memo(search->memo, &constraints, &puzzle.givens,
                                         &remaining_budget, &hypothesis->solution);
    for (int i = 0; i < search->hypothesis_count; i++)
        if (get_posterior_cost(&search->hypotheses[i]) < get_posterior_cost(search->best))
            search->best = &search->hypotheses[i];
    return SETUP_BUDGET + budget - (int)remaining_budget;
}

// As in Levin's universal search, a hypothesis gets a budget in proportion to its probability,
// relative to the first one that is not refuted. Returns whether a greater budget could change the
// best hypothesis.
static bool run_pass(drawing_search *search, int max_budget)
{
    int remaining_budget = max_budget + SHARED_BUDGET_COUNT * SHARED_SEARCH_BUDGET;
    float first_cost = INFINITY;
    for (int i = 0;
         remaining_budget > 0 && (i < search->hypothesis_count || add_hypothesis(search)); i++) {
        drawing_hypothesis *hypothesis = &search->hypotheses[i];
        const float share = expf(fminf(first_cost - hypothesis->cost, 0));
        const int budget =
            max_int(min_int((int)((float)max_budget * share), remaining_budget), MIN_BUDGET);
        if (hypothesis->status == NINE_TOO_HARD && budget > 2 * hypothesis->budget &&
            hypothesis->cost < get_cost_limit(search))
            remaining_budget -= solve_hypothesis(search, hypothesis, budget);
        if (!is_refuted(hypothesis))
            first_cost = fminf(first_cost, hypothesis->cost);
    }
    for (int i = 0; i < search->hypothesis_count; i++)
        if (search->hypotheses[i].status == NINE_TOO_HARD &&
            search->hypotheses[i].cost < fminf(get_posterior_cost(search->best),
                                               first_cost + get_odds_cost(MIN_CONFIDENT_ODDS)))
            return true;
    return false;
}

static bool has_constraint(const constraint_list *list, uint64_t hash)
{
    for (int i = 0; i < list->count; i++)
        if (hash_constraint(list, i) == hash)
            return true;
    return false;
}

// Marks whatever `other` has differently from the `best` puzzle, which has the fixes.
static void mark_differences(const drawing_search *search, const candidate_puzzle *best,
                             const drawing_hypothesis *other, drawing_estimate *estimate)
{
    candidate_puzzle puzzle;
    build_hypothesis(search, &other->set, &puzzle);
    apply_fixes(search->overrides, &puzzle);
    const constraint_list *best_list = &best->drawings.spec.constraints;
    const constraint_list *other_list = &puzzle.drawings.spec.constraints;
    spec_uncertainty *uncertainty = &estimate->uncertainty;
    for (int i = 0; i < estimate->spec.constraints.count; i++) {
        const uint64_t hash = hash_constraint(&estimate->spec.constraints, i);
        if (!has_constraint(other_list, hash) && has_constraint(best_list, hash))
            spec_set_constraint_uncertainty(&estimate->spec, uncertainty, i, true);
    }
    for (int i = 0; i < other_list->count; i++) {
        const constraint_view view = constraint_list_get(other_list, i);
        const cell_set cells = constraint_view_get_cells(&view);
        if (!has_constraint(best_list, hash_constraint(other_list, i)) &&
            !has_any_cell(cells & uncertainty->constraint_cells))
            uncertainty->missing_constraints |= cells;
    }
}

static void mark_uncertain_constraints(const drawing_search *search, const candidate_puzzle *best,
                                       drawing_estimate *estimate)
{
    const float confident_cost = get_odds_cost(MIN_CONFIDENT_ODDS);
    const bool is_solved = estimate->status == NINE_SOLVED;
    for (int i = 0; i < search->hypothesis_count; i++) {
        const drawing_hypothesis *other = &search->hypotheses[i];
        const bool has_same_solution =
            is_solved &&
            !has_any_cell(board_find_differences(&other->solution, &estimate->solution));
        // A hypothesis that was too hard to refute may be the true one.
        const float cost = is_solved && other->status == NINE_TOO_HARD
                               ? other->cost + confident_cost
                               : get_posterior_cost(other);
        const bool is_close = cost + (has_same_solution ? get_odds_cost(CONFIRMATION_ODDS) : 0) <
                              get_posterior_cost(search->best) + confident_cost;
        if (other == search->best ||
            !(is_close || (i == 0 && estimate->change_cost > confident_cost)))
            continue;
        mark_differences(search, best, other, estimate);
        estimate->is_ambiguous |= is_close && is_solved && !has_same_solution;
    }
}

void search_drawings(const drawing_evidence *evidence, const puzzle_spec *base_spec,
                     const unit_hypotheses *units, const grid_overrides *overrides,
                     search_memo *memo, drawing_estimate *estimate)
{
    drawing_search search = {evidence,  base_spec, units,
                             overrides, memo,      .labeling = evidence->labeling};
    search.best = search.hypotheses;
    repair_drawings(&search);
    for (int pass = 0, budget = FIRST_PASS_BUDGET; pass < PASS_COUNT && run_pass(&search, budget);
         pass++)
        budget *= BUDGET_GROWTH;

    candidate_puzzle best;
    build_puzzle(&search, &search.labeling, &best);
    const int initial_count = best.drawings.spec.constraints.count;
    build_hypothesis(&search, &search.best->set, &best);
    memset(estimate, 0, sizeof *estimate);
    estimate->removed_count = max_int(initial_count - best.drawings.spec.constraints.count, 0);
    estimate->spec = best.drawings.spec;
    estimate->rule_flags = best.drawings.rule_flags;
    estimate->is_malformed = best.drawings.is_malformed;
    estimate->status = search.best->status;
    estimate->solution = search.best->solution;
    estimate->change_cost = search.best->reading_cost - search.hypotheses[0].reading_cost;
    apply_fixes(overrides, &best);
    estimate->has_givens = board_count_filled(&best.givens) > 0;
    mark_uncertain_constraints(&search, &best, estimate);
}
