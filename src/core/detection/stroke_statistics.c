// Compares the pixels of a sample of rows with their left and right flanks.
#include "core/detection/stroke_statistics.h"

#include "core/base/luma.h"

#include <stddef.h>

// In pixels.
constexpr int STROKE_FLANK_OFFSET = 3; // from a pixel to the two that it is compared with
constexpr int SAMPLED_ROW_STRIDE = 5;

// For find_chromatic_channel(). A grid that spans a tenth of the page crosses each of a tenth of
// the sampled rows ten times.
constexpr int CHROMATIC_ROW_COUNT = 64;
constexpr int MIN_CHROMATIC_DEPTH = 16; // gray levels

static int get_luma(const uint8_t rgb[3])
{
    return compute_luma(rgb[0], rgb[1], rgb[2]);
}

// Returns by how much `center` is beyond both `left` and `right`, in either direction.
static int compute_ridge_depth(int left, int center, int right)
{
    const int low = left < right ? left : right, high = left < right ? right : left;
    return center > high ? center - high : center < low ? low - center : 0;
}

int find_chromatic_channel(const image_buffer *page)
{
    const ptrdiff_t flank_offset = STROKE_FLANK_OFFSET + page->width / 500;
    int counts[3] = {};
    for (int i = 0; page->channels == 3 && i < CHROMATIC_ROW_COUNT; i++) {
        const uint8_t *row = image_get_row(page, i * page->height / CHROMATIC_ROW_COUNT);
        for (ptrdiff_t x = flank_offset; x < page->width - flank_offset; x++) {
            const uint8_t *center = &row[3 * x];
            const uint8_t *left = center - 3 * flank_offset, *right = center + 3 * flank_offset;
            const int luma_depth =
                compute_ridge_depth(get_luma(left), get_luma(center), get_luma(right));
            for (int channel = 0; channel < 3; channel += 2)
                counts[channel] +=
                    compute_ridge_depth(left[channel], center[channel], right[channel]) >
                    MIN_CHROMATIC_DEPTH + 4 * luma_depth;
        }
    }
    const int best = counts[0] >= counts[2] ? 0 : 2; // luminance is mostly green
    return counts[best] >= CHROMATIC_ROW_COUNT ? best : -1;
}

// Tests the sign of the skewness of the horizontal second difference. A pixel of a thin stroke
// differs from both its flanks, and a background pixel beside it from only one, so the strokes
// dominate the sum of cubes.
bool is_page_foreground_light(const image_buffer *gray)
{
    int64_t cube_sum = 0;
    for (int y = 0; y < gray->height; y += SAMPLED_ROW_STRIDE) {
        const uint8_t *row = image_get_row(gray, y);
        for (int x = STROKE_FLANK_OFFSET; x < gray->width - STROKE_FLANK_OFFSET; x++) {
            const int64_t difference =
                2 * row[x] - row[x - STROKE_FLANK_OFFSET] - row[x + STROKE_FLANK_OFFSET];
            cube_sum += difference * difference * difference;
        }
    }
    return cube_sum > 0;
}
