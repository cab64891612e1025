// Flood-fills from each local minimum at rising thresholds, while the region remains one glyph.
#include "core/recognition/blob_flood_fill.h"

#include <stdlib.h>

constexpr int PIXEL_COUNT = PATCH_SIZE * PATCH_SIZE;
constexpr int MIN_DEPTH = 8; // gray levels

// Relative to the typical glyph.
constexpr int MIN_DEPTH_PERCENT = 35;
constexpr int FULL_HEIGHT_PERCENT = 85;
constexpr int MIN_INVERTED_HEIGHT_PERCENT = 55; // a shorter blob is not a glyph on a badge
constexpr int MAX_AREA_PERCENT = 500; // a larger region is a highlight, not glyphs that touch

// The thresholds of a fill, from the gray level of its seed (0) to the background (100).
constexpr int HALF_DEPTH_PERCENT = 50;
constexpr int THIN_STROKE_PERCENT = 84; // used only if the blob is still short
static const int THRESHOLD_PERCENTS[] = {20, 35, HALF_DEPTH_PERCENT, 72, THIN_STROKE_PERCENT};

typedef enum : uint8_t {
    PIXEL_FREE,
    PIXEL_REJECTED, // it was in a fill that produced no blob, so it is not used as a seed
    PIXEL_IN_BLOB,
    PIXEL_ON_BORDER // of the patch
} pixel_state;

// A flood fill that can be resumed with a higher threshold. Pixels have row-major indexes.
typedef struct {
    const uint8_t *gray;
    pixel_state states[PIXEL_COUNT]; // from earlier fills
    bool is_filled[PIXEL_COUNT];
    int16_t queue[PIXEL_COUNT]; // the `count` filled pixels, in the order of filling
    int count;
    patch_box box;
    bool has_reached_border; // of the patch
    bool has_reached_blob;   // of an earlier fill
} flood_fill;

static void fill_pixel(flood_fill *fill, int pixel)
{
    fill->is_filled[pixel] = true;
    fill->queue[fill->count++] = (int16_t)pixel;
}

// Extends fill->box to the pixels of the queue from `first_index`.
static void update_box(flood_fill *fill, int first_index)
{
    patch_box box = fill->box;
    for (int i = first_index; i < fill->count; i++) {
        const int x = (uint16_t)fill->queue[i] % PATCH_SIZE,
                  y = (uint16_t)fill->queue[i] / PATCH_SIZE;
        box = unite_boxes(box, (patch_box){x, y, x + 1, y + 1});
    }
    fill->box = box;
}

// The inner loop has no branches, because they would be unpredictable.
static void fill_to_threshold(flood_fill *fill, int threshold)
{
    static const int offsets[] = {-1, 1, -PATCH_SIZE, PATCH_SIZE};
    const uint8_t *const gray = fill->gray;
    const int initial_count = fill->count;
    int count = initial_count;
    unsigned reached_states = 0;
    for (int i = 0; i < count; i++) {
        const int pixel = fill->queue[i];
        for (int j = 0; j < 4; j++) {
            const int neighbor = pixel + offsets[j];
            const bool is_reached = !fill->is_filled[neighbor] & (gray[neighbor] <= threshold);
            const bool is_added = is_reached & (fill->states[neighbor] <= PIXEL_REJECTED);
            reached_states |= (unsigned)is_reached << fill->states[neighbor];
            fill->is_filled[neighbor] |= is_added;
            fill->queue[count] = (int16_t)neighbor;
            count += is_added;
        }
    }
    fill->count = count;
    fill->has_reached_blob |= reached_states >> PIXEL_IN_BLOB & 1;
    fill->has_reached_border |= reached_states >> PIXEL_ON_BORDER & 1;
    update_box(fill, initial_count);
}

// Raises the threshold for as long as the region has the size of one glyph, and sets blob->box. A
// region that becomes too large by half depth, without first having been a whole glyph, is kept as
// several glyphs that touch. Returns how many pixels of the queue belong to the blob.
static int fill_glyph(flood_fill *fill, glyph_size typical, mark_blob *blob)
{
    int kept_count = 0;
    for (const int *percent = THRESHOLD_PERCENTS;
         percent < THRESHOLD_PERCENTS + sizeof THRESHOLD_PERCENTS / sizeof *THRESHOLD_PERCENTS;
         percent++) {
        const bool has_full_height =
            get_box_height(blob->box) >= scale_by_percent(typical.height, FULL_HEIGHT_PERCENT);
        if (has_full_height && *percent == THIN_STROKE_PERCENT)
            break;
        fill_to_threshold(fill, blob->background - scale_by_percent(blob->depth, 100 - *percent));
        const bool exceeds_glyph = fill->has_reached_blob || !is_single_glyph(fill->box, typical);
        const bool was_glyph = has_full_height && is_single_glyph(blob->box, typical);
        if (fill->has_reached_border ||
            (typical.height &&
             fill->count > scale_by_percent(typical.width * typical.height, MAX_AREA_PERCENT)) ||
            (exceeds_glyph &&
             (*percent > HALF_DEPTH_PERCENT || (*percent == HALF_DEPTH_PERCENT && was_glyph))))
            break;
        blob->box = fill->box;
        kept_count = fill->count;
    }
    return kept_count;
}

