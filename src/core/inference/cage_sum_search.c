// Iterative deepening over cage sums, pruned by a knapsack table.
#include "core/inference/cage_sum_search.h"

#include "core/solver/solver.h"

#include <math.h>
#include <string.h>

// Costs are rounded to whole steps, so that they can be enumerated in order.
constexpr int STEPS_PER_COST = 2;
constexpr int MAX_QUANTIZED_COST = 48;
constexpr int SEARCH_BUDGET = 200000;
constexpr int MAX_CAGES = 48;
constexpr int MAX_TOTAL = NINE_CELLS * (CLASSIC_SIZE + 1) / 2;

typedef struct {
    int first_cell;
    int count;
    int sums[SUM_CHOICE_COUNT];
    int costs[SUM_CHOICE_COUNT];
} sum_options;

typedef struct {
    puzzle_spec spec;
    int cage_count;
    sum_options cages[MAX_CAGES];
    // [i][total] is the lowest cost at which the cages from index i on add up to `total`.
    uint8_t min_costs[MAX_CAGES + 1][MAX_TOTAL + 1];
    int64_t search_budget;
} sum_search;

static sum_options list_sum_options(int size, const uint8_t areas[], int first_cell,
                                    const sum_evidence *evidence)
{
    sum_options options = {.first_cell = first_cell};
    int cell_count = 0;
    for (int cell = first_cell; cell < size * size; cell++)
        cell_count += areas[cell] == areas[first_cell];
    for (int i = 0; i < SUM_CHOICE_COUNT; i++)
        if (evidence->costs[i] * STEPS_PER_COST < MAX_QUANTIZED_COST &&
            is_cage_sum_possible(size, cell_count, evidence->sums[i])) {
            options.sums[options.count] = evidence->sums[i];
            options.costs[options.count++] = (int)lroundf(evidence->costs[i] * STEPS_PER_COST);
        }
    return options;
}

static void compute_min_costs(sum_search *search)
{
    memset(search->min_costs, MAX_QUANTIZED_COST + 1, sizeof search->min_costs);
    search->min_costs[search->cage_count][0] = 0;
    for (int cage = search->cage_count - 1; cage >= 0; cage--) {
        const sum_options *options = &search->cages[cage];
        for (int i = 0; i < options->count; i++)
            for (int total = options->sums[i]; total <= MAX_TOTAL; total++) {
                const int cost =
                    options->costs[i] + search->min_costs[cage + 1][total - options->sums[i]];
                if (cost < search->min_costs[cage][total])
                    search->min_costs[cage][total] = (uint8_t)cost;
            }
    }
}

static bool has_unique_solution(sum_search *search)
{
    constraint_set constraints;
    digit_board solution;
    return constraint_set_build(&constraints, &search->spec) &&
           solve_with_budget(&constraints, &(digit_board){}, &search->search_budget, &solution) ==
               NINE_SOLVED;
}

// Tries each way for the cages from index `cage` on to add up to `total` at exactly `cost`.
static bool assign_sums(sum_search *search, int cage, int total, int cost)
{
    if (total < 0 || cost < search->min_costs[cage][total] || search->search_budget-- <= 0)
        return false;
    if (cage == search->cage_count)
        return cost == 0 && has_unique_solution(search);
    const sum_options *options = &search->cages[cage];
    for (int i = 0; i < options->count; i++) {
        search->spec.sums[options->first_cell] = (uint8_t)options->sums[i];
        if (assign_sums(search, cage + 1, total - options->sums[i], cost - options->costs[i]))
            return true;
    }
    return false;
}

bool search_sums_by_total(const sum_evidence sums[], puzzle_spec *spec)
{
    const int size = spec->size;
    uint8_t areas[MAX_CELLS];
    if (label_areas(size, &spec->cage_edges, areas) > MAX_CAGES)
        return false;
    sum_search search = {.spec = *spec, .search_budget = SEARCH_BUDGET};
    memset(search.spec.sums, 0, sizeof search.spec.sums);
    for (int cell = 0; cell < size * size; cell++)
        if (areas[cell] == search.cage_count)
            search.cages[search.cage_count++] = list_sum_options(size, areas, cell, &sums[cell]);
    compute_min_costs(&search);
    for (int cost = 0; cost <= MAX_QUANTIZED_COST; cost++)
        if (assign_sums(&search, 0, size * size * (size + 1) / 2, cost)) {
            *spec = search.spec;
            return true;
        }
    return false;
}
