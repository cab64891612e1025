// A k-best search over the cage edges and sums of a killer.
#include "core/inference/cages.h"

#include "core/constraints/listed.h"
#include "core/inference/cage_sum_search.h"
#include "core/inference/partition.h"
#include "core/inference/priors.h"
#include "core/solver/solver.h"

#include <math.h>
#include <string.h>

constexpr int MAX_HYPOTHESES = 96;
// No total rejects the alternatives of a partial layout, so each needs the solver.
constexpr int PARTIAL_LAYOUT_BUDGET = 10 * SHARED_SEARCH_BUDGET;

typedef struct {
    edge_set edges;
    uint8_t sums[MAX_CELLS];
    float cost;
    bool is_solvable;
} cage_hypothesis;

typedef struct {
    const structure_sites *sites;
    const sum_evidence *evidence;
    edge_log_odds edges;
    bool is_complete; // every cell seems to be in a cage
    const digit_board *givens;
    puzzle_spec spec;
    uint8_t initial_sums[MAX_CELLS]; // to which the substitutions apply
    cell_set spurious_sums;          // recognized as sums, but in a cage that has an earlier sum
    grid_partitioner partitioner;
    k_best_search alternatives;
    int64_t search_budget;
    int hypothesis_count;
    cage_hypothesis hypotheses[MAX_HYPOTHESES]; // the initial ones, and those with a valid total
    const cage_hypothesis *best;
} cage_search;

// Statistics of the cages whose sums are possible for their sizes.
typedef struct {
    int cell_count;
    int total;
    bool has_impossible_sum;
} cage_totals;

static cage_totals compute_cage_totals(const puzzle_spec *spec)
{
    uint8_t areas[MAX_CELLS];
    const int area_count = label_areas(spec->size, &spec->cage_edges, areas);
    int cell_counts[MAX_CELLS] = {}, sum_counts[MAX_CELLS] = {}, sums[MAX_CELLS] = {};
    for (int cell = 0; cell < spec->size * spec->size; cell++) {
        cell_counts[areas[cell]]++;
        sum_counts[areas[cell]] += spec->sums[cell] > 0;
        sums[areas[cell]] += spec->sums[cell];
    }
    cage_totals totals = {};
    for (int i = 0; i < area_count; i++)
        if (sum_counts[i] == 1 && is_cage_sum_possible(spec->size, cell_counts[i], sums[i])) {
            totals.cell_count += cell_counts[i];
            totals.total += sums[i];
        } else {
            totals.has_impossible_sum |= sum_counts[i] > 0;
        }
    return totals;
}

float compute_caged_fraction(const puzzle_spec *spec)
{
    return (float)compute_cage_totals(spec).cell_count / (float)(spec->size * spec->size);
}

// Returns INFINITY if arithmetic alone shows that the sums are wrong.
static float compute_arithmetic_cost(const puzzle_spec *spec, bool is_complete)
{
    const cage_totals totals = compute_cage_totals(spec);
    if (totals.has_impossible_sum)
        return INFINITY;
    if (totals.cell_count < spec->size * spec->size)
        return is_complete ? get_odds_cost(UNCAGED_CELLS_ODDS) : 0;
    return totals.total == totals.cell_count * (spec->size + 1) / 2 ? 0 : INFINITY;
}

// The givens may be misrecognized or be entries, so they count only if the cages need them.
static float compute_solution_cost(cage_search *search, const constraint_set *constraints)
{
    const bool has_givens = board_count_filled(search->givens);
    digit_board solution;
    nine_status status =
        solve_with_budget(constraints, search->givens, &search->search_budget, &solution);
    if (has_givens && status != NINE_SOLVED && status != NINE_MANY_SOLUTIONS)
        status =
            solve_with_budget(constraints, &(digit_board){}, &search->search_budget, &solution);
    if (status == NINE_SOLVED)
        return 0;
    return status == NINE_MANY_SOLUTIONS && has_givens ? get_odds_cost(WRONG_GIVENS_ODDS)
                                                       : INVALID_PUZZLE_COST;
}

