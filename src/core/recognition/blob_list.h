// Blobs, which are the bounding boxes of small marks in a patch, and tests of their size.
#ifndef NINE_RECOGNITION_BLOB_LIST_H
#define NINE_RECOGNITION_BLOB_LIST_H

#include "core/recognition/patch.h"

constexpr int MAX_BLOBS = 48;

// Limits for any glyph, in pixels of a patch.
constexpr int MIN_GLYPH_HEIGHT = PATCH_CELL_SIZE / 11;
constexpr int MAX_GLYPH_HEIGHT = PATCH_CELL_SIZE * 5 / 8;

// Limits for one glyph, relative to the typical glyph of the grid.
constexpr int MIN_HEIGHT_PERCENT = 70;
constexpr int MAX_HEIGHT_PERCENT = 150;
constexpr int MAX_WIDTH_PERCENT = 135;

typedef struct {
    patch_box box;
    mark_polarity polarity;
    int background; // the gray level around it
    int depth;      // `background` minus the gray level of its darkest pixel
} mark_blob;

// The typical small glyph of a grid. It is all 0 if it is not known.
typedef struct {
    int width, height; // in pixels of a patch
    int depth;         // as in mark_blob
} glyph_size;

// The blobs of one cell.
typedef struct {
    glyph_size typical;
    cell_patch patches[POLARITY_COUNT];
    int count;
    mark_blob items[MAX_BLOBS]; // one with POLARITY_INVERTED may be only a hole in another
    bool is_cluttered;          // there is other foreground, which may hide a glyph
} cell_blobs;

static inline int scale_by_percent(int value, int percent)
{
    return value * percent / 100;
}

// Returns whether `box` is tall enough to be a whole glyph.
static inline bool has_glyph_height(patch_box box, glyph_size typical)
{
    return get_box_height(box) >=
           max_int(MIN_GLYPH_HEIGHT, scale_by_percent(typical.height, MIN_HEIGHT_PERCENT));
}

static inline bool is_too_tall(patch_box box, glyph_size typical)
{
    return get_box_height(box) > (typical.height
                                      ? scale_by_percent(typical.height, MAX_HEIGHT_PERCENT)
                                      : MAX_GLYPH_HEIGHT);
}

// The limit increases in proportion for a box that is taller than the typical glyph.
static inline bool is_too_wide(patch_box box, glyph_size typical)
{
    return get_box_width(box) * typical.height >
           scale_by_percent(typical.width * max_int(get_box_height(box), typical.height),
                            MAX_WIDTH_PERCENT);
}

static inline bool is_single_glyph(patch_box box, glyph_size typical)
{
    return !is_too_tall(box, typical) && !is_too_wide(box, typical);
}

// Does nothing if `blobs` is full.
static inline void add_blob(cell_blobs *blobs, mark_blob blob)
{
    if (blobs->count < MAX_BLOBS)
        blobs->items[blobs->count++] = blob;
}

// Moves the last blob to `index`.
static inline void remove_blob(cell_blobs *blobs, int index)
{
    blobs->items[index] = blobs->items[--blobs->count];
}

#endif
