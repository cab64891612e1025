// Eliminations by one sum whose digits may repeat, except in cells that see each other.
#ifndef NINE_SOLVER_TECHNIQUES_SUM_ELIMINATION_H
#define NINE_SOLVER_TECHNIQUES_SUM_ELIMINATION_H

#include "core/puzzle/explanation.h"
#include "core/puzzle/primitive.h"
#include "core/solver/techniques/candidate_grid.h"

// No assignment with the right sum has one of `digits` in `cell`.
typedef struct {
    int cell;
    digit_set digits;
} sum_elimination;

// Finds the first cell of `sum`, a PRIMITIVE_SUM with at most one subtracted cell, that has such
// candidates. Returns false if there is none. The work is bounded, so it may miss some in a long
// sum.
bool find_sum_elimination(const candidate_grid *grid, const constraint_primitive *sum,
                          sum_elimination *elimination);

// Appends the sentence that justifies `elimination`.
void explain_sum_elimination(const candidate_grid *grid, const constraint_primitive *sum,
                             const sum_elimination *elimination, explanation_text *text);

#endif
