// A patch: an image of one cell at a higher resolution than a tile, for finding small marks.
#ifndef NINE_RECOGNITION_PATCH_H
#define NINE_RECOGNITION_PATCH_H

#include "core/base/clamp.h"
#include "core/recognition/cell_images.h"

// In pixels.
constexpr int PATCH_CELL_SIZE = 72;
constexpr int PATCH_MARGIN = 4;
constexpr int PATCH_SIZE = PATCH_CELL_SIZE + 2 * PATCH_MARGIN;

typedef struct {
    uint8_t pixels[PATCH_SIZE][PATCH_SIZE]; // [y][x]
} cell_patch;

// An app may highlight a note with a badge, which is a filled shape behind it. The note is then
// light although the givens are dark, or the reverse. A cell therefore has a patch for each
// polarity, in which the marks of that polarity are dark.
typedef enum : uint8_t { POLARITY_NORMAL, POLARITY_INVERTED, POLARITY_COUNT } mark_polarity;

// In pixels of a patch.
typedef struct {
    int left, top, right, bottom; // `right` and `bottom` are exclusive
} patch_box;

typedef struct {
    const image_pyramid *pyramid; // borrowed
    grid_mesh mesh;
    bool has_light_foreground;
} patch_source;

// Returns the source for the grid of `images`, with its mesh straightened if its lines are
// straight.
patch_source make_patch_source(const cell_images *images);

// Samples the patch of `cell` in both polarities, and erases the grid lines from each.
void extract_patches(const patch_source *source, int cell, cell_patch patches[POLARITY_COUNT]);

// Sets `background` to `patch` without its strokes. Highlights and shadows remain.
void estimate_patch_background(const cell_patch *patch, cell_patch *background);

// Returns a percentile (0 to 99) of the gray levels on a rectangle two pixels outside `box`. That
// is the local background, which may be a highlight.
int compute_surround_percentile(const cell_patch *patch, patch_box box, int percent);

// Returns the lowest gray level in `box`.
int find_min_gray(const cell_patch *patch, patch_box box);

// Makes a normalized tile in which the contents of `box` have the size and contrast of a given, on
// a blank background. magnify_small_mark() in models/training/paper.py simulates this.
void magnify_box_to_tile(const cell_patch *patch, patch_box box, cell_tile *normalized);

static inline int get_box_width(patch_box box)
{
    return box.right - box.left;
}

static inline int get_box_height(patch_box box)
{
    return box.bottom - box.top;
}

// Returns the bounding box of the two boxes.
static inline patch_box unite_boxes(patch_box first, patch_box second)
{
    return (patch_box){min_int(first.left, second.left), min_int(first.top, second.top),
                       max_int(first.right, second.right), max_int(first.bottom, second.bottom)};
}

// `inner` may touch the left and right sides of `outer`, but not its top or bottom.
static inline bool box_encloses(patch_box outer, patch_box inner)
{
    return outer.left <= inner.left && outer.right >= inner.right && outer.top < inner.top &&
           outer.bottom > inner.bottom;
}

// Returns the center in cells, from the cell's top left corner.
static inline nine_point get_box_center(patch_box box)
{
    return (nine_point){((float)(box.left + box.right) / 2 - PATCH_MARGIN) / PATCH_CELL_SIZE,
                        ((float)(box.top + box.bottom) / 2 - PATCH_MARGIN) / PATCH_CELL_SIZE};
}

#endif
