// Magnifies each blob to a tile and classifies it.
#include "core/recognition/small_marks.h"

#include "core/recognition/blobs.h"
#include "core/recognition/glyph_classifier.h"

#include <math.h>
#include <stdlib.h>

// An inverted blob below this fraction of the typical height may be the hole of another glyph.
constexpr float MIN_HEIGHT_RATIO = 0.8F;

struct mark_recognizer {
    glyph_classifier glyphs;
    const cell_images *images;
    patch_source source;
    glyph_size typical;
    cell_blobs blobs; // of the current cell
};

mark_recognizer *mark_recognizer_new(const cell_classifier *classifier, const cell_images *images,
                                     cell_set sample_cells)
{
    mark_recognizer *recognizer = malloc(sizeof *recognizer);
    if (!recognizer)
        return nullptr;
    recognizer->glyphs.classifier = classifier;
    recognizer->images = images;
    recognizer->source = make_patch_source(images);
    recognizer->typical = measure_typical_glyph(&recognizer->source, sample_cells);
    recognizer->glyphs.cache_count = 0;
    return recognizer;
}

[[nodiscard]] static nine_error classify_blob(mark_recognizer *recognizer, const mark_blob *blob,
                                              small_mark *mark, error_info *error)
{
    mark->center = get_box_center(blob->box);
    mark->width = (float)get_box_width(blob->box) / PATCH_CELL_SIZE;
    mark->height = (float)get_box_height(blob->box) / PATCH_CELL_SIZE;
    mark->relative_contrast = (float)blob->depth / (float)recognizer->typical.depth;
    cell_tile tile;
    magnify_box_to_tile(&recognizer->blobs.patches[blob->polarity], blob->box, &tile);
    return classify_glyph(&recognizer->glyphs, &tile, &mark->probabilities, error);
}

static bool is_short(const mark_recognizer *recognizer, const mark_blob *blob)
{
    return (float)get_box_height(blob->box) < MIN_HEIGHT_RATIO * (float)recognizer->typical.height;
}

// A blob that encloses another is either a glyph with a hole, or a badge with a glyph. Classifies
// both, and keeps the inner one if it is confident, or at least as confident as the outer.
[[nodiscard]] static nine_error classify_nested_blobs(mark_recognizer *recognizer,
                                                      const mark_blob *outer, small_mark *mark,
                                                      error_info *error)
{
    const cell_blobs *blobs = &recognizer->blobs;
    nine_error error_code = classify_blob(recognizer, outer, mark, error);
    for (const mark_blob *blob = blobs->items; blob < blobs->items + blobs->count && !error_code;
         blob++) {
        if (!box_encloses(outer->box, blob->box) ||
            (get_glyph_confidence(&mark->probabilities) >= HIGH_CONFIDENCE &&
             is_short(recognizer, blob)))
            continue;
        small_mark inner;
        error_code = classify_blob(recognizer, blob, &inner, error);
        if (get_glyph_confidence(&inner.probabilities) >=
            fminf(HIGH_CONFIDENCE, get_glyph_confidence(&mark->probabilities)))
            *mark = inner;
    }
    return error_code;
}

// Returns false if `blob` is enclosed by another, or may be a hole.
static bool is_outer_blob(const mark_recognizer *recognizer, const mark_blob *blob)
{
    const cell_blobs *blobs = &recognizer->blobs;
    for (const mark_blob *other = blobs->items; other < blobs->items + blobs->count; other++)
        if (box_encloses(other->box, blob->box))
            return false;
    return blob->polarity == POLARITY_NORMAL || !is_short(recognizer, blob);
}

static bool is_in_cage_sum(const cell_image *cell, const mark_blob *blob)
{
    const float margin = (TILE_SIZE - TILE_CELL_SIZE) / 2.0F;
    const nine_point center = get_box_center(blob->box);
    return margin + center.x * TILE_CELL_SIZE < (float)cell->sum_right &&
           margin + center.y * TILE_CELL_SIZE < (float)cell->sum_bottom - 1;
}

// Returns whether, on each axis, the center of one mark is within the extent of the other.
static bool are_overlapping(const small_mark *first, const small_mark *second)
{
    return 2 * fabsf(first->center.x - second->center.x) < fmaxf(first->width, second->width) &&
           2 * fabsf(first->center.y - second->center.y) < fmaxf(first->height, second->height);
}

static float compute_mark_score(const small_mark *mark)
{
    return get_glyph_confidence(&mark->probabilities) * fminf(mark->relative_contrast, 1) *
           sqrtf(mark->width);
}

// Non-maximum suppression. Of two overlapping marks, the fainter or narrower one is a halo or part
// of a circle.
static void suppress_overlaps(cell_marks *marks)
{
    for (int i = marks->count - 1; i >= 0; i--) {
        small_mark *mark = &marks->marks[i];
        for (const small_mark *other = marks->marks; other < marks->marks + marks->count; other++)
            if (mark != other && are_overlapping(mark, other) &&
                compute_mark_score(mark) <= compute_mark_score(other)) {
                *mark = marks->marks[--marks->count];
                break;
            }
    }
}

nine_error recognize_small_marks(mark_recognizer *recognizer, int cell, bool skips_clutter,
                                 cell_marks *marks, error_info *error)
{
    marks->count = 0;
    marks->is_cluttered = true;
    if (!recognizer->typical.height)
        return NINE_OK;
    cell_blobs *blobs = &recognizer->blobs;
    find_blobs(&recognizer->source, cell, recognizer->typical, blobs);
    if (blobs->count > MAX_SMALL_MARKS || (skips_clutter && blobs->is_cluttered))
        return NINE_OK;
    marks->is_cluttered = blobs->is_cluttered;
    nine_error error_code = NINE_OK;
    for (const mark_blob *blob = blobs->items; blob < blobs->items + blobs->count && !error_code;
         blob++)
        if (is_outer_blob(recognizer, blob) &&
            !is_in_cage_sum(&recognizer->images->cells[cell], blob))
            error_code =
                classify_nested_blobs(recognizer, blob, &marks->marks[marks->count++], error);
    suppress_overlaps(marks);
    return error_code;
}
