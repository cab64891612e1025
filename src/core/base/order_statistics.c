// Computes quantiles and ranks by sorting.
#include "core/base/order_statistics.h"

#include <math.h>
#include <stdlib.h>

// Up to this length, insertion sort is faster than qsort(), which allocates and makes indirect
// calls.
constexpr int MAX_INSERTION_SORT_COUNT = 100;

static int compare_floats(const void *left, const void *right)
{
    const float left_value = *(const float *)left;
    const float right_value = *(const float *)right;
    return (left_value > right_value) - (left_value < right_value);
}

static void sort_floats(float values[], int count)
{
    if (count > MAX_INSERTION_SORT_COUNT) {
        qsort(values, (size_t)count, sizeof *values, compare_floats);
        return;
    }
    for (int i = 1; i < count; i++) {
        const float value = values[i];
        int position = i;
        for (; position > 0 && values[position - 1] > value; position--)
            values[position] = values[position - 1];
        values[position] = value;
    }
}

float compute_quantile(float values[], int count, float fraction)
{
    sort_floats(values, count);
    return count ? values[lroundf(fraction * (float)(count - 1))] : 0;
}

void sort_indexes_by_key(const float keys[], int count, int indexes[])
{
    for (int i = 0; i < count; i++) {
        int position = i;
        for (; position > 0 && keys[indexes[position - 1]] > keys[i]; position--)
            indexes[position] = indexes[position - 1];
        indexes[position] = i;
    }
}
