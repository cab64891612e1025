// Tests whether drawings are rules, or decorations such as highlights and the arrows of a hint. A
// solution satisfies the former, and the latter only by chance.
#ifndef NINE_INFERENCE_DRAWINGS_SIGNIFICANCE_H
#define NINE_INFERENCE_DRAWINGS_SIGNIFICANCE_H

#include "core/puzzle/board.h"

typedef struct {
    float log_ratio;    // of the likelihood as rules to that as decorations
    int violated_count; // not counting the constraints of one cell
    bool is_violated[MAX_LISTED_CONSTRAINTS];
} drawing_significance;

// Tests the listed constraints of `spec`, other than cages, against `solution`. A shape in one of
// the `filled_cells` is no evidence, since apps highlight all the cells that have one digit.
drawing_significance test_significance(const puzzle_spec *spec, const digit_board *solution,
                                       cell_set filled_cells);

#endif
