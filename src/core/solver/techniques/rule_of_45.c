// The rule of 45: the cages that cover whole units determine the sum of the innies and outies (see
// implied_sums.h).
#include "core/solver/implied_sums.h"
#include "core/solver/techniques/techniques.h"

// Including filled cells. A longer sum is too hard for a player to verify.
constexpr int MAX_SUM_CELLS = 8;

// An equation over `count` empty cells: the total of signs[i] * digits[i] equals `sum`.
typedef struct {
    const candidate_grid *grid;
    int count, sum;
    int cells[MAX_SUM_CELLS], signs[MAX_SUM_CELLS], digits[MAX_SUM_CELLS];
    digit_set supported[MAX_SUM_CELLS]; // candidates that occur in some solution
} sum_equation;

// Tries every assignment of the cells from `index` on, and marks the digits of those that total
// `remaining_sum` as supported.
static void enumerate_assignments(sum_equation *equation, int index, int remaining_sum)
{
    if (index == equation->count) {
        for (int i = 0; i < equation->count && !remaining_sum; i++)
            equation->supported[i] |= digit_to_set(equation->digits[i]);
        return;
    }
    digit_set digits = equation->grid->candidates[equation->cells[index]];
    for (int i = 0; i < index; i++)
        if (has_cell(equation->grid->peers[equation->cells[index]], equation->cells[i]))
            digits &= (digit_set)~digit_to_set(equation->digits[i]);
    FOR_DIGITS (digit, digits) {
        equation->digits[index] = digit;
        enumerate_assignments(equation, index + 1, remaining_sum - equation->signs[index] * digit);
    }
}

// Adds to `step` the placement or eliminations that `sum` implies. Returns false if there are none.
static bool deduce_from_sum(const candidate_grid *grid, const implied_sum *sum, solver_step *step)
{
    sum_equation equation = {grid, .sum = sum->sum};
    FOR_CELLS (cell, sum->innies | sum->outies) {
        const int sign = has_cell(sum->innies, cell) ? 1 : -1;
        equation.sum -= sign * grid->filled.digit[cell];
        equation.cells[equation.count] = cell;
        equation.signs[equation.count] = sign;
        equation.count += !grid->filled.digit[cell];
    }
    if (equation.count == 1) {
        step_place(step, equation.cells[0], equation.signs[0] * equation.sum);
        return true;
    }
    enumerate_assignments(&equation, 0, equation.sum);
    bool has_eliminations = false;
    for (int i = 0; i < equation.count; i++)
        has_eliminations |=
            step_eliminate(step, grid, cell_to_set(equation.cells[i]),
                           grid->candidates[equation.cells[i]] & ~equation.supported[i]);
    for (int i = 0; i < equation.count && has_eliminations; i++)
        step_add_pattern(step, grid, cell_to_set(equation.cells[i]), equation.supported[i]);
    return has_eliminations;
}

static void explain_sum(const unit_block *block, const implied_sum *sum, solver_step *step)
{
    explanation_text *explanation = &step->explanation;
    append_format(explanation, "The digits of {units} add up to {number}, and ", block->units,
                  sum->sum + sum->cage_total);
    if (!has_any_cell(sum->outies))
        append_format(explanation,
                      "the cages wholly inside to {number}, which leaves {number} for {cells}.",
                      sum->cage_total, sum->sum, sum->innies);
    else if (!has_any_cell(sum->innies))
        append_format(
            explanation,
            "the cages that cover them to {number}, which leaves {number} for {cells}, outside.",
            sum->cage_total, -sum->sum, sum->outies);
    else
        append_format(
            explanation,
            "the cages that cover all but {cells} to {number}. Those stick out at {cells}, so the "
            "part left inside is {number} {text} than the part outside.",
            sum->innies, sum->cage_total, sum->outies, sum->sum < 0 ? -sum->sum : sum->sum,
            sum->sum < 0 ? "less" : "more");
}

bool find_rule_of_45(const candidate_grid *grid, const solver_technique *technique,
                     solver_step *step)
{
    for (unit_block block = {}; next_unit_block(grid->constraints, &block);) {
        implied_sum sums[MAX_IMPLIED_SUMS];
        const int count = compute_implied_sums(grid->constraints, &block, sums);
        for (const implied_sum *sum = sums; sum < sums + count; sum++) {
            const cell_set cells = sum->innies | sum->outies;
            if (!sum->cage_total || count_cells(cells) > MAX_SUM_CELLS ||
                count_cells(cells & grid->empty) != technique->parameter ||
                !deduce_from_sum(grid, sum, step))
                continue;
            explain_sum(&block, sum, step);
            return step_finish(step, technique->name, technique->rating, block.units);
        }
    }
    return false;
}
