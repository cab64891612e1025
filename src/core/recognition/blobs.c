// Converts flood-filled regions to glyphs: removes enclosures and lines, merges fragments, and
// splits glyphs that touch.
#include "core/recognition/blobs.h"

#include "core/base/clamp.h"
#include "core/base/order_statistics.h"
#include "core/recognition/blob_flood_fill.h"

#include <math.h>

// Relative to the typical glyph.
constexpr int MAX_MERGED_HEIGHT_PERCENT = 125;
constexpr int MAX_FRAGMENT_GAP_PERCENT = 7;
constexpr int MAX_LINE_WIDTH_PERCENT = 60;
constexpr int GLYPH_PITCH_PERCENT = 110; // the spacing of glyphs that touch

constexpr int GRID_LINE_MARGIN = 3;         // pixels; a blob centered this near is on the grid line
constexpr float SPLIT_OFFSET_WEIGHT = 0.6F; // see split_first_glyph()

// For measure_typical_glyph(). A median aspect ratio outside these limits means that most of the
// blobs were 1s, or glyphs that touch.
constexpr int MAX_SAMPLE_CELLS = 16;
constexpr float MIN_ASPECT_RATIO = 0.55F;
constexpr float MAX_ASPECT_RATIO = 0.78F;

static bool is_line_fragment(patch_box box, glyph_size typical)
{
    const nine_point center = get_box_center(box);
    return fmaxf(fabsf(center.x - 0.5F), fabsf(center.y - 0.5F)) >
               0.5F - (float)GRID_LINE_MARGIN / PATCH_CELL_SIZE ||
           (is_too_tall(box, typical) &&
            get_box_width(box) < scale_by_percent(typical.width, MAX_LINE_WIDTH_PERCENT)) ||
           (is_too_wide(box, typical) && 2 * get_box_height(box) < typical.height);
}

// Returns the depth of the darkest pixel in one row or column of `blob`, divided by blob->depth.
static float measure_line_foreground(const cell_blobs *blobs, const mark_blob *blob, bool is_row,
                                     int position)
{
    const patch_box line =
        is_row ? (patch_box){blob->box.left, position, blob->box.right, position + 1}
               : (patch_box){position, blob->box.top, position + 1, blob->box.bottom};
    return (float)(blob->background - find_min_gray(&blobs->patches[blob->polarity], line)) /
           (float)blob->depth;
}

// Removes the outer rows and columns that are below the half maximum of `blob`.
static void trim_blob(const cell_blobs *blobs, mark_blob *blob)
{
    patch_box *box = &blob->box;
    while (get_box_height(*box) > 1 && measure_line_foreground(blobs, blob, true, box->top) < 0.5F)
        box->top++;
    while (get_box_height(*box) > 1 &&
           measure_line_foreground(blobs, blob, true, box->bottom - 1) < 0.5F)
        box->bottom--;
    while (get_box_width(*box) > 1 && measure_line_foreground(blobs, blob, false, box->left) < 0.5F)
        box->left++;
    while (get_box_width(*box) > 1 &&
           measure_line_foreground(blobs, blob, false, box->right - 1) < 0.5F)
        box->right--;
}

// An enclosure may have merged with adjacent glyphs. Appends each part of it, above, below or
// beside the `inner` glyph, that is large enough to be one.
static void add_adjacent_glyphs(cell_blobs *blobs, mark_blob enclosure, patch_box inner)
{
    const patch_box outer = enclosure.box;
    const int height = blobs->typical.height;
    const int y_margin =
        1 + min_int(min_int(inner.top - outer.top, outer.bottom - inner.bottom), height / 3);
    const int x_margin =
        1 + min_int(min_int(inner.left - outer.left, outer.right - inner.right), height / 2);
    mark_blob parts[] = {enclosure, enclosure, enclosure, enclosure};
    parts[0].box.bottom = inner.top - y_margin;
    parts[1].box.top = inner.bottom + y_margin;
    parts[2].box.right = inner.left - x_margin;
    parts[3].box.left = inner.right + x_margin;
    for (mark_blob *part = parts; part < parts + 4; part++)
        if (has_glyph_height(part->box, blobs->typical) &&
            2 * get_box_width(part->box) > blobs->typical.width) {
            trim_blob(blobs, part);
            add_blob(blobs, *part);
            blobs->is_cluttered = true;
        }
}

