// Thresholds an image row by row against its local mean, and joins the runs with union-find.
#include "core/detection/connected_components.h"

#include "core/base/simd.h"

#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>

// The local mean is that of a square window around the pixel.
constexpr int WINDOW_RADIUS = 4;
constexpr int WINDOW_SIDE = 2 * WINDOW_RADIUS + 1;

constexpr int NOISE_GRAY_LEVELS = 1;  // added to the threshold, for very dark backgrounds
constexpr int RIDGE_FLANK_OFFSET = 2; // pixels

static const uint8_t *get_clamped_row(const image_buffer *gray, int y)
{
    return image_get_row(gray, y < 0 ? 0 : y < gray->height ? y : gray->height - 1);
}

// Moves the window down by one row.
VECTORIZED static void update_column_sums(uint16_t *restrict column_sums, const uint8_t *added_row,
                                          const uint8_t *removed_row, int width)
{
    for (int x = 0; x < width; x++)
        column_sums[x] = (uint16_t)(column_sums[x] + added_row[x] - removed_row[x]);
}

// Sets `mask` to 1 for background pixels and 0 for foreground pixels. `column_sums` starts
// WINDOW_RADIUS pixels left of `row`. `sign` is 1 for dark lines and -1 for light ones.
VECTORIZED static void threshold_row(const uint8_t *restrict row,
                                     const uint16_t *restrict column_sums, int width, int sign,
                                     int min_contrast, uint8_t *restrict mask)
{
    for (int x = 0; x < width; x++) {
        uint16_t window_sum = 0;
        for (int i = 0; i < WINDOW_SIDE; i++)
            window_sum = (uint16_t)(window_sum + column_sums[x + i]);
        int depth = sign * (window_sum - row[x] * WINDOW_SIDE * WINDOW_SIDE);
        mask[x] = depth <=
                  NOISE_GRAY_LEVELS * WINDOW_SIDE * WINDOW_SIDE + (window_sum * min_contrast >> 8);
    }
}

// Clears `mask` where a pixel contrasts with both its horizontal or both its vertical flanks.
VECTORIZED static void mask_ridges(const image_buffer *gray, int y, int sign, int min_contrast,
                                   uint8_t *restrict mask)
{
    const uint8_t *row = image_get_row(gray, y);
    const uint8_t *above = get_clamped_row(gray, y - RIDGE_FLANK_OFFSET),
                  *below = get_clamped_row(gray, y + RIDGE_FLANK_OFFSET);
    for (int x = RIDGE_FLANK_OFFSET; x < gray->width - RIDGE_FLANK_OFFSET; x++) {
        const int threshold = sign * row[x] + NOISE_GRAY_LEVELS + (row[x] * min_contrast >> 8);
        mask[x] &= ((sign * row[x - RIDGE_FLANK_OFFSET] <= threshold) |
                    (sign * row[x + RIDGE_FLANK_OFFSET] <= threshold)) &
                   ((sign * above[x] <= threshold) | (sign * below[x] <= threshold));
    }
}

// Uses path halving.
static int find_root(pixel_run *runs, int index)
{
    while (runs[index].root != index)
        index = runs[index].root = runs[runs[index].root].root;
    return index;
}

// The lower index becomes the root.
static void merge_components(pixel_run *runs, int first, int second)
{
    first = find_root(runs, first);
    second = find_root(runs, second);
    runs[first > second ? first : second].root = first > second ? second : first;
}

// Returns false if out of memory.
static bool reserve_runs(run_list *runs, int extra_count)
{
    if (runs->count + extra_count <= runs->capacity)
        return true;
    const int capacity = 2 * runs->capacity + 16 * extra_count;
    size_t byte_count;
    if (ckd_mul(&byte_count, capacity, sizeof *runs->items))
        return false;
    pixel_run *items = realloc(runs->items, byte_count);
    if (!items)
        return false;
    runs->items = items;
    runs->capacity = capacity;
    return true;
}

// Appends the runs of 1s in `mask`, and merges each with the runs that it touches in the previous
// row, which start at `above_index`. mask[width] must be 0.
static void append_row_runs(run_list *runs, const uint8_t *mask, int width, int y, int above_index)
{
    const int row_start = runs->count;
    const uint8_t *end = mask;
    const uint8_t *start;
    while ((start = memchr(end, 1, (size_t)(mask + width - end)))) {
        end = memchr(start, 0, (size_t)(mask + width + 1 - start));
        int index = runs->count++;
        pixel_run run = {y, (int)(start - mask), (int)(end - mask), index, 0};
        runs->items[index] = run;
        while (above_index < row_start && runs->items[above_index].right <= run.left)
            above_index++;
        for (int i = above_index; i < row_start && runs->items[i].left < run.right; i++)
            merge_components(runs->items, i, index);
    }
}

// Points each run directly at its root, and links it into the root's `next` list.
static void link_component_runs(run_list *runs)
{
    for (int i = 0; i < runs->count; i++) {
        int root = runs->items[i].root = runs->items[runs->items[i].root].root;
        if (root != i) {
            runs->items[i].next = runs->items[root].next;
            runs->items[root].next = i;
        }
    }
}

nine_error find_connected_components(const image_buffer *gray, threshold_options options,
                                     run_list *runs, error_info *error)
{
    const int width = gray->width;
    uint16_t *column_sums = calloc((size_t)width + WINDOW_SIDE, sizeof *column_sums);
    uint8_t *mask = calloc((size_t)width + 1, 1);
    *runs = (run_list){};
    bool has_memory = column_sums && mask;
    // Fill the initial window. `mask` is still zero, so no row is removed.
    for (int y = -WINDOW_RADIUS - 1; has_memory && y < WINDOW_RADIUS; y++)
        update_column_sums(column_sums + WINDOW_RADIUS, get_clamped_row(gray, y), mask, width);
    for (int y = 0, above_index = 0; has_memory && y < gray->height; y++) {
        update_column_sums(column_sums + WINDOW_RADIUS, get_clamped_row(gray, y + WINDOW_RADIUS),
                           get_clamped_row(gray, y - WINDOW_RADIUS - 1), width);
        for (int i = 0; i < WINDOW_RADIUS; i++) {
            column_sums[i] = column_sums[WINDOW_RADIUS];
            column_sums[WINDOW_RADIUS + width + i] = column_sums[WINDOW_RADIUS + width - 1];
        }
        threshold_row(image_get_row(gray, y), column_sums, width, options.has_light_lines ? -1 : 1,
                      options.min_contrast, mask);
        if (options.detects_ridges)
            mask_ridges(gray, y, options.has_light_lines ? -1 : 1, options.min_contrast, mask);
        for (int x = 0; options.selects_foreground && x < width; x++)
            mask[x] ^= 1;
        int row_start = runs->count;
        has_memory = reserve_runs(runs, width / 2 + 1);
        if (has_memory)
            append_row_runs(runs, mask, width, y, above_index);
        above_index = row_start;
    }
    free(column_sums);
    free(mask);
    if (!has_memory)
        return set_allocation_error(error, 0, "the connected components of a %d x %d image", width,
                                    gray->height);
    link_component_runs(runs);
    return NINE_OK;
}
