// The resolution at which a page is read, by the program or by the browser.
#ifndef NINE_HOST_IMAGE_PAGE_RESOLUTION_H
#define NINE_HOST_IMAGE_PAGE_RESOLUTION_H

#include <stdint.h>

constexpr int POINTS_PER_INCH = 72;
constexpr int DEFAULT_PAGE_DPI = 200;
constexpr int MIN_LONG_SIDE = 1600; // of a rendered page, in pixels
constexpr int MAX_LONG_SIDE = 3300;

// Returns DEFAULT_PAGE_DPI, adjusted so that a side of `long_side_points` gets between
// MIN_LONG_SIDE and MAX_LONG_SIDE pixels.
static inline long choose_page_dpi(long long_side_points)
{
    if (long_side_points <= 0 || long_side_points >= (long)MAX_LONG_SIDE * POINTS_PER_INCH)
        return DEFAULT_PAGE_DPI;
    const long min_dpi = (long)MIN_LONG_SIDE * POINTS_PER_INCH / long_side_points + 1;
    const long max_dpi = (long)MAX_LONG_SIDE * POINTS_PER_INCH / (long_side_points + 1);
    return DEFAULT_PAGE_DPI < min_dpi   ? min_dpi
           : DEFAULT_PAGE_DPI > max_dpi ? max_dpi
                                        : DEFAULT_PAGE_DPI;
}

// The sizes in pixels below which an image is not downscaled for recognition.
constexpr int MIN_COLOR_LONG_SIDE = 1600;
constexpr int MIN_GRAY_LONG_SIDE = 2000; // gray pages are mostly scans of many small grids
constexpr int MIN_SHORT_SIDE = 800;      // keeps a long screenshot or a panorama legible

// Returns the integer by which the sides of an image, in pixels, are divided for recognition.
static inline int choose_reduction_factor(int64_t long_side, int64_t short_side, int channels)
{
    const int64_t min_long_side = channels == 1 ? MIN_GRAY_LONG_SIDE : MIN_COLOR_LONG_SIDE;
    int factor = 1;
    while (long_side / (factor + 1) >= min_long_side && short_side / (factor + 1) >= MIN_SHORT_SIDE)
        factor++;
    return factor;
}

#endif