// Removes each blob that encloses a whole glyph, since it is a circle or a badge. It is kept if it
// could itself be a glyph, with an inverted blob as its hole.
static void remove_enclosures(cell_blobs *blobs)
{
    for (int i = blobs->count - 1; i >= 0; i--) {
        const mark_blob outer = blobs->items[i];
        for (const mark_blob *inner = blobs->items; inner < blobs->items + blobs->count; inner++)
            if (has_glyph_height(inner->box, blobs->typical) &&
                box_encloses(outer.box, inner->box) &&
                (inner->polarity == POLARITY_NORMAL || is_too_tall(outer.box, blobs->typical))) {
                add_adjacent_glyphs(blobs, outer, inner->box);
                remove_blob(blobs, i);
                break;
            }
    }
}

static bool can_merge_boxes(patch_box first, patch_box second, glyph_size typical)
{
    const patch_box merged = unite_boxes(first, second);
    const int gap =
        max_int(get_box_width(merged) - get_box_width(first) - get_box_width(second),
                get_box_height(merged) - get_box_height(first) - get_box_height(second));
    return gap <= scale_by_percent(typical.height, MAX_FRAGMENT_GAP_PERCENT) &&
           !is_too_wide(merged, typical) &&
           get_box_height(merged) <= scale_by_percent(typical.height, MAX_MERGED_HEIGHT_PERCENT);
}

// A glyph has several blobs if a thin stroke is broken, or if it was written with several strokes.
static void merge_fragments(cell_blobs *blobs)
{
    for (int i = blobs->count - 1; i >= 0; i--) {
        const mark_blob *fragment = &blobs->items[i];
        if (fragment->polarity != POLARITY_NORMAL ||
            has_glyph_height(fragment->box, blobs->typical))
            continue;
        for (mark_blob *blob = blobs->items; blob < blobs->items + blobs->count; blob++)
            if (blob != fragment && blob->polarity == POLARITY_NORMAL &&
                can_merge_boxes(blob->box, fragment->box, blobs->typical)) {
                blob->box = unite_boxes(blob->box, fragment->box);
                blob->depth = max_int(blob->depth, fragment->depth);
                remove_blob(blobs, i);
                break;
            }
    }
}

// Splits the top or left glyph from `blob` into a new blob. The cut minimizes the foreground that
// it crosses, plus a penalty for its offset from the expected pitch.
static void split_first_glyph(cell_blobs *blobs, mark_blob *blob)
{
    const bool is_row = is_too_tall(blob->box, blobs->typical);
    int *start = is_row ? &blob->box.top : &blob->box.left;
    const int length = is_row ? get_box_height(blob->box) : get_box_width(blob->box);
    const int typical_pitch = scale_by_percent(
        is_row ? blobs->typical.height : blobs->typical.width, GLYPH_PITCH_PERCENT);
    const float pitch =
        (float)length / (float)max_int(2, (length + typical_pitch / 2) / typical_pitch);
    int cut = 1;
    float min_penalty = INFINITY;
    for (int offset = max_int(1, (int)(pitch / 2)); (float)offset < 1.5F * pitch; offset++) {
        const float penalty = measure_line_foreground(blobs, blob, is_row, *start + offset) +
                              SPLIT_OFFSET_WEIGHT * fabsf((float)offset / pitch - 1);
        cut = penalty < min_penalty ? offset : cut;
        min_penalty = fminf(min_penalty, penalty);
    }
    mark_blob first = *blob;
    *(is_row ? &first.box.bottom : &first.box.right) = *start += cut;
    trim_blob(blobs, &first);
    trim_blob(blobs, blob);
    add_blob(blobs, first);
}

