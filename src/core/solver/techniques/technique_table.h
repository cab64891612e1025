// Selects the easiest technique that makes progress, and rates puzzles by the hardest one needed.
#ifndef NINE_SOLVER_TECHNIQUES_TECHNIQUE_TABLE_H
#define NINE_SOLVER_TECHNIQUES_TECHNIQUE_TABLE_H

#include "core/puzzle/state.h"
#include "core/solver/techniques/step.h"

constexpr int GUESS_RATING = 100; // in tenths

// Finds the easiest step, stores it in `step` and applies it to `grid`, which must have an empty
// cell. If no technique applies, the step is a guess from `grid->solution`. The explanation and
// chain are written to the buffers of `step`, if it has a text buffer.
void apply_easiest_step(candidate_grid *grid, solver_step *step);

// Like apply_easiest_step(), but tries only techniques with a base rating of at most `max_rating`,
// never guesses, and writes no explanation. Returns false if none applies.
bool apply_step_within_rating(candidate_grid *grid, int max_rating, solver_step *step);

// Returns the Sudoku Explainer rating, from 1.0 to 10.0, of the hardest step from the givens to the
// solution. Returns 0 if the puzzle has no unique solution or no empty cell, or is not a classic
// puzzle, since the scale covers no variants.
double state_compute_rating(const puzzle_state *state);

// Returns the difficulty for `rating`, from "easy" to "extreme", as a string constant.
const char *get_rating_name(double rating);

#endif
