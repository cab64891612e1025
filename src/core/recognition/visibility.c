// Compares the contrast of each side of a cell with that of the rest of the same grid line.
#include "core/recognition/visibility.h"

#include "core/base/order_statistics.h"

// Each side of a cell is measured on profiles that cross its line. Lengths are in pixels.
constexpr int PROFILE_COUNT = 5;
constexpr int PROFILE_LENGTH = 9;
constexpr int PROFILE_SPACING = 6;

constexpr float MIN_LINE_CONTRAST_RATIO = 0.12F; // to a typical given; a fainter line is ignored
// Above the median, because half of a line may be occluded.
constexpr float TYPICAL_CONTRAST_QUANTILE = 0.6F;

// Measures the top (`axis` 0) or left (`axis` 1) side, or the opposite one if `is_far_side`.
static float measure_side_contrast(const cell_image *cell, int axis, int is_far_side)
{
    const int start = is_far_side ? TILE_SIZE - PROFILE_LENGTH : 0;
    float ranges[PROFILE_COUNT];
    for (int profile = 0; profile < PROFILE_COUNT; profile++) {
        const int position = TILE_SIZE / 2 + (profile - PROFILE_COUNT / 2) * PROFILE_SPACING;
        int darkest = 255;
        int lightest = 0;
        for (int offset = start; offset < start + PROFILE_LENGTH; offset++) {
            const int gray =
                axis ? cell->gray.pixels[position][offset] : cell->gray.pixels[offset][position];
            darkest = gray < darkest ? gray : darkest;
            lightest = gray > lightest ? gray : lightest;
        }
        ranges[profile] = get_foreground_contrast(cell, (float)darkest) -
                          get_foreground_contrast(cell, (float)lightest);
    }
    return compute_quantile(ranges, PROFILE_COUNT, 0.5F);
}

// For one side of each cell in row (`axis` 0) or column `index`, accumulates the ratio of its
// contrast to the typical contrast of that line, limited to 1.
static void accumulate_line_ratios(const cell_images *images, int axis, int index, int is_far_side,
                                   float ratio_sums[], float side_counts[])
{
    const int size = images->mesh.size;
    const int first_cell = axis ? index : size * index;
    const int stride = axis ? size : 1;
    float contrasts[MAX_SIZE];
    float sorted[MAX_SIZE];
    for (int i = 0; i < size; i++)
        sorted[i] = contrasts[i] =
            measure_side_contrast(&images->cells[first_cell + i * stride], axis, is_far_side);
    const float typical = compute_quantile(sorted, size, TYPICAL_CONTRAST_QUANTILE);
    for (int i = 0; typical > MIN_LINE_CONTRAST_RATIO * images->contrast && i < size; i++) {
        ratio_sums[first_cell + i * stride] += contrasts[i] < typical ? contrasts[i] / typical : 1;
        side_counts[first_cell + i * stride]++;
    }
}

void measure_visibility(cell_images *images)
{
    float ratio_sums[MAX_CELLS] = {};
    float side_counts[MAX_CELLS] = {};
    for (int axis = 0; axis < 2; axis++)
        for (int index = 0; index < images->mesh.size; index++)
            for (int is_far_side = 0; is_far_side < 2; is_far_side++)
                accumulate_line_ratios(images, axis, index, is_far_side, ratio_sums, side_counts);
    for (int i = 0; i < mesh_get_cell_count(&images->mesh); i++)
        images->cells[i].visibility = side_counts[i] >= 2 ? ratio_sums[i] / side_counts[i] : 1;
}

float measure_line_contrast(const cell_images *images)
{
    const int cell_count = mesh_get_cell_count(&images->mesh);
    float contrasts[MAX_CELLS];
    for (int i = 0; i < cell_count; i++)
        contrasts[i] = measure_side_contrast(&images->cells[i], i % 2, false);
    return compute_quantile(contrasts, cell_count, 0.5F);
}
