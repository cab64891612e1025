// Produces corrections and deductions from a player's position, with their texts.
#include "core/solver/step_iterator.h"

#include "core/puzzle/validator.h"

#include <string.h>

void step_iterator_init(step_iterator *iterator, const puzzle_state *state)
{
    iterator->grid.empty = (cell_set){};
    iterator->notes = (note_review){};
    iterator->cancellation = state->cancellation;
    if (state->status != NINE_SOLVED)
        return;
    // Clear every entry that differs from the solution. Only those in `state->mistakes` are
    // reported; an uncertain one may have been misread.
    digit_board filled = state_get_board(state);
    FOR_CELLS (cell, board_find_differences(&filled, &state->solution))
        filled.digit[cell] = 0;
    iterator->mistakes = (digit_board){};
    FOR_CELLS (cell, state->mistakes)
        iterator->mistakes.digit[cell] = state->entries.digit[cell];
    candidate_grid_init(&iterator->grid, state->constraints, &filled, &state->solution);
    review_notes(state, &iterator->notes);
    FOR_CELLS (cell, state->note_cells)
        candidate_grid_eliminate(&iterator->grid, cell, iterator->notes.eliminated[cell]);
}

// Returns the name of a constraint other than a unit or a killer cage that `digit` in `cell` would
// violate, or nullptr.
static const char *find_violated_constraint(const candidate_grid *grid, int cell, int digit)
{
    digit_board board = grid->filled;
    board.digit[cell] = (uint8_t)digit;
    constraint_violation violation = {.index = grid->constraints->group_count};
    return find_next_violation(grid->constraints, &board, &violation) ? violation.name : nullptr;
}

// Fills `step` with the next wrong entry, without revealing the correct digit. Returns false if
// none remains.
static bool pop_mistake(step_iterator *iterator, solver_step *step)
{
    const candidate_grid *grid = &iterator->grid;
    const int cell = get_first_cell(board_get_filled_cells(&iterator->mistakes));
    if (cell < 0)
        return false;
    const int digit = iterator->mistakes.digit[cell];
    iterator->mistakes.digit[cell] = 0;
    step->cell = cell;
    step->eliminate[cell] = digit_to_set(digit);
    cell_set conflicting_peers = {};
    FOR_CELLS (peer, grid->peers[cell])
        if (grid->filled.digit[peer] == digit)
            add_cell(&conflicting_peers, peer);
    const char *violated_name = find_violated_constraint(grid, cell, digit);
    if (has_any_cell(conflicting_peers))
        append_format(&step->explanation, "The {digit} in {cell} is wrong: it repeats {cells}.",
                      digit, cell, conflicting_peers);
    else if (violated_name)
        append_format(&step->explanation,
                      "The {digit} in {cell} is wrong: it breaks the rule of {text}.", digit, cell,
                      violated_name);
    else
        append_format(&step->explanation,
                      "The {digit} in {cell} is wrong: it leads to no solution.", digit, cell);
    append_format(&step->explanation, " Erase it.");
    return step_finish(step, "mistake", 0, unit_to_set(get_box_unit(grid, cell)));
}

// Fills `step` with the next cell whose notes lack the solution's digit. Returns false if none
// remains. The grid needs no update, because those notes were never applied to it.
static bool pop_wrong_notes(step_iterator *iterator, solver_step *step)
{
    if (!has_any_cell(iterator->notes.missing_solution))
        return false;
    step->cell = pop_first_cell(&iterator->notes.missing_solution);
    append_format(&step->explanation,
                  "The notes in {cell} lack the right digit. Pencil that cell in afresh.",
                  step->cell);
    return step_finish(step, "missing candidate", 0,
                       unit_to_set(get_box_unit(&iterator->grid, step->cell)));
}

static explanation_text init_explanation(const step_iterator *iterator, char *text, size_t capacity)
{
    text[0] = '\0';
    return (explanation_text){
        .constraints = iterator->grid.constraints, .text = text, .capacity = capacity};
}

static void format_step_texts(step_iterator *iterator)
{
    explanation_text where = init_explanation(iterator, iterator->where, sizeof iterator->where);
    append_format(&where, "Look at {units}.", iterator->step.focus);
    explanation_text eureka = init_explanation(iterator, iterator->eureka, sizeof iterator->eureka);
    append_eureka_step(&eureka, &iterator->step);
    for (size_t i = 0; i <= iterator->step.explanation.length; i++)
        iterator->text[i] = (char)(iterator->lines[i] == '\n' ? ' ' : iterator->lines[i]);
}

bool step_iterator_next(step_iterator *iterator)
{
    if (!has_any_cell(iterator->grid.empty) || is_cancelled(iterator->cancellation))
        return false;
    iterator->step = (solver_step){
        .explanation = init_explanation(iterator, iterator->lines, sizeof iterator->lines),
        .chain = &iterator->chain};
    step_clear(&iterator->step);
    if (!pop_mistake(iterator, &iterator->step) && !pop_wrong_notes(iterator, &iterator->step))
        apply_easiest_step(&iterator->grid, &iterator->step);
    format_step_texts(iterator);
    return true;
}

cell_set step_iterator_get_region(const step_iterator *iterator)
{
    return get_cells_of_units(&iterator->grid, iterator->step.focus);
}

void find_hint(puzzle_hint *hint, const puzzle_state *state, int skip_count)
{
    const solver_step *step = &hint->iterator.step;
    hint->filled = state_get_board(state);
    hint->assumed = (cell_set){};
    step_iterator_init(&hint->iterator, state);
    digit_set eliminated[MAX_CELLS];
    memcpy(eliminated, hint->iterator.notes.eliminated, sizeof eliminated);
    while ((hint->is_found = step_iterator_next(&hint->iterator)) && skip_count-- > 0) {
        for (int cell = 0; cell < state->constraints->cell_count; cell++)
            if (step->eliminate[cell]) {
                eliminated[cell] |= step->eliminate[cell];
                hint->filled.digit[cell] = 0; // erases a wrong entry
            }
        if (step->digit) {
            hint->filled.digit[step->cell] = (uint8_t)step->digit;
            add_cell(&hint->assumed, step->cell);
        }
    }
    board_compute_candidates(state->constraints, &hint->filled, hint->candidates);
    for (int cell = 0; cell < state->constraints->cell_count; cell++)
        hint->candidates[cell] &= (digit_set)~eliminated[cell];
}
