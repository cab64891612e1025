// Bilinear sampling in batches, so that only the pixel loads are scalar and the arithmetic before
// and after them is vectorized. Extracting a grid's cells takes half the time of scalar code.
//
// A loop over the lines of a bundle is not unrolled, so that it is the one that is vectorized.
#include "core/geometry/sampling.h"

#include "core/base/clamp.h"
#include "core/base/simd.h"

constexpr int BATCH_SIZE = MAX_BUNDLE_LENGTH * BUNDLE_SIZE;
constexpr int PREFETCH_ROW_OFFSET = 4;

typedef struct {
    // For each sample, the top left one of its 2 x 2 pixels and its offset from that pixel.
    alignas(BUNDLE_SIZE * sizeof(float)) int pixel_indexes[BATCH_SIZE];
    float x_fractions[BATCH_SIZE], y_fractions[BATCH_SIZE];
    uint32_t pixel_quads[BATCH_SIZE]; // the 2 x 2 pixels in raster order, from the low byte
} sample_batch;

// `x` and `y` are relative to the center of the top left pixel.
ALWAYS_INLINE void set_position(const image_buffer *image, float x, float y, int index,
                                sample_batch *restrict batch)
{
    // Strictly below the last pixel's coordinate at any image size, so that x + 1 and y + 1 exist.
    x = clamp(x, 0, (float)(image->width - 1) * 0.999999F);
    y = clamp(y, 0, (float)(image->height - 1) * 0.999999F);
    batch->pixel_indexes[index] = (int)y * image->width + (int)x;
    batch->x_fractions[index] = x - (float)(int)x;
    batch->y_fractions[index] = y - (float)(int)y;
}

// NOLINTBEGIN(clang-analyzer-core.*): it does not infer that a rounded-up count is >= `count`.

// With a constant `channels` of 1, each pair of pixels compiles to a single load.
ALWAYS_INLINE void load_pixel_quads(const uint8_t *pixels, ptrdiff_t width, ptrdiff_t channels,
                                    int count, sample_batch *restrict batch)
{
#pragma GCC unroll 4
    for (int i = 0; i < count; i++) {
        const uint8_t *upper = pixels + batch->pixel_indexes[i] * channels,
                      *lower = upper + width * channels;
        const uint16_t upper_pair = (uint16_t)(upper[0] | upper[channels] << 8),
                       lower_pair = (uint16_t)(lower[0] | lower[channels] << 8);
        batch->pixel_quads[i] = upper_pair + ((uint32_t)lower_pair << 16);
    }
}

// Most callers sample successive rows, each of which would otherwise be a cache miss.
ALWAYS_INLINE void prefetch_later_row(const image_buffer *image, int pixel_index)
{
    const ptrdiff_t later_index = pixel_index + (ptrdiff_t)PREFETCH_ROW_OFFSET * image->width;
    if (later_index < (ptrdiff_t)image->width * image->height)
        __builtin_prefetch(image->pixels + later_index * image->channels);
}

// Interpolates between the two low bytes of `pixels`.
ALWAYS_INLINE float interpolate_pair(uint32_t pixels, float fraction)
{
    const int left = (int)(pixels & 255), right = (int)(pixels >> 8 & 255);
    return (float)left + fraction * (float)(right - left);
}

ALWAYS_INLINE float interpolate_sample(const sample_batch *batch, int index)
{
    const float upper = interpolate_pair(batch->pixel_quads[index], batch->x_fractions[index]);
    const float lower =
        interpolate_pair(batch->pixel_quads[index] >> 16, batch->x_fractions[index]);
    return upper + batch->y_fractions[index] * (lower - upper);
}

VECTORIZED void sample_line(const image_buffer *image, int channel, nine_point start,
                            nine_point step, int count, float values[])
{
    const nine_point first = {start.x - 0.5F, start.y - 0.5F};
    for (int batch_start = 0; batch_start < count; batch_start += BATCH_SIZE) {
        const int batch_count = min_int(count - batch_start, BATCH_SIZE);
        sample_batch batch;
        // Whole vectors need no scalar remainder loop.
        for (int i = 0; i < (batch_count + BUNDLE_SIZE - 1) / BUNDLE_SIZE * BUNDLE_SIZE; i++)
            set_position(image, first.x + step.x * (float)(batch_start + i),
                         first.y + step.y * (float)(batch_start + i), i, &batch);
        prefetch_later_row(image, batch.pixel_indexes[0]);
        prefetch_later_row(image, batch.pixel_indexes[batch_count - 1]);
        if (image->channels == 1)
            load_pixel_quads(image->pixels, image->width, 1, batch_count, &batch);
        else
            load_pixel_quads(image->pixels + channel, image->width, 3, batch_count, &batch);
        for (int i = 0; i < batch_count; i++)
            values[batch_start + i] = interpolate_sample(&batch, i);
    }
}

VECTORIZED void sample_bundle(const image_buffer *image, const line_bundle *bundle, float scale,
                              int count, float values[][BUNDLE_SIZE])
{
    float first_xs[BUNDLE_SIZE], first_ys[BUNDLE_SIZE], x_steps[BUNDLE_SIZE], y_steps[BUNDLE_SIZE];
#pragma GCC unroll 1
    for (int line = 0; line < BUNDLE_SIZE; line++) {
        first_xs[line] = bundle->starts[line].x * scale - 0.5F;
        first_ys[line] = bundle->starts[line].y * scale - 0.5F;
        x_steps[line] = bundle->steps[line].x * scale;
        y_steps[line] = bundle->steps[line].y * scale;
    }
    sample_batch batch;
    for (int i = 0; i < count; i++)
#pragma GCC unroll 1
        for (int line = 0; line < BUNDLE_SIZE; line++)
            set_position(image, first_xs[line] + x_steps[line] * (float)i,
                         first_ys[line] + y_steps[line] * (float)i, i * BUNDLE_SIZE + line, &batch);
    load_pixel_quads(image->pixels, image->width, 1, count * BUNDLE_SIZE, &batch);
    for (int i = 0; i < count; i++)
#pragma GCC unroll 1
        for (int line = 0; line < BUNDLE_SIZE; line++)
            values[i][line] = interpolate_sample(&batch, i * BUNDLE_SIZE + line);
}

// NOLINTEND(clang-analyzer-core.*)
