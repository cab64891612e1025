// Converts linear equations to search constraints.
#include "core/solver/general/equations.h"

constexpr int MAX_COMBINATIONS = 526; // the most for any sum: 8 of 16 digits that add up to 68

// Returns a large clique of `cells`. It grows by the cell that has the most peers among those that
// can still join it.
static cell_set find_clique(const search_problem *problem, cell_set cells)
{
    cell_set clique = {};
    while (has_any_cell(cells)) {
        const int cell_count = count_cells(cells);
        int best_cell = 0, max_peer_count = -1;
        FOR_CELLS (cell, cells) {
            const int peer_count = count_cells(cells & get_grid_peers(problem, cell));
            if (peer_count == cell_count - 1) {
                best_cell = cell;
                break;
            }
            if (peer_count > max_peer_count) {
                max_peer_count = peer_count;
                best_cell = cell;
            }
        }
        add_cell(&clique, best_cell);
        cells &= get_grid_peers(problem, best_cell);
    }
    return clique;
}

search_constraint partition_equation(const search_problem *problem, const linear_equation *equation,
                                     clique_partition *partition)
{
    partition->cell_count = partition->clique_count = 0;
    for (cell_set remaining = equation->cells; has_any_cell(remaining);) {
        const int coefficient = equation->coefficients[get_first_cell(remaining)];
        cell_set cells = {};
        FOR_CELLS (cell, remaining)
            if (equation->coefficients[cell] == coefficient)
                add_cell(&cells, cell);
        remaining &= ~cells;
        while (has_any_cell(cells)) {
            const cell_set clique = find_clique(problem, cells);
            cells &= ~clique;
            partition->clique_lengths[partition->clique_count++] = (uint8_t)count_cells(clique);
            FOR_CELLS (cell, clique) {
                partition->coefficients[partition->cell_count] = (int16_t)coefficient;
                partition->cells[partition->cell_count++] = (cell_index)cell;
            }
        }
    }
    return (search_constraint){SEARCH_SUM,
                               partition->cell_count,
                               partition->cells,
                               partition->coefficients,
                               equation->sum,
                               .clique_lengths = partition->clique_lengths,
                               .clique_count = partition->clique_count};
}

// Writes each union of `chosen` with `digit_count` digits up to `max_digit` that add up to `sum` to
// `output`. Returns the end of the output.
static digit_set *list_combinations(int digit_count, int sum, int max_digit, digit_set chosen,
                                    digit_set *output)
{
    if (!digit_count) {
        *output = chosen;
        return output + 1;
    }
    for (int digit = max_digit; digit >= digit_count; digit--)
        if (is_cage_sum_possible(digit - 1, digit_count - 1, sum - digit))
            output = list_combinations(digit_count - 1, sum - digit, digit - 1,
                                       chosen | digit_to_set(digit), output);
    return output;
}

bool problem_add_equation(search_problem *problem, const linear_equation *equation)
{
    clique_partition partition;
    search_constraint item = partition_equation(problem, equation, &partition);
    if (!item.cell_count) {
        problem->is_infeasible |= item.sum != 0;
        return true;
    }
    item.coefficients = problem_allocate(problem, item.coefficients,
                                         (size_t)item.cell_count * sizeof *item.coefficients);
    const int coefficient = partition.coefficients[0];
    if (item.clique_count > 1 || item.sum % coefficient) {
        item.clique_lengths =
            problem_allocate(problem, item.clique_lengths, (size_t)item.clique_count);
        return item.coefficients && item.clique_lengths && problem_add_constraint(problem, &item);
    }
    digit_set combinations[MAX_COMBINATIONS];
    const int count = (int)(list_combinations(item.cell_count, item.sum / coefficient,
                                              problem->size, 0, combinations) -
                            combinations);
    item.kind = SEARCH_COMBINATIONS;
    item.combination_count = count;
    item.combinations =
        problem_allocate(problem, combinations, (size_t)count * sizeof *combinations);
    return item.coefficients && item.combinations && problem_add_constraint(problem, &item);
}
