// Classifies a player's notes as complete or partial, and derives eliminations from complete ones.
#include "core/solver/note_review.h"

// Notes count as complete if at most 1 in 4 empty cells has none, and few of the noted cells lack
// the solution's digit: at most 1 in 8, or else at most 3 that are no more than half. Notes that
// mark only pairs, or only some boxes, fail one of these tests.
constexpr int MIN_CELLS_PER_UNNOTED_CELL = 4;
constexpr int MIN_CELLS_PER_OMISSION = 8;
constexpr int TOLERATED_OMISSION_COUNT = 3;

// Returns the digits that appear in no notes, although they solve two or more of `confident_cells`.
// Some players write notes one digit at a time, so these are not eliminations.
static digit_set find_unstarted_digits(const puzzle_state *state, cell_set confident_cells)
{
    digit_set noted_digits = 0, needed_once = 0, needed_twice = 0;
    FOR_CELLS (cell, confident_cells) {
        const digit_set solution_digit = digit_to_set(state->solution.digit[cell]);
        noted_digits |= state->notes[cell];
        needed_twice |= needed_once & solution_digit;
        needed_once |= solution_digit;
    }
    return needed_twice & (digit_set)~noted_digits;
}

void review_notes(const puzzle_state *state, note_review *review)
{
    *review = (note_review){};
    cell_set confident_cells = {};
    FOR_CELLS (cell, state->note_cells & ~state->uncertain_notes & ~state->uncertain)
        if (state->notes[cell])
            add_cell(&confident_cells, cell);
    const digit_set unstarted_digits = find_unstarted_digits(state, confident_cells);
    FOR_CELLS (cell, confident_cells) {
        const digit_set absent_digits =
            get_all_digits(state->constraints) & ~state->notes[cell] & ~unstarted_digits;
        if (absent_digits & digit_to_set(state->solution.digit[cell]))
            add_cell(&review->missing_solution, cell);
        else
            review->eliminated[cell] = absent_digits;
    }
    const int empty_count = state_count_empty(state),
              unnoted_count = empty_count - count_cells(state->note_cells);
    const int omission_count = count_cells(review->missing_solution),
              confident_count = count_cells(confident_cells);
    const bool has_too_many_omissions =
        omission_count * MIN_CELLS_PER_OMISSION > confident_count &&
        (omission_count > TOLERATED_OMISSION_COUNT || 2 * omission_count > confident_count);
    if (unnoted_count * MIN_CELLS_PER_UNNOTED_CELL > empty_count || has_too_many_omissions)
        *review = (note_review){.is_partial = has_any_cell(state->note_cells)};
}
