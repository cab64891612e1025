// The checks that proofread_grids() runs after pair_answers(). Each appends to `findings`, and
// returns false if out of memory.
#ifndef NINE_PROOFREAD_CHECKS_H
#define NINE_PROOFREAD_CHECKS_H

#include "core/proofread/findings.h"

// Finds puzzles with the same givens, isomorphic givens or the same solution.
[[nodiscard]] bool find_repeats(grid_index *grids, finding_list *findings);

// Orders puzzles by their givens, and then by their constraints. Returns 0 for equal ones.
int compare_puzzles(const grid_record *first, const grid_record *second);

// Finds skipped and duplicate numbers, and answers without a puzzle. It needs the results of
// find_repeats().
[[nodiscard]] bool check_numbering(grid_index *grids, finding_list *findings);

// Finds wrong, misplaced and missing answers. It needs the results of check_numbering().
[[nodiscard]] bool check_answers(grid_index *grids, finding_list *findings);

// Finds puzzles whose rating is an outlier among those with the same label, and labels whose
// puzzles are no harder than those of an easier one. Fills `findings->labels`.
[[nodiscard]] bool check_difficulty(grid_index *grids, finding_list *findings);

#endif
