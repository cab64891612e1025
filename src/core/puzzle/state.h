// A puzzle with a player's entries and notes, and the result of evaluating them.
#ifndef NINE_PUZZLE_STATE_H
#define NINE_PUZZLE_STATE_H

#include "core/base/cancellation.h"
#include "core/puzzle/board.h"
#include "ninesight.h"

typedef struct {
    // Input.
    const constraint_set *constraints; // borrowed
    digit_board givens, entries;
    cell_set uncertain;                // cells that may be misread
    spec_uncertainty spec_uncertainty; // its cells are also in `uncertain`
    bool roles_unknown;         // entries could not be distinguished, so all digits are in `givens`
    cell_set note_cells;        // cells that contain only penciled candidates
    cell_set uncertain_notes;   // those of `note_cells` whose candidates may be misread
    digit_set notes[MAX_CELLS]; // the penciled candidates; empty where they were unreadable

    // Results of state_evaluate().
    nine_status status;
    nine_verdict verdict;
    digit_board solution;       // empty unless `status` is NINE_SOLVED
    cell_set conflicting;       // givens and entries that violate a constraint
    cell_set mistakes;          // wrong entries that are not uncertain
    cell_set possible_mistakes; // uncertain entries that are wrong as read

    const cancellation_token *cancellation; // stops solving, counting and rating; may be nullptr
} puzzle_state;

// Returns the givens and the entries together.
static inline digit_board state_get_board(const puzzle_state *state)
{
    return board_merge(&state->givens, &state->entries);
}

// Returns whether no cell is uncertain and the solver finished within its budget.
static inline bool state_is_confident(const puzzle_state *state)
{
    return !has_any_cell(state->uncertain) && state->status != NINE_TOO_HARD;
}

// Returns whether the spec is valid and no digit violates a constraint.
static inline bool state_is_valid(const puzzle_state *state)
{
    return !has_any_cell(state->conflicting) && !state->constraints->spec_error;
}

// Returns the number of cells that have neither a given nor an entry.
int state_count_empty(const puzzle_state *state);

// Returns whether `cell` contains a given, an entry, notes or nothing.
nine_kind state_get_cell_class(const puzzle_state *state, int cell);

// Sets the notes of `cell` and marks them as certain. An empty `notes` removes the cell from
// `note_cells`.
void state_set_notes(puzzle_state *state, int cell, digit_set notes);

// Sets `conflicting`, `mistakes`, `possible_mistakes` and `verdict` from `status` and `solution`.
// Without a unique solution, or with `roles_unknown`, a digit is a mistake only if it violates a
// constraint. An uncertain cell is never a mistake, and never makes another cell one.
void state_evaluate_entries(puzzle_state *state);

// These return the static strings that records use, such as "no-solution" and "unfinished".
const char *get_status_name(nine_status status);
const char *get_verdict_name(nine_verdict verdict);

#endif
