// Ranks and percentiles of 8-bit gray levels.
#ifndef NINE_GEOMETRY_GRAY_HISTOGRAM_H
#define NINE_GEOMETRY_GRAY_HISTOGRAM_H

#include <stdint.h>

// Zero-initialize.
typedef struct {
    int counts[UINT8_MAX + 1];
    int total;
} gray_histogram;

static inline void histogram_add_level(gray_histogram *histogram, uint8_t level)
{
    histogram->counts[level]++;
    histogram->total++;
}

// Returns the level at index `rank` in ascending order, for 0 <= `rank` < histogram->total.
static inline int histogram_find_level(const gray_histogram *histogram, int rank)
{
    int level = 0;
    for (int count = histogram->counts[0]; count <= rank; count += histogram->counts[level])
        level++;
    return level;
}

// `percent` is from 0 to 99, and `histogram` must not be empty.
static inline int histogram_find_percentile(const gray_histogram *histogram, int percent)
{
    return histogram_find_level(histogram, percent * histogram->total / 100);
}

#endif