static void split_touching_glyphs(cell_blobs *blobs)
{
    for (mark_blob *blob = blobs->items; blob < blobs->items + blobs->count; blob++)
        while (!is_single_glyph(blob->box, blobs->typical) &&
               !is_line_fragment(blob->box, blobs->typical) && blobs->count < MAX_BLOBS)
            split_first_glyph(blobs, blob);
}

// Removes line fragments and short blobs. A short blob that is not tiny counts as clutter.
static void remove_non_glyphs(cell_blobs *blobs)
{
    for (int i = blobs->count - 1; i >= 0; i--) {
        const patch_box box = blobs->items[i].box;
        const bool is_line = is_line_fragment(box, blobs->typical);
        if (!is_line && (has_glyph_height(box, blobs->typical) ||
                         blobs->items[i].polarity == POLARITY_INVERTED))
            continue;
        blobs->is_cluttered |= !is_line && 2 * max_int(get_box_width(box), get_box_height(box)) >
                                               blobs->typical.height;
        remove_blob(blobs, i);
    }
}

static void init_cell_blobs(const patch_source *source, int cell, glyph_size typical,
                            cell_blobs *blobs)
{
    extract_patches(source, cell, blobs->patches);
    blobs->typical = typical;
    blobs->count = 0;
    blobs->is_cluttered = false;
}

void find_blobs(const patch_source *source, int cell, glyph_size typical, cell_blobs *blobs)
{
    init_cell_blobs(source, cell, typical, blobs);
    grow_blobs(blobs, POLARITY_INVERTED);
    grow_blobs(blobs, POLARITY_NORMAL);
    remove_enclosures(blobs);
    merge_fragments(blobs);
    split_touching_glyphs(blobs);
    remove_non_glyphs(blobs);
}

typedef struct {
    int count;
    float widths[MAX_SAMPLE_CELLS * MAX_BLOBS];
    float heights[MAX_SAMPLE_CELLS * MAX_BLOBS];
    float depths[MAX_SAMPLE_CELLS * MAX_BLOBS];
} glyph_samples;

// Skips blobs with at most half of the cell's maximum depth, which are noise.
static void add_glyph_samples(const patch_source *source, int cell, glyph_samples *samples)
{
    cell_blobs blobs;
    init_cell_blobs(source, cell, (glyph_size){}, &blobs);
    grow_blobs(&blobs, POLARITY_NORMAL);
    remove_non_glyphs(&blobs);
    int max_depth = 0;
    for (const mark_blob *blob = blobs.items; blob < blobs.items + blobs.count; blob++)
        max_depth =
            max_int(max_depth, get_box_height(blob->box) <= MAX_GLYPH_HEIGHT ? blob->depth : 0);
    for (const mark_blob *blob = blobs.items; blob < blobs.items + blobs.count; blob++)
        if (2 * blob->depth > max_depth && get_box_height(blob->box) <= MAX_GLYPH_HEIGHT) {
            samples->widths[samples->count] = (float)get_box_width(blob->box);
            samples->heights[samples->count] = (float)get_box_height(blob->box);
            samples->depths[samples->count++] = (float)blob->depth;
        }
}

glyph_size measure_typical_glyph(const patch_source *source, cell_set cells)
{
    const int stride = (count_cells(cells) + MAX_SAMPLE_CELLS - 1) / MAX_SAMPLE_CELLS;
    glyph_samples samples;
    samples.count = 0;
    int index = 0;
    FOR_CELLS (cell, cells)
        if (index++ % stride == 0)
            add_glyph_samples(source, cell, &samples);
    if (samples.count == 0)
        return (glyph_size){};
    const float height = compute_quantile(samples.heights, samples.count, 0.5F);
    const float width = clamp(compute_quantile(samples.widths, samples.count, 0.5F),
                              MIN_ASPECT_RATIO * height, MAX_ASPECT_RATIO * height);
    return (glyph_size){(int)lroundf(width), (int)height,
                        (int)compute_quantile(samples.depths, samples.count, 0.5F)};
}
