// A k-best search over the givens of a grid.
#include "core/inference/givens.h"

#include "core/inference/k_best_search.h"
#include "core/inference/priors.h"
#include "core/puzzle/validator.h"
#include "core/solver/solution_cache.h"

#include <math.h>
#include <string.h>

constexpr int MIN_CLASSIC_GIVENS = 17;

typedef struct {
    const constraint_set *constraints;
    const digit_board *rules_solution;
    const cell_probabilities *cells;
    float ambiguity_cost;
    digit_board initial_givens; // the most probable value of each cell
    float initial_cost;
    k_best_search alternatives;            // a variable is a cell; the value 0 is no given
    int64_t initial_budget, search_budget; // for `initial_givens`, and for all the alternatives
    solution_cache cache;                  // for classic rules
    search_memo *memo;                     // for other rules
    float total_weight;
} given_search;

// For `digit` 0, returns the probability of no given. A partly occluded given may be any digit.
static float get_given_probability(const constraint_set *constraints,
                                   const cell_probabilities *probabilities, int digit)
{
    const float *classes = probabilities->classes;
    if (digit)
        return classes[NINE_GIVEN] * (probabilities->digits[digit] +
                                      classes[CELL_CLASS_OCCLUDED] / (float)constraints->size);
    return classes[NINE_EMPTY] + classes[NINE_ENTRY] + classes[NINE_NOTES] +
           classes[CELL_CLASS_OCCLUDED] + classes[CELL_CLASS_INVALID];
}

static void list_alternatives(given_search *search)
{
    const constraint_set *constraints = search->constraints;
    for (int cell = 0; cell < constraints->cell_count; cell++) {
        float probabilities[MAX_SIZE + 1] = {};
        int best = 0;
        for (int digit = 0; digit <= constraints->size; digit++) {
            probabilities[digit] = get_given_probability(constraints, &search->cells[cell], digit);
            best = probabilities[digit] > probabilities[best] ? digit : best;
        }
        search->initial_givens.digit[cell] = (uint8_t)best;
        search->initial_cost -= logf(probabilities[best]);
        for (int digit = 0; digit <= constraints->size; digit++) {
            const float cost = logf(probabilities[best] / fmaxf(probabilities[digit], 1e-20F));
            if (digit != best)
                k_best_add_substitution(&search->alternatives, (substitution){cell, digit, cost});
        }
    }
}

// Returns the cost of having several solutions, which an occluded given or an invalid symbol in
// place of a given would explain.
static float compute_ambiguity_cost(const constraint_set *constraints,
                                    const cell_probabilities cells[])
{
    float missing_count = 0;
    for (int cell = 0; cell < constraints->cell_count; cell++)
        missing_count += NECESSARY_GIVEN_RATE * cells[cell].classes[CELL_CLASS_OCCLUDED] +
                         cells[cell].classes[CELL_CLASS_INVALID];
    return -logf(fminf(expf(-INVALID_PUZZLE_COST) + missing_count, 1));
}

static digit_board apply_substitutions(const given_search *search, const substitution_set *set)
{
    digit_board givens = search->initial_givens;
    for (int i = 0; i < set->count; i++) {
        const substitution *alternative = &search->alternatives.substitutions[set->indexes[i]];
        givens.digit[alternative->variable] = (uint8_t)alternative->value;
    }
    return givens;
}

bool may_have_no_givens(const puzzle_spec *spec)
{
    const unsigned unit_rules = RULE_DIAGONAL | RULE_HYPER | RULE_JIGSAW | RULE_SAMURAI;
    return spec->constraints.count > 0 || spec->rule_flags & ~unit_rules;
}

// For a unique solution. In general, two digits that are not given could be swapped.
static int get_min_given_count(const constraint_set *constraints)
{
    if (constraints->is_classic)
        return MIN_CLASSIC_GIVENS;
    return may_have_no_givens(&constraints->spec) ? 0 : constraints->size - 1;
}

