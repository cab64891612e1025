// Bilinear sampling of an image along straight lines.
#ifndef NINE_GEOMETRY_SAMPLING_H
#define NINE_GEOMETRY_SAMPLING_H

#include "core/base/image.h"

// Sets values[i], for i < `count`, to the value (0 to 255) of `channel` at start + i * step, in
// pixels. Points outside the image take the value of its nearest pixel. `image` must be at least
// 2 x 2 pixels.
void sample_line(const image_buffer *image, int channel, nine_point start, nine_point step,
                 int count, float values[]);

constexpr int BUNDLE_SIZE = 8;        // lines; the floats in an AVX2 vector
constexpr int MAX_BUNDLE_LENGTH = 32; // samples per line

// Short lines, which are sampled together so that each is one lane of a vector.
typedef struct {
    nine_point starts[BUNDLE_SIZE], steps[BUNDLE_SIZE];
} line_bundle;

// Like sample_line() for each line of `bundle`, in a grayscale `image`. Sets values[i][line] for
// i < `count`, which is at most MAX_BUNDLE_LENGTH. The coordinates are multiplied by `scale`.
void sample_bundle(const image_buffer *image, const line_bundle *bundle, float scale, int count,
                   float values[][BUNDLE_SIZE]);

#endif
