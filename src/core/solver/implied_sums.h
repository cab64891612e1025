// The rule of 45. Whole units have a known total, so the cages that cover them determine the sum of
// the uncovered cells inside (innies) minus the covered cells outside (outies).
#ifndef NINE_SOLVER_IMPLIED_SUMS_H
#define NINE_SOLVER_IMPLIED_SUMS_H

#include "core/puzzle/constraint_set.h"

// Disjoint units of one type.
typedef struct {
    unit_set units;
    cell_set cells;
    int first_unit, unit_count, stride; // the unit indexes are `first_unit` + i * `stride`
} unit_block;

// Advances `block`, which must start zeroed, through the single units, the runs of adjacent rows or
// columns, and the horizontal or vertical runs of boxes, in ascending order of `unit_count`.
// Returns false after the last block.
bool next_unit_block(const constraint_set *constraints, unit_block *block);

// The sum of `innies` minus the sum of `outies` is `sum`.
typedef struct {
    cell_set innies, outies;
    int sum;
    int cage_total; // of the cages that were subtracted from the block's total
} implied_sum;

constexpr int MAX_IMPLIED_SUMS = 3;

// Writes the sums that result from subtracting (0) the cages inside `block`, (1) all cages that
// overlap it, and (2) those that are mostly inside it. Returns how many of these differ.
int compute_implied_sums(const constraint_set *constraints, const unit_block *block,
                         implied_sum sums[MAX_IMPLIED_SUMS]);

#endif