static float get_sum_cost(const cage_search *search, int cell, int sum)
{
    const sum_evidence *evidence = &search->evidence[cell];
    float cost = INFINITY;
    if (!sum && has_cell(search->spurious_sums, cell))
        cost = get_odds_cost(SPURIOUS_SUM_ODDS) -
               (evidence->sums[0] == 1 ? get_odds_cost(SUM_OF_ONE_ODDS) : 0);
    for (int i = 0; i < SUM_CHOICE_COUNT; i++)
        if (evidence->sums[i] == sum)
            cost = fminf(cost, evidence->costs[i]);
    return cost;
}

// The cost of the returned hypothesis is that of the visual evidence alone.
static cage_hypothesis build_hypothesis(const cage_search *search, const substitution_set *set)
{
    const int size = search->spec.size;
    cage_hypothesis hypothesis = {};
    memcpy(hypothesis.sums, search->initial_sums, sizeof hypothesis.sums);
    for (int i = 0; i < set->count; i++) {
        const substitution *alternative = &search->alternatives.substitutions[set->indexes[i]];
        if (alternative->variable < FIRST_EDGE_VARIABLE)
            hypothesis.sums[alternative->variable] = (uint8_t)alternative->value;
    }
    hypothesis.edges =
        partition_grid(&search->partitioner, &search->alternatives, set, hypothesis.sums);
    hypothesis.cost = compute_boundary_cost(size, search->partitioner.log_odds, hypothesis.edges);
    for (int cell = 0; cell < size * size; cell++)
        hypothesis.cost += get_sum_cost(search, cell, hypothesis.sums[cell]);
    return hypothesis;
}

static float compute_initial_cost(const cage_search *search)
{
    return build_hypothesis(search, &(substitution_set){}).cost;
}

static bool is_duplicate(const cage_search *search, const cage_hypothesis *hypothesis)
{
    for (int i = 0; i < search->hypothesis_count; i++)
        if (are_edges_equal(search->hypotheses[i].edges, hypothesis->edges) &&
            !memcmp(search->hypotheses[i].sums, hypothesis->sums, sizeof hypothesis->sums))
            return true;
    return false;
}

// Lists each area of a partial layout that is drawn as a cage, but has no sum.
static void add_cages_without_sums(const structure_sites *sites, puzzle_spec *spec)
{
    uint8_t areas[MAX_CELLS];
    const int area_count = label_areas(spec->size, &spec->cage_edges, areas);
    for (int area = 0; area < area_count; area++) {
        cell_index cells[MAX_CELLS];
        const int cell_count = list_area_cells(spec->size, areas, area, cells);
        bool is_cage = cell_count > 1 && cell_count <= spec->size;
        float log_odds = 0;
        for (int i = 0; i < cell_count; i++) {
            is_cage &= !spec->sums[cells[i]];
            log_odds += sites->cells[cells[i]].log_odds[CELL_LABEL_CAGED];
        }
        if (is_cage && log_odds > 0 &&
            !spec_add_constraint(spec, &(constraint_view){&cage_handler, 0, cell_count, cells}))
            return;
    }
}

// `uncertainty` may be nullptr.
static void remove_listed_cages(puzzle_spec *spec, spec_uncertainty *uncertainty)
{
    for (int i = spec->constraints.count - 1; i >= 0; i--)
        if (spec->constraints.items[i].handler == &cage_handler)
            spec_remove_constraint(spec, uncertainty, i);
}

static void set_spec_cages(const cage_search *search, const cage_hypothesis *hypothesis,
                           puzzle_spec *spec)
{
    spec->cage_edges = hypothesis->edges;
    memcpy(spec->sums, hypothesis->sums, sizeof spec->sums);
    remove_listed_cages(spec, nullptr);
    if (!search->is_complete)
        add_cages_without_sums(search->sites, spec);
}

