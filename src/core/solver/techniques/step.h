// One step of a solve path: a deduction and its explanation.
#ifndef NINE_SOLVER_TECHNIQUES_STEP_H
#define NINE_SOLVER_TECHNIQUES_STEP_H

#include "core/solver/techniques/candidate_grid.h"
#include "core/solver/techniques/inference_chain.h"

// A step either places one digit or eliminates candidates.
typedef struct {
    const char *technique;          // a string constant
    int rating;                     // in tenths, on the Sudoku Explainer scale
    int cell, digit;                // the placement; `digit` is 0 if there is none
    digit_set eliminate[MAX_CELLS]; // the eliminated candidates
    digit_set pattern[MAX_CELLS];   // the candidates on which the deduction is based
    unit_set focus;                 // the units to which a hint directs the player
    // step_clear() zeroes the fields above. The caller owns the two buffers below.
    explanation_text explanation; // has one line for each link of a chain
    inference_chain *chain;       // nullptr if the links are not needed
} solver_step;

// Resets `step`, keeping its explanation and chain buffers.
void step_clear(solver_step *step);

// Sets the three given fields. Returns true, so that a finder can write `return step_finish(...)`.
bool step_finish(solver_step *step, const char *technique, int rating, unit_set focus);

// Adds the elimination of `digits` from `cells`, where they are candidates in `grid`. Returns
// whether there was any such candidate.
bool step_eliminate(solver_step *step, const candidate_grid *grid, cell_set cells,
                    digit_set digits);

void step_place(solver_step *step, int cell, int digit);

// Adds `digits` in `cells` to the step's pattern, where they are candidates in `grid`.
void step_add_pattern(solver_step *step, const candidate_grid *grid, cell_set cells,
                      digit_set digits);

// Applies the step's eliminations and placement to `grid`.
void step_apply(const solver_step *step, candidate_grid *grid);

// Appends "So r1c2 is 3." or "So remove 3 from r1c2 and r1c5." to the step's explanation.
void append_conclusion(solver_step *step);

// Appends the step's chain and conclusion in Eureka notation, or nothing if the chain is empty or a
// net. `step->chain` must not be nullptr.
void append_eureka_step(explanation_text *explanation, const solver_step *step);

#endif
