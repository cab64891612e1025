// Quantiles and ranks of float arrays.
#ifndef NINE_BASE_ORDER_STATISTICS_H
#define NINE_BASE_ORDER_STATISTICS_H

// Sorts `values` in place, and returns the element nearest to the quantile `fraction`, which is in
// [0, 1]; 0.5 gives the median. Returns 0 if `count` is 0.
float compute_quantile(float values[], int count, float fraction);

// Fills `indexes` with 0 to count - 1, in ascending order of `keys`. The sort is stable, and takes
// quadratic time.
void sort_indexes_by_key(const float keys[], int count, int indexes[]);

#endif
