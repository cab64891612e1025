// Builds and applies a solver step, and formats its conclusion.
#include "core/solver/techniques/step.h"

#include <string.h>

void step_clear(solver_step *step)
{
    memset(step, 0, offsetof(solver_step, explanation));
    step->explanation.length = 0;
    if (step->explanation.text)
        step->explanation.text[0] = '\0';
    if (step->chain) {
        step->chain->count = 0;
        step->chain->is_net = false;
    }
}

bool step_finish(solver_step *step, const char *technique, int rating, unit_set focus)
{
    step->technique = technique;
    step->rating = rating;
    step->focus = focus;
    return true;
}

bool step_eliminate(solver_step *step, const candidate_grid *grid, cell_set cells, digit_set digits)
{
    bool has_eliminations = false;
    FOR_DIGITS (digit, digits) {
        FOR_CELLS (cell, cells & grid->cells_by_digit[digit]) {
            step->eliminate[cell] |= digit_to_set(digit);
            has_eliminations = true;
        }
    }
    return has_eliminations;
}

void step_place(solver_step *step, int cell, int digit)
{
    step->cell = cell;
    step->digit = digit;
}

void step_add_pattern(solver_step *step, const candidate_grid *grid, cell_set cells,
                      digit_set digits)
{
    FOR_CELLS (cell, cells)
        step->pattern[cell] |= grid->candidates[cell] & digits;
}

void step_apply(const solver_step *step, candidate_grid *grid)
{
    for (int cell = 0; cell < grid->constraints->cell_count; cell++)
        if (step->eliminate[cell])
            candidate_grid_eliminate(grid, cell, step->eliminate[cell]);
    if (step->digit)
        candidate_grid_place(grid, step->cell, step->digit);
}

// Moves the lowest of `*remaining_digits`, and every digit that is eliminated from the same cells,
// to `*group_digits`. Returns those cells.
static cell_set pop_elimination_group(const solver_step *step, digit_set *remaining_digits,
                                      digit_set *group_digits)
{
    cell_set cells_by_digit[MAX_SIZE + 1] = {};
    for (int cell = 0; cell < step->explanation.constraints->cell_count; cell++)
        FOR_DIGITS (digit, step->eliminate[cell])
            add_cell(&cells_by_digit[digit], cell);
    const cell_set cells = cells_by_digit[get_first_digit(*remaining_digits)];
    *group_digits = 0;
    FOR_DIGITS (digit, *remaining_digits)
        *group_digits |= has_any_cell(cells_by_digit[digit] ^ cells) ? 0 : digit_to_set(digit);
    *remaining_digits &= (digit_set) ~*group_digits;
    return cells;
}

static digit_set get_eliminated_digits(const solver_step *step)
{
    digit_set digits = 0;
    for (int cell = 0; cell < step->explanation.constraints->cell_count; cell++)
        digits |= step->eliminate[cell];
    return digits;
}

void append_conclusion(solver_step *step)
{
    if (step->digit) {
        append_format(&step->explanation, " So {cell} is {digit}.", step->cell, step->digit);
        return;
    }
    const char *prefix = " So remove";
    for (digit_set remaining_digits = get_eliminated_digits(step), group_digits; remaining_digits;
         prefix = ";") {
        const cell_set cells = pop_elimination_group(step, &remaining_digits, &group_digits);
        append_format(&step->explanation, "{text} {digits} from {cells}{text}", prefix,
                      group_digits, cells, remaining_digits ? "" : ".");
    }
}

void append_eureka_step(explanation_text *explanation, const solver_step *step)
{
    if (!step->chain->count || step->chain->is_net)
        return;
    append_eureka_chain(explanation, step->chain);
    if (step->digit) {
        append_format(explanation, " => {cell}={digit}", step->cell, step->digit);
        return;
    }
    // A chain eliminates only one digit, so there is one group.
    digit_set remaining_digits = get_eliminated_digits(step), digit;
    append_format(explanation, " => ");
    append_eureka_cells(explanation, pop_elimination_group(step, &remaining_digits, &digit));
    append_format(explanation, "<>{digits}", digit);
}
