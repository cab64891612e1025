// Enumerates the solutions of small constraints.
#include "core/solver/general/tables.h"

constexpr int MAX_TABLE_CELLS = 6;
constexpr int MAX_NODES_PER_TUPLE = 4; // an enumeration that needs more is abandoned

typedef struct {
    const search_constraint *item;
    int size, cell_count;
    cell_index cells[MAX_TABLE_CELLS];
    int coefficients[MAX_TABLE_CELLS];
    // The range of the sum of the terms from each index on.
    int min_rests[MAX_TABLE_CELLS + 1], max_rests[MAX_TABLE_CELLS + 1];
    // For each cell and digit, the candidates that it allows in all cells, packed as a tuple.
    digit_tuple masks[MAX_TABLE_CELLS][MAX_SIZE];
    unsigned solved_digits;
    digit_tuple *tuples;
    int tuple_count, max_tuple_count, nodes_left;
} enumeration;

// Returns the digits that extend `used_digits` to a subset of a combination.
static unsigned get_combination_digits(const enumeration *table, unsigned used_digits)
{
    const search_constraint *item = table->item;
    unsigned digits = 0;
    for (int i = 0; i < item->combination_count; i++)
        if (!((used_digits | table->solved_digits) & ~item->combinations[i]))
            digits |= item->combinations[i];
    return digits;
}

// Assigns the cells from `index` on, whose terms must add up to `sum`. `candidates` has the digits
// of the earlier cells. Returns false if the table is too large.
static bool enumerate_tuples(enumeration *table, int index, digit_tuple candidates, int sum,
                             unsigned used_digits)
{
    const unsigned all_digits = (1U << table->size) - 1;
    if (index == table->cell_count) {
        if (table->tuple_count == table->max_tuple_count)
            return false;
        table->tuples[table->tuple_count++] = candidates | (digit_tuple)(all_digits & ~used_digits)
                                                               << index * table->size;
        return true;
    }
    if (--table->nodes_left < 0)
        return false;
    unsigned digits = candidates >> index * table->size & all_digits;
    const int coefficient = table->coefficients[index];
    const int min_term = sum - table->max_rests[index + 1],
              max_term = sum - table->min_rests[index + 1];
    if (!coefficient)
        digits &= get_combination_digits(table, used_digits);
    else if (coefficient == 1)
        digits &= get_digit_range(min_term, max_term);
    FOR_DIGITS (digit, (int)digits)
        if (coefficient * digit >= min_term && coefficient * digit <= max_term &&
            !enumerate_tuples(table, index + 1, candidates & table->masks[index][digit - 1],
                              sum - coefficient * digit, used_digits | digit_to_set(digit)))
            return false;
    return true;
}

static void compute_masks(const search_problem *problem, enumeration *table, int index)
{
    const int size = table->size, cell = table->cells[index];
    const digit_tuple all_digits = (1U << size) - 1;
    digit_tuple *masks = table->masks[index], peer_lanes = 0;
    for (int i = 0; i < table->cell_count; i++)
        peer_lanes |= (digit_tuple)are_peers(problem, cell, table->cells[i]) << i * size;
    for (int bit = 0; bit < size; bit++)
        masks[bit] = ~(peer_lanes << bit | (all_digits ^ 1U << bit) << index * size);
    for (const search_arc *arc = problem->variables[cell].arcs; arc; arc = arc->next)
        for (int i = 0; i < table->cell_count; i++)
            for (int bit = 0; bit < size && table->cells[i] == arc->target; bit++)
                masks[bit] &= ~((all_digits ^ arc->supports[1 << bit]) << i * size);
}

