// Infers a killer's cages and sums: the most probable ones, given that the sums have the total of
// the grid and that a puzzle nearly always has a unique solution.
#ifndef NINE_INFERENCE_CAGES_H
#define NINE_INFERENCE_CAGES_H

#include "core/puzzle/board.h"
#include "core/recognition/grid_observation.h"

// Sets the cages of `spec`, whose other fields must be set and include RULE_KILLER, and adds the
// uncertain edges and sums to `uncertainty`. `structure` must have cages. `givens` may contain
// recognition errors.
void infer_cages(const structure_observation *structure, const digit_board *givens,
                 puzzle_spec *spec, spec_uncertainty *uncertainty);

// Sets the cages of `spec` to the most probable ones, without solving.
void estimate_cages(const structure_observation *structure, puzzle_spec *spec);

// Returns the fraction of the cells of `spec` that lie in a cage with a possible sum, whether or
// not `spec` has RULE_KILLER.
float compute_caged_fraction(const puzzle_spec *spec);

#endif