static nine_status solve_givens(given_search *search, const digit_board *givens, bool is_initial,
                                digit_board *solution)
{
    const constraint_set *constraints = search->constraints;
    // Solving so sparse a board is slow, and nearly always finds several solutions.
    if (!is_initial && board_count_filled(givens) < get_min_given_count(constraints)) {
        *solution = (digit_board){};
        return has_any_cell(find_conflicting_cells(constraints, givens)) ? NINE_CONFLICT
                                                                         : NINE_MANY_SOLUTIONS;
    }
    if (constraints->is_classic)
        return solve_with_cache(&search->cache, constraints, givens, solution);
    if (!search->rules_solution->digit[0])
        return solve_with_memo(search->memo, constraints, givens,
                               is_initial ? &search->initial_budget : &search->search_budget,
                               solution);
    const bool is_consistent = !has_any_cell(
        board_get_filled_cells(givens) & board_find_differences(givens, search->rules_solution));
    *solution = is_consistent ? *search->rules_solution : (digit_board){};
    return is_consistent ? NINE_SOLVED : NINE_NO_SOLUTION;
}

// A given that `set` reinterprets as an entry must match the solution, or else be a mistake.
static float compute_demotion_cost(const given_search *search, const substitution_set *set,
                                   const digit_board *solution)
{
    float cost = 0;
    for (int i = 0; i < set->count; i++) {
        const substitution *alternative = &search->alternatives.substitutions[set->indexes[i]];
        if (alternative->value != 0)
            continue;
        const cell_probabilities *probabilities = &search->cells[alternative->variable];
        const float wrong_entry =
            probabilities->classes[NINE_ENTRY] *
            (1 - probabilities->digits[solution->digit[alternative->variable]]);
        cost -= log1pf((MISTAKE_RATE - 1) * wrong_entry /
                       get_given_probability(search->constraints, probabilities, 0));
    }
    return cost;
}

// Stores the best hypothesis, and the unnormalized posterior over all that were evaluated.
static void evaluate_hypotheses(given_search *search, given_estimate *estimate)
{
    float best_cost = INFINITY;
    substitution_set set;
    while (k_best_find_next(&search->alternatives, best_cost, &set)) {
        const digit_board givens = apply_substitutions(search, &set);
        digit_board solution;
        const nine_status status = solve_givens(search, &givens, set.count == 0, &solution);
        const float cost =
            set.cost + (status == NINE_SOLVED ? compute_demotion_cost(search, &set, &solution)
                        : status == NINE_MANY_SOLUTIONS ? search->ambiguity_cost
                                                        : INVALID_PUZZLE_COST);
        const float weight = expf(-cost);
        search->total_weight += weight;
        for (int cell = 0; cell < search->constraints->cell_count; cell++)
            estimate->posterior[cell][givens.digit[cell]] += weight;
        if (cost < best_cost) {
            best_cost = cost;
            estimate->givens = givens;
            estimate->solution = solution;
            estimate->status = status;
        }
    }
}

float compute_min_givens_cost(const constraint_set *constraints, const cell_probabilities cells[])
{
    int max_given_count = MAX_SUBSTITUTIONS_PER_SET;
    for (int cell = 0; cell < constraints->cell_count; cell++) {
        bool is_given = false;
        for (int digit = 1; digit <= constraints->size; digit++)
            is_given |= get_given_probability(constraints, &cells[cell], digit) >
                        get_given_probability(constraints, &cells[cell], 0);
        max_given_count += is_given;
    }
    return max_given_count < get_min_given_count(constraints)
               ? compute_ambiguity_cost(constraints, cells)
               : 0;
}

void estimate_givens(const constraint_set *constraints, const digit_board *rules_solution,
                     const cell_probabilities cells[], int64_t search_budget, search_memo *memo,
                     given_estimate *estimate)
{
    given_search search = {.constraints = constraints,
                           .rules_solution = rules_solution,
                           .cells = cells,
                           .ambiguity_cost = compute_ambiguity_cost(constraints, cells),
                           .initial_budget = search_budget,
                           .search_budget = SHARED_SEARCH_BUDGET,
                           .memo = memo};
    memset(estimate, 0, sizeof *estimate);
    list_alternatives(&search);
    evaluate_hypotheses(&search, estimate);
    for (int cell = 0; cell < constraints->cell_count; cell++)
        for (int digit = 0; digit <= constraints->size; digit++)
            estimate->posterior[cell][digit] /= search.total_weight;
    estimate->log_evidence = logf(search.total_weight) - search.initial_cost;
    estimate->occlusion_factor = estimate->status == NINE_MANY_SOLUTIONS
                                     ? fmaxf(NECESSARY_GIVEN_RATE * expf(search.ambiguity_cost), 1)
                                     : 1;
}
