// Evaluates the entries of a puzzle_state.
#include "core/puzzle/state.h"

#include "core/puzzle/validator.h"

int state_count_empty(const puzzle_state *state)
{
    const digit_board board = state_get_board(state);
    return state->constraints->cell_count - board_count_filled(&board);
}

nine_kind state_get_cell_class(const puzzle_state *state, int cell)
{
    return state->givens.digit[cell]           ? NINE_GIVEN
           : state->entries.digit[cell]        ? NINE_ENTRY
           : has_cell(state->note_cells, cell) ? NINE_NOTES
                                               : NINE_EMPTY;
}

void state_set_notes(puzzle_state *state, int cell, digit_set notes)
{
    state->notes[cell] = notes;
    remove_cell(&state->uncertain_notes, cell);
    (notes ? add_cell : remove_cell)(&state->note_cells, cell);
}

void state_evaluate_entries(puzzle_state *state)
{
    state->conflicting = state->mistakes = state->possible_mistakes = (cell_set){};
    state->verdict = NINE_BLANK;
    // Fast path for a puzzle without entries or conflicts; an input may have millions of those.
    if (state->status != NINE_CONFLICT && !state->roles_unknown &&
        !board_count_filled(&state->entries))
        return;
    digit_board board = state_get_board(state);
    state->conflicting = find_conflicting_cells(state->constraints, &board);
    const cell_set entry_cells =
        board_get_filled_cells(state->roles_unknown ? &board : &state->entries);
    if (!has_any_cell(entry_cells))
        return;

    const bool has_solution = state->status == NINE_SOLVED && !state->roles_unknown;
    const cell_set wrong_cells =
        has_solution ? board_find_differences(&board, &state->solution) : state->conflicting;
    state->possible_mistakes = entry_cells & state->uncertain & wrong_cells;
    FOR_CELLS (cell, state->uncertain)
        board.digit[cell] = 0;
    const cell_set certain_conflicts = find_conflicting_cells(state->constraints, &board);
    state->mistakes =
        entry_cells & ~state->uncertain & (has_solution ? wrong_cells : certain_conflicts);
    const bool is_finished = state_count_empty(state) == 0 && !has_any_cell(certain_conflicts) &&
                             !state->constraints->spec_error;
    state->verdict = has_any_cell(state->mistakes) ? NINE_MISTAKES
                     : is_finished                 ? NINE_CORRECT
                                                   : NINE_UNFINISHED;
}

const char *get_status_name(nine_status status)
{
    static const char *const names[] = {"solved", "conflict", "no-solution", "many-solutions",
                                        "too-hard"};
    return names[status];
}

const char *get_verdict_name(nine_verdict verdict)
{
    static const char *const names[] = {"blank", "unfinished", "correct", "mistakes"};
    return names[verdict];
}