// Fills `table` for the unsolved cells of `item`, and writes the sum that remains for them to
// `*sum`. Returns false if they do not fit in a tuple.
static bool collect_open_cells(const propagator *state, const search_constraint *item,
                               enumeration *table, int *sum)
{
    for (int i = 0; i < item->cell_count; i++) {
        const unsigned digits = state->candidates[item->cells[i]];
        const int coefficient = item->coefficients ? item->coefficients[i] : 0;
        if (is_single_bit(digits)) {
            table->solved_digits |= digits;
            *sum -= coefficient * get_first_digit(digits);
            continue;
        }
        if (table->cell_count == MAX_TABLE_CELLS || (table->cell_count + 2) * table->size > 64)
            return false;
        table->coefficients[table->cell_count] = coefficient;
        table->cells[table->cell_count++] = item->cells[i];
    }
    return true;
}

// Sets the sum ranges and the masks of `table`. Returns the candidates of its cells, packed as a
// tuple.
static digit_tuple prepare_enumeration(const propagator *state, enumeration *table)
{
    digit_tuple candidates = 0;
    table->min_rests[table->cell_count] = table->max_rests[table->cell_count] = 0;
    for (int i = table->cell_count - 1; i >= 0; i--) {
        const unsigned digits = state->candidates[table->cells[i]];
        const int low = table->coefficients[i] * get_first_digit(digits),
                  high = table->coefficients[i] * get_last_digit(digits);
        table->min_rests[i] = table->min_rests[i + 1] + (low < high ? low : high);
        table->max_rests[i] = table->max_rests[i + 1] + (low < high ? high : low);
        candidates = candidates << table->size | digits;
        compute_masks(state->problem, table, i);
    }
    return candidates;
}

static void tabulate_constraint(propagator *state, int index, int max_tuple_count)
{
    search_problem *problem = state->problem;
    search_constraint *item = &problem->constraints[index];
    enumeration table;
    table.item = item;
    table.size = problem->size;
    table.cell_count = table.tuple_count = 0;
    table.solved_digits = 0;
    table.max_tuple_count = max_tuple_count;
    table.nodes_left = MAX_NODES_PER_TUPLE * max_tuple_count;
    int sum = item->sum;
    if (!collect_open_cells(state, item, &table, &sum) || !table.cell_count)
        return;
    const digit_tuple candidates = prepare_enumeration(state, &table);
    const size_t arena_used = problem->arena_used;
    const cell_index *cells = problem_allocate(problem, table.cells, sizeof table.cells);
    int16_t *coefficients =
        problem_allocate(problem, nullptr, MAX_TABLE_CELLS * sizeof *coefficients);
    table.tuples =
        problem_allocate(problem, nullptr, (size_t)max_tuple_count * sizeof *table.tuples);
    const bool is_complete =
        cells && coefficients && table.tuples && enumerate_tuples(&table, 0, candidates, sum, 0);
    state->operation_count += 100 + 8 * (MAX_NODES_PER_TUPLE * max_tuple_count - table.nodes_left);
    if (!is_complete) {
        problem->arena_used = arena_used;
        return;
    }
    problem->arena_used -= (size_t)(max_tuple_count - table.tuple_count);
    for (int i = 0; i < table.cell_count; i++)
        coefficients[i] = (int16_t)table.coefficients[i];
    const int table_index = problem->table_count++;
    *item = (search_constraint){SEARCH_TABLE,
                                table.cell_count,
                                cells,
                                item->coefficients ? coefficients : nullptr,
                                sum,
                                .tuples = table.tuples,
                                .tuple_count = table.tuple_count,
                                .table_index = table_index};
    state->tuple_counts[table_index] = (uint16_t)table.tuple_count;
    state->table_results[table_index].run_number = 0;
    clear_bit(state->bound_constraints, (unsigned)index);
    set_bit(state->pending, (unsigned)index);
}

void tabulate_constraints(propagator *state, int max_tuple_count)
{
    const search_problem *problem = state->problem;
    for (int i = 0; i < problem->constraint_count && problem->table_count < MAX_TABLES; i++)
        if (!problem->constraints[i].is_disabled &&
            (problem->constraints[i].kind == SEARCH_SUM ||
             problem->constraints[i].kind == SEARCH_COMBINATIONS))
            tabulate_constraint(state, i, max_tuple_count);
}
