// What the types share whose rule is a sum.
#ifndef NINE_CONSTRAINTS_SUM_H
#define NINE_CONSTRAINTS_SUM_H

#include "core/puzzle/primitive.h"

// An inclusive range of sums.
typedef struct {
    int min, max;
} sum_range;

// Returns the range of the sum of `cell_count` cells with `candidates`, if digits may repeat.
sum_range get_sum_range(const digit_set *candidates, int cell_count);

// Removes the candidates that are too low or too high for a sum within `target`. Returns false at a
// contradiction.
bool restrict_sum(digit_set *candidates, int cell_count, sum_range target);

// Propagates that the digits of `view` add up to its value.
bool propagate_sum(const constraint_view *view, int size, digit_set *candidates);

#endif
