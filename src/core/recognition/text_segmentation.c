// Cuts glyphs apart at the minima of their projections.
#include "core/recognition/text_segmentation.h"

#include <math.h>

constexpr int MIN_GLYPH_HEIGHT = 8; // pixels

// The cost of a cut through ink as long as the row is high, of a gap within a glyph, and of a glyph
// that is as much too wide as it is high.
constexpr int SEGMENTATION_ERROR_COST = 8;

// Returns the fraction of ink in one column (`axis` 0) or row (1) of `box`.
static float measure_line_coverage(const cell_patch *mask, patch_box box, int axis, int position)
{
    int count = 0;
    for (int i = axis ? box.left : box.top; i < (axis ? box.right : box.bottom); i++)
        count += axis ? mask->pixels[position][i] : mask->pixels[i][position];
    return (float)count / (float)(axis ? get_box_width(box) : get_box_height(box));
}

// Returns the column (`axis` 0) or row (1) that best separates the first of `part_count` similar
// parts of `box` from the others, and adds the cost of the ink on it to `*cost`.
static int find_cut(const cell_patch *mask, patch_box box, int axis, int part_count, float *cost)
{
    const int start = axis ? box.top : box.left;
    const float pitch =
        (float)(axis ? get_box_height(box) : get_box_width(box)) / (float)part_count;
    int best_position = start;
    float best_score = INFINITY;
    // A 1 may be less than half as wide as the other digits.
    for (int offset = (int)(pitch / 2); (float)offset < pitch * 3 / 2; offset++) {
        const float deviation = (float)offset / pitch - 1;
        const float score =
            measure_line_coverage(mask, box, axis, start + offset) + deviation * deviation / 2;
        if (score < best_score) {
            best_score = score;
            best_position = start + offset;
        }
    }
    *cost += SEGMENTATION_ERROR_COST * measure_line_coverage(mask, box, axis, best_position);
    return best_position;
}

// Returns the cost of the proportions of the glyph in `box`, in a row of `row_height`.
static float compute_glyph_cost(const cell_patch *mask, patch_box box, int row_height)
{
    const int width = get_box_width(box), height = get_box_height(box);
    if (height < MIN_GLYPH_HEIGHT)
        return INFINITY;
    bool has_gap = false;
    for (int x = box.left; x < box.right; x++)
        has_gap |= measure_line_coverage(mask, box, 0, x) == 0;
    for (int y = box.top; y < box.bottom; y++)
        has_gap |= measure_line_coverage(mask, box, 1, y) == 0;
    const float excess_width = fmaxf((float)width / (float)height - 0.85F, 0);
    const float missing_height = fmaxf(0.85F - (float)height / (float)row_height, 0);
    return SEGMENTATION_ERROR_COST * ((float)has_gap / 2 + 2 * excess_width + 2 * missing_height);
}

static void segment_row(const cell_patch *mask, patch_box area, int glyph_count,
                        glyph_layout *layout)
{
    patch_box rest = find_mask_box(mask, area);
    const int row_height = get_box_height(rest);
    for (int remaining_count = glyph_count; remaining_count > 0; remaining_count--) {
        if (get_box_width(rest) < 2 * remaining_count) {
            layout->cost = INFINITY;
            return;
        }
        patch_box glyph = rest;
        if (remaining_count > 1)
            glyph.right = rest.left = find_cut(mask, rest, 0, remaining_count, &layout->cost);
        glyph = find_mask_box(mask, glyph);
        rest = find_mask_box(mask, rest);
        layout->cost += compute_glyph_cost(mask, glyph, row_height);
        layout->boxes[layout->count++] = glyph;
    }
}

glyph_layout segment_text(const text_patch *patch, int upper_count, int lower_count)
{
    glyph_layout layout = {};
    patch_box upper = find_mask_box(&patch->mask, (patch_box){0, 0, PATCH_SIZE, PATCH_SIZE});
    patch_box lower = upper;
    if (lower_count)
        upper.bottom = lower.top = find_cut(&patch->mask, upper, 1, 2, &layout.cost);
    segment_row(&patch->mask, upper, upper_count, &layout);
    segment_row(&patch->mask, lower, lower_count, &layout);
    return layout;
}