// Returns whether `seed` produced a blob.
static bool grow_blob(flood_fill *fill, int seed, glyph_size typical, mark_blob *blob)
{
    fill->count = 0;
    fill->has_reached_border = fill->has_reached_blob = false;
    fill->box = (patch_box){PATCH_SIZE, PATCH_SIZE, 0, 0};
    fill_pixel(fill, seed);
    update_box(fill, 0);
    const int kept_count = fill_glyph(fill, typical, blob);
    for (int i = 0; i < fill->count; i++) {
        fill->is_filled[fill->queue[i]] = false;
        if (i < kept_count || !kept_count)
            fill->states[fill->queue[i]] = kept_count ? PIXEL_IN_BLOB : PIXEL_REJECTED;
    }
    return kept_count > 0;
}

static int compare_ints(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

// Lists the local minima that are at least `min_depth` below the background, darkest first, and
// returns their count. Each is encoded as gray * PIXEL_COUNT + pixel.
static int list_seeds(const uint8_t *gray, const uint8_t *background, int min_depth,
                      int seeds[PIXEL_COUNT / 2])
{
    int count = 0;
    for (int y = 1; y < PATCH_SIZE - 1; y++)
        for (int pixel = y * PATCH_SIZE + 1; pixel < (y + 1) * PATCH_SIZE - 1; pixel++) {
            const uint8_t *center = gray + pixel;
            if (background[pixel] - *center >= min_depth &&
                (*center < center[-1]) & (*center < center[-PATCH_SIZE]) & (*center <= center[1]) &
                    (*center <= center[PATCH_SIZE]))
                seeds[count++] = *center * PIXEL_COUNT + pixel;
        }
    qsort(seeds, (size_t)count, sizeof *seeds, compare_ints);
    return count;
}

// An inverted glyph is surrounded by a contrasting badge, unlike a gap between normal glyphs or a
// halo beside one.
static bool is_inverted_glyph_plausible(const cell_blobs *blobs, const mark_blob *blob)
{
    const glyph_size typical = blobs->typical;
    return is_single_glyph(blob->box, typical) &&
           get_box_height(blob->box) >=
               scale_by_percent(typical.height, MIN_INVERTED_HEIGHT_PERCENT) &&
           compute_surround_percentile(&blobs->patches[POLARITY_INVERTED], blob->box, 25) -
                   (blob->background - blob->depth) >=
               max_int(2 * MIN_DEPTH, scale_by_percent(typical.depth, MIN_DEPTH_PERCENT));
}

void grow_blobs(cell_blobs *blobs, mark_polarity polarity)
{
    cell_patch background_patch;
    estimate_patch_background(&blobs->patches[polarity], &background_patch);
    const uint8_t *background = (const uint8_t *)&background_patch;
    flood_fill fill = {.gray = (const uint8_t *)&blobs->patches[polarity]};
    for (ptrdiff_t i = 0; i < PATCH_SIZE; i++)
        fill.states[i] = fill.states[PIXEL_COUNT - 1 - i] = fill.states[i * PATCH_SIZE] =
            fill.states[(i + 1) * PATCH_SIZE - 1] = PIXEL_ON_BORDER;
    int seeds[PIXEL_COUNT / 2];
    const int seed_count = list_seeds(
        fill.gray, background,
        max_int(MIN_DEPTH, scale_by_percent(blobs->typical.depth, MIN_DEPTH_PERCENT)), seeds);
    for (int i = 0; i < seed_count; i++) {
        const int seed = seeds[i] % PIXEL_COUNT;
        mark_blob blob = {.polarity = polarity,
                          .background = background[seed],
                          .depth = background[seed] - fill.gray[seed]};
        if (fill.states[seed] == PIXEL_FREE && grow_blob(&fill, seed, blobs->typical, &blob) &&
            (polarity == POLARITY_NORMAL || is_inverted_glyph_plausible(blobs, &blob)))
            add_blob(blobs, blob);
    }
}