static void reset_alternatives(cage_search *search)
{
    const int size = search->spec.size;
    search->alternatives = (k_best_search){};
    partitioner_init(&search->partitioner, size, &search->edges, &search->alternatives);
    search->partitioner.is_partial = !search->is_complete;
    for (int cell = 0; cell < size * size; cell++) {
        const sum_evidence *evidence = &search->evidence[cell];
        search->initial_sums[cell] = evidence->sums[0];
        for (int i = 1; i < SUM_CHOICE_COUNT; i++)
            k_best_add_substitution(&search->alternatives,
                                    (substitution){cell, evidence->sums[i], evidence->costs[i]});
    }
}

// Removes each sum whose absence fits the edges better, and makes restoring it a substitution. It
// goes backwards because a cage's true sum is in its first cell.
static void remove_spurious_sums(cage_search *search)
{
    float cost = compute_initial_cost(search);
    for (int cell = search->spec.size * search->spec.size - 1; cell >= 0; cell--) {
        const uint8_t sum = search->initial_sums[cell];
        if (!sum)
            continue;
        search->initial_sums[cell] = 0;
        add_cell(&search->spurious_sums, cell);
        const float removed_cost = compute_initial_cost(search);
        if (removed_cost < cost) {
            k_best_add_substitution(&search->alternatives,
                                    (substitution){cell, sum, cost - removed_cost});
            cost = removed_cost;
        } else {
            search->initial_sums[cell] = sum;
            remove_cell(&search->spurious_sums, cell);
        }
    }
}

static void evaluate_hypotheses(cage_search *search, int max_hypothesis_count)
{
    const float initial_cost = compute_initial_cost(search);
    float best_relative_cost = INFINITY;
    substitution_set set;
    while (search->hypothesis_count < max_hypothesis_count && search->search_budget > 0 &&
           k_best_find_next(&search->alternatives, best_relative_cost, &set)) {
        cage_hypothesis hypothesis = build_hypothesis(search, &set);
        if (hypothesis.cost - initial_cost > best_relative_cost + NEGLIGIBLE_COST ||
            is_duplicate(search, &hypothesis))
            continue;
        set_spec_cages(search, &hypothesis, &search->spec);
        const float arithmetic_cost = compute_arithmetic_cost(&search->spec, search->is_complete);
        constraint_set constraints;
        if (!isinf(arithmetic_cost) && constraint_set_build(&constraints, &search->spec)) {
            const float solution_cost = compute_solution_cost(search, &constraints);
            hypothesis.is_solvable = solution_cost < INVALID_PUZZLE_COST;
            hypothesis.cost += solution_cost + arithmetic_cost;
        } else if (set.count == 0) { // the puzzle may be misprinted
            hypothesis.cost += INVALID_PUZZLE_COST;
        } else {
            continue;
        }
        cage_hypothesis *stored = &search->hypotheses[search->hypothesis_count++];
        *stored = hypothesis;
        if (stored->cost < search->best->cost)
            search->best = stored;
        best_relative_cost = search->best->cost - initial_cost;
        if (hypothesis.is_solvable && search->search_budget > SHARED_SEARCH_BUDGET)
            search->search_budget = SHARED_SEARCH_BUDGET;
    }
}

static void mark_close_alternatives(const cage_search *search, spec_uncertainty *uncertainty)
{
    const cage_hypothesis *best = search->best;
    for (int i = 0; i < search->hypothesis_count; i++) {
        const cage_hypothesis *other = &search->hypotheses[i];
        if (!(best->is_solvable || other->is_solvable) ||
            other->cost >= best->cost + logf(MIN_CONFIDENT_ODDS))
            continue;
        add_edges(&uncertainty->cage_edges, find_differing_edges(best->edges, other->edges));
        for (int cell = 0; cell < MAX_CELLS; cell++)
            if (best->sums[cell] != other->sums[cell])
                add_cell(&uncertainty->sums, cell);
    }
}

