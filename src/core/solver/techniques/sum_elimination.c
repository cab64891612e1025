// Finds the candidates that a sum excludes, by enumerating its assignments.
#include "core/solver/techniques/sum_elimination.h"

#include "core/constraints/sum.h"

constexpr int MAX_NODES = 2000; // of one enumeration; one that needs more counts as successful

typedef struct {
    const candidate_grid *grid;
    int term_count, subtracted_count, nodes_left;
    cell_index cells[MAX_CONSTRAINT_LENGTH];
    digit_set candidates[MAX_CONSTRAINT_LENGTH];
    uint8_t digits[MAX_CONSTRAINT_LENGTH]; // of the assigned terms
} sum_terms;

// Copies the terms of `sum` from `first_index` on, except those of `skipped_cell`.
static void init_terms(sum_terms *terms, const candidate_grid *grid,
                       const constraint_primitive *sum, int first_index, int skipped_cell)
{
    terms->grid = grid;
    terms->term_count = 0;
    terms->subtracted_count = sum->subtracted_count - first_index;
    for (int i = first_index; i < sum->cell_count; i++)
        if (sum->cells[i] != skipped_cell) {
            terms->cells[terms->term_count] = sum->cells[i];
            terms->candidates[terms->term_count++] = get_possible_digits(grid, sum->cells[i]);
        }
}

// Returns whether the terms from `index` on can add up to `sum`.
static bool assign_terms(sum_terms *terms, int index, int sum)
{
    if (index == terms->term_count)
        return sum == 0;
    if (--terms->nodes_left < 0)
        return true;
    const int cell = terms->cells[index], sign = index < terms->subtracted_count ? -1 : 1;
    unsigned digits = terms->candidates[index];
    for (int i = 0; i < index; i++)
        if (terms->cells[i] == cell)
            digits &= digit_to_set(terms->digits[i]);
        else if (has_cell(terms->grid->peers[cell], terms->cells[i]))
            digits &= ~digit_to_set(terms->digits[i]);
    const sum_range rest =
        get_sum_range(terms->candidates + index + 1, terms->term_count - index - 1);
    FOR_DIGITS (digit, (int)digits) {
        const int remainder = sum - sign * digit;
        terms->digits[index] = (uint8_t)digit;
        if (remainder >= rest.min && remainder <= rest.max &&
            assign_terms(terms, index + 1, remainder))
            return true;
    }
    return false;
}

static bool has_assignment(sum_terms *terms, int sum)
{
    terms->nodes_left = MAX_NODES;
    return assign_terms(terms, 0, sum);
}

bool find_sum_elimination(const candidate_grid *grid, const constraint_primitive *sum,
                          sum_elimination *elimination)
{
    sum_terms terms;
    init_terms(&terms, grid, sum, 0, -1);
    for (int i = 0; i < terms.term_count; i++) {
        const digit_set candidates = terms.candidates[i];
        *elimination = (sum_elimination){terms.cells[i], 0};
        FOR_DIGITS (digit, grid->candidates[terms.cells[i]]) {
            terms.candidates[i] = digit_to_set(digit);
            elimination->digits |= has_assignment(&terms, sum->value) ? 0 : digit_to_set(digit);
        }
        terms.candidates[i] = candidates;
        if (elimination->digits)
            return true;
    }
    return false;
}

// Returns the range of the sums that `terms` can have.
static sum_range find_reachable_range(sum_terms *terms)
{
    sum_range range = get_sum_range(terms->candidates, terms->term_count);
    while (range.min < range.max && !has_assignment(terms, range.min))
        range.min++;
    while (range.min < range.max && !has_assignment(terms, range.max))
        range.max--;
    return range;
}

// Appends what `cells` add up to, as far as the two flags ask for.
static void append_range(explanation_text *text, cell_set cells, sum_range range, bool has_min,
                         bool has_max)
{
    append_format(text, is_single_cell(cells) ? "{cells} is " : "{cells} add up to ", cells);
    if (range.min == range.max)
        append_format(text, "{number}", range.min);
    else if (has_min && has_max)
        append_format(text, "at least {number} and at most {number}", range.min, range.max);
    else
        append_format(text, has_min ? "at least {number}" : "at most {number}",
                      has_min ? range.min : range.max);
}

// Explains `elimination` by the least and greatest sums of the other cells, if those suffice.
static bool explain_by_bounds(const candidate_grid *grid, const constraint_primitive *sum,
                              const sum_elimination *elimination, explanation_text *text)
{
    const bool has_total_cell = sum->subtracted_count > 0,
               is_total = has_total_cell && elimination->cell == sum->cells[0];
    sum_terms others;
    init_terms(&others, grid, sum, sum->subtracted_count, elimination->cell);
    const cell_set cells = constraint_view_get_cells(
        &(constraint_view){.cell_count = others.term_count, .cells = others.cells});
    if (!others.term_count ||
        count_cells(cells) != sum->cell_count - sum->subtracted_count - !is_total)
        return false;
    const sum_range range = find_reachable_range(&others);
    const sum_range total =
        has_total_cell ? get_sum_range(&(digit_set){get_possible_digits(grid, sum->cells[0])}, 1)
                       : (sum_range){sum->value, sum->value};
    const unsigned by_min =
        elimination->digits &
        (is_total ? get_digit_range(1, range.min - 1) : ~get_digit_range(1, total.max - range.min));
    const unsigned by_max =
        elimination->digits &
        (is_total ? ~get_digit_range(1, range.max) : get_digit_range(1, total.min - range.max - 1));
    if ((by_min | by_max) != elimination->digits)
        return false;
    const sum_range plain = get_sum_range(others.candidates, others.term_count);
    const bool needs_peers = (by_min && range.min > plain.min) || (by_max && range.max < plain.max);
    append_format(text, needs_peers ? " Since cells that see each other differ, " : " ");
    append_range(text, cells, range, by_min, by_max);
    if (has_total_cell && !is_total) {
        append_format(text, ", and ");
        append_range(text, cell_to_set(sum->cells[0]), total, by_max, by_min);
    }
    append_format(text, ".");
    return true;
}

void explain_sum_elimination(const candidate_grid *grid, const constraint_primitive *sum,
                             const sum_elimination *elimination, explanation_text *text)
{
    if (!text->text || explain_by_bounds(grid, sum, elimination, text))
        return;
    cell_set others = constraint_view_get_cells(
        &(constraint_view){.cell_count = sum->cell_count, .cells = sum->cells});
    remove_cell(&others, elimination->cell);
    if (!has_any_cell(others))
        return;
    const char *separator = " ";
    FOR_CELLS (cell, others) {
        append_format(text, "{text}{cell} is {digits|}", separator, cell,
                      get_possible_digits(grid, cell));
        separator = "; ";
    }
    append_format(text, ". With {digits|} in {cell}, that cannot give the sum", elimination->digits,
                  elimination->cell);
    append_format(text, has_any_cell(others & grid->empty)
                            ? " while cells that see each other differ."
                            : ".");
}
