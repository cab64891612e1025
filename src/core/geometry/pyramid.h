// An image pyramid: a page in grayscale at full size, half size, quarter size and so on.
//
// All points and lengths are in pixels of the page, whichever level is used.
#ifndef NINE_GEOMETRY_PYRAMID_H
#define NINE_GEOMETRY_PYRAMID_H

#include "core/geometry/sampling.h"

constexpr int MAX_LEVELS = 12;

typedef struct {
    const image_buffer *page; // borrowed; grayscale or RGB
    // levels[i] is reduced by 2^i. levels[0] shares the pixels of a grayscale page.
    image_buffer levels[MAX_LEVELS];
    int level_count;
} image_pyramid;

// Builds the pyramid of `page`, which must be at least 2 x 2 pixels and must outlive it. The caller
// releases it with pyramid_free(). Returns NINE_ERROR_MEMORY on failure, with nothing to release.
[[nodiscard]] nine_error pyramid_build(image_pyramid *pyramid, const image_buffer *page,
                                       error_info *error);

// Like pyramid_build(), but from one `channel` of an RGB page instead of its luminance.
[[nodiscard]] nine_error pyramid_build_channel(image_pyramid *pyramid, const image_buffer *page,
                                               int channel, error_info *error);

// Frees the levels, but not the page.
void pyramid_free(image_pyramid *pyramid);

// Returns the coarsest level on which `length` spans at least `min_level_pixels`, or 0 if none
// does.
int pyramid_select_level(const image_pyramid *pyramid, float length, float min_level_pixels);

// Sets values[i], for i < `count`, to the gray level (0 to 255) of `level` at start + i * step, as
// sample_line() does.
void pyramid_sample(const image_pyramid *pyramid, int level, nine_point start, nine_point step,
                    int count, float values[]);

// Like pyramid_sample() for each line of `bundle`, as sample_bundle() does.
void pyramid_sample_bundle(const image_pyramid *pyramid, int level, const line_bundle *bundle,
                           int count, float values[][BUNDLE_SIZE]);

// Returns whether `point` is at least `margin` inside the page. A negative `margin` accepts points
// that far outside it.
bool pyramid_contains(const image_pyramid *pyramid, nine_point point, float margin);

#endif
