// The rectified images of a grid's cells, and the measurements that are stored with them.
//
// A tile is the square grayscale image of one cell. A contrast is a difference of gray level as a
// fraction of the cell's background level; see get_foreground_contrast().
#ifndef NINE_RECOGNITION_CELL_IMAGE_TYPES_H
#define NINE_RECOGNITION_CELL_IMAGE_TYPES_H

#include "core/geometry/mesh.h"
#include "core/geometry/pyramid.h"

constexpr int TILE_CELL_SIZE = 40; // pixels that the cell spans, at the center of its tile
constexpr int TILE_SIZE = 48;      // pixels, which includes a margin of the adjacent cells
constexpr int TILE_CENTER = TILE_SIZE / 2;

// The tone curve of a normalized tile. If c is a pixel's contrast divided by that of a typical
// given, its gray level is TILE_BACKGROUND - TONE_CURVE_RANGE * c / (|c| + TONE_CURVE_KNEE). The
// curve amplifies faint pencil without saturating print.
constexpr int TILE_BACKGROUND = 128;
constexpr float TONE_CURVE_RANGE = 160;
constexpr float TONE_CURVE_KNEE = 0.6F;

// A lower background gray level is replaced by this as a divisor, which would amplify noise.
constexpr float MIN_CONTRAST_DIVISOR = 32;

typedef struct {
    uint8_t pixels[TILE_SIZE][TILE_SIZE]; // [y][x]
} cell_tile;

// In pixels of a tile.
typedef struct {
    int left, top, right, bottom; // `right` and `bottom` are exclusive
} tile_box;

// The lower bound on the contrast of a typical given or sum, which is used as a divisor.
constexpr float MIN_GIVEN_CONTRAST = 0.02F;

// Maps a color to the gray level `background` - |`axis` . color - `origin`|.
typedef struct {
    float axis[3]; // the weights of red, green and blue
    float origin;
    float background; // 0 if the cell's tile is sampled in gray instead
} color_projection;

typedef struct {
    cell_tile gray;          // not normalized, but inverted if the grid has a light foreground
    float background;        // the median gray level inside the lines
    float dark_contrast;     // of the darkest pixels in the center
    float light_contrast;    // of the lightest pixels in the center; positive if they are lighter
    float center_contrast;   // of the strongest mark, dark or light, in the center
    float interior_contrast; // the same for the whole area inside the lines
    float visibility;        // of its lines: 1 if they are as strong as elsewhere, 0 if absent
    // The range of the background before shadow removal, relative to cell_images.contrast.
    float background_variation;
    float zoom; // the magnification that normalize_tile() applies; at least 1
    color_projection projection;
    // The exclusive bounds, in tile pixels, of the cage sum in its top left corner; 0 if none.
    uint8_t sum_right, sum_bottom;
} cell_image;

// About 600 kB, so it must not be on the stack. It owns no other memory.
typedef struct {
    const image_pyramid *pyramid; // borrowed
    grid_mesh mesh;
    bool has_light_foreground;
    float contrast;              // the dark_contrast of a typical given
    cell_image cells[MAX_CELLS]; // row-major
} cell_images;

// Returns how much darker `gray` is than the background of `cell`, as a fraction of the background.
// The result is negative for a lighter `gray`.
static inline float get_foreground_contrast(const cell_image *cell, float gray)
{
    return (cell->background - gray) /
           (cell->background > MIN_CONTRAST_DIVISOR ? cell->background : MIN_CONTRAST_DIVISOR);
}

#endif
