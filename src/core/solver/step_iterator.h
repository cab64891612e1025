// Iterates over the steps from a player's position to the solution: first the wrong entries, then
// the notes that lack the solution's digit, and then always the easiest deduction.
#ifndef NINE_SOLVER_STEP_ITERATOR_H
#define NINE_SOLVER_STEP_ITERATOR_H

#include "core/solver/note_review.h"
#include "core/solver/techniques/technique_table.h"

// Buffer sizes in bytes.
constexpr int WHERE_SIZE = 320;
constexpr int EUREKA_SIZE = 4096;
constexpr int STEP_TEXT_SIZE = 12288;

typedef struct {
    candidate_grid grid;                    // the position after the current step
    digit_board mistakes;                   // the wrong entries that have not been reported yet
    note_review notes;                      // cells leave `missing_solution` as they are reported
    const cancellation_token *cancellation; // copied from the puzzle_state

    // The current step, valid until the next call of step_iterator_next().
    solver_step step;
    inference_chain chain;
    char where[WHERE_SIZE];     // names the units to look at, without revealing the step
    char text[STEP_TEXT_SIZE];  // the explanation on one line
    char lines[STEP_TEXT_SIZE]; // the explanation with one line for each link of a chain
    char eureka[EUREKA_SIZE];   // the chain in Eureka notation; may be empty
} step_iterator;

// Starts at the position of `state`. Only its constraints and cancellation token must outlive
// `iterator`. A puzzle without a unique solution has no steps.
void step_iterator_init(step_iterator *iterator, const puzzle_state *state);

// Advances to the next step. Returns false if the grid is full, or on cancellation.
bool step_iterator_next(step_iterator *iterator);

// Returns whether `step` reports a wrong entry or wrong notes in `step->cell`, not a deduction.
static inline bool step_is_correction(const solver_step *step)
{
    return step->rating == 0;
}

// Returns the cells of the units that `iterator->where` names.
cell_set step_iterator_get_region(const step_iterator *iterator);

// One step, and the position to which it applies.
typedef struct {
    step_iterator iterator; // its current step is the hint
    bool is_found;          // false if no step remains
    digit_board filled;     // the board after the skipped steps
    cell_set assumed;       // the cells that the skipped steps filled
    digit_set candidates[MAX_CELLS];
} puzzle_hint;

// Fills `hint` with the step that follows the first `skip_count` steps from `state`.
void find_hint(puzzle_hint *hint, const puzzle_state *state, int skip_count);

#endif
