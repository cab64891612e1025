// Searches the combinations of cage sums that have the total of the whole grid. A difficult
// typeface causes the same error in many cages, which is more than a k_best_search can reach.
#ifndef NINE_INFERENCE_CAGE_SUM_SEARCH_H
#define NINE_INFERENCE_CAGE_SUM_SEARCH_H

#include "core/puzzle/constraint_set.h"
#include "core/recognition/sums.h"

// Tries such combinations for the cages of `spec`, which must cover a grid of at most 9 x 9, in
// order of cost. If one gives a unique solution, stores it in `spec->sums` and returns true.
bool search_sums_by_total(const sum_evidence sums[], puzzle_spec *spec);

#endif