// Whether two misrecognized sums are more probable than a misprint. The k-best search has
// already ruled out a single one.
static bool may_have_two_wrong_sums(const cage_search *search)
{
    float expected_error_count = 0;
    for (int cell = 0; cell < search->spec.size * search->spec.size; cell++)
        expected_error_count += expf(-search->evidence[cell].costs[1]);
    return expected_error_count * expected_error_count / 2 > expf(-INVALID_PUZZLE_COST);
}

// For cages that no solution confirms. A cage without a sum is uncertain in its first cell.
static void mark_weak_evidence(const cage_search *search, spec_uncertainty *uncertainty)
{
    const cage_hypothesis *best = search->best;
    const float min_runner_up_cost = may_have_two_wrong_sums(search) ? INVALID_PUZZLE_COST : 0;
    const int size = search->spec.size;
    add_edges(&uncertainty->cage_edges,
              find_uncertain_edges(size, search->partitioner.log_odds, best->edges));
    uint8_t cages[MAX_CELLS];
    label_areas(size, &best->edges, cages);
    bool has_sum[MAX_CELLS] = {};
    for (int cell = 0; cell < size * size; cell++)
        has_sum[cages[cell]] |= best->sums[cell] > 0;
    for (int cell = 0; cell < size * size; cell++) {
        const sum_evidence *evidence = &search->evidence[cell];
        if (evidence->costs[1] < min_runner_up_cost || best->sums[cell] != evidence->sums[0] ||
            (search->is_complete && !has_sum[cages[cell]]))
            add_cell(&uncertainty->sums, cell);
        has_sum[cages[cell]] = true;
    }
}

static void init_search(cage_search *search, const structure_observation *structure,
                        const puzzle_spec *spec)
{
    *search = (cage_search){.sites = &structure->sites,
                            .evidence = structure->sums,
                            .edges = get_edge_log_odds(&structure->sites, structure->cage_label),
                            .is_complete = are_all_cells_caged(&structure->sites),
                            .spec = *spec,
                            .search_budget = DEFAULT_SEARCH_BUDGET};
    if (!search->is_complete)
        search->search_budget = PARTIAL_LAYOUT_BUDGET;
    search->best = search->hypotheses;
    reset_alternatives(search);
}

void estimate_cages(const structure_observation *structure, puzzle_spec *spec)
{
    cage_search search;
    init_search(&search, structure, spec);
    remove_spurious_sums(&search);
    const cage_hypothesis hypothesis = build_hypothesis(&search, &(substitution_set){});
    set_spec_cages(&search, &hypothesis, spec);
}

void infer_cages(const structure_observation *structure, const digit_board *givens,
                 puzzle_spec *spec, spec_uncertainty *uncertainty)
{
    const sum_evidence *sums = structure->sums;
    remove_listed_cages(spec, uncertainty);
    cage_search search;
    init_search(&search, structure, spec);
    search.givens = givens;
    evaluate_hypotheses(&search, MAX_HYPOTHESES / 2);
    reset_alternatives(&search);
    remove_spurious_sums(&search);
    if (has_any_cell(search.spurious_sums))
        evaluate_hypotheses(&search, MAX_HYPOTHESES);

    set_spec_cages(&search, search.best, spec);
    mark_close_alternatives(&search, uncertainty);
    if (search.best->is_solvable)
        return;
    if (!search.is_complete || !may_have_two_wrong_sums(&search) ||
        !search_sums_by_total(sums, spec)) {
        mark_weak_evidence(&search, uncertainty);
        return;
    }
    for (int cell = 0; cell < spec->size * spec->size; cell++)
        if (spec->sums[cell] != sums[cell].sums[0])
            add_cell(&uncertainty->sums, cell);
}
