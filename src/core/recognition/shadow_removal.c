// Estimates a tile's background by morphological closing, and divides it out.
#include "core/recognition/shadow_removal.h"

#include "core/base/simd.h"

#include <string.h>

constexpr int CLOSING_RADIUS = 7; // pixels; a dark area wider than twice this is not a stroke

// A tile with a border of CLOSING_RADIUS on each side.
constexpr int PADDED_SIDE = TILE_SIZE + 2 * CLOSING_RADIUS;
constexpr int PADDED_PIXEL_COUNT = PADDED_SIDE * PADDED_SIDE;

static inline void compute_pairwise_max(const uint8_t *restrict source, int offset,
                                        uint8_t *restrict target)
{
    for (int i = 0; i < PADDED_PIXEL_COUNT; i++)
        target[i] = source[i] > source[i + offset] ? source[i] : source[i + offset];
}

// Applies a maximum filter, first horizontally and then vertically, and inverts the result. The
// four steps of each direction widen the window to 2, 4, 8 and 15 pixels.
VECTORIZED static void dilate_and_invert(const cell_tile *source, cell_tile *target)
{
    uint8_t padded[PADDED_PIXEL_COUNT + CLOSING_RADIUS * PADDED_SIDE] = {};
    uint8_t scratch[PADDED_PIXEL_COUNT + CLOSING_RADIUS * PADDED_SIDE] = {};
    for (int y = 0; y < TILE_SIZE; y++)
        memcpy(&padded[(y + CLOSING_RADIUS) * PADDED_SIDE + CLOSING_RADIUS], source->pixels[y],
               TILE_SIZE);
    for (int stride = 1; stride <= PADDED_SIDE; stride *= PADDED_SIDE) {
        compute_pairwise_max(padded, stride, scratch);
        compute_pairwise_max(scratch, 2 * stride, padded);
        compute_pairwise_max(padded, 4 * stride, scratch);
        compute_pairwise_max(scratch, CLOSING_RADIUS * stride, padded);
    }
    for (int y = 0; y < TILE_SIZE; y++)
        for (int x = 0; x < TILE_SIZE; x++)
            target->pixels[y][x] = 255 - padded[y * PADDED_SIDE + x];
}

// A closing fills the strokes, but does not move the edge of a shadow.
static void estimate_background(const cell_tile *tile, cell_tile *background)
{
    cell_tile inverted;
    dilate_and_invert(tile, &inverted);
    dilate_and_invert(&inverted, background);
}

VECTORIZED void remove_shadow(cell_tile *tile, float background_level)
{
    cell_tile background;
    estimate_background(tile, &background);
    for (int y = 0; y < TILE_SIZE; y++)
        for (int x = 0; x < TILE_SIZE; x++)
            tile->pixels[y][x] = (uint8_t)(int)(background_level * (float)(tile->pixels[y][x] + 1) /
                                                (float)(background.pixels[y][x] + 1));
}
