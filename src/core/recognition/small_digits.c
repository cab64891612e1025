// Measures the glyphs at the centers of the cells, and selects the cells to magnify.
#include "core/recognition/small_digits.h"

#include "core/base/order_statistics.h"
#include "core/recognition/cascade.h"
#include "core/recognition/glyph_shape.h"

#include <stdlib.h>

// A glyph with less than this fraction of the givens' height or contrast may be a note.
constexpr float MIN_DIGIT_RATIO = 0.85F;

// This many tall, dark glyphs are the givens of a sparse puzzle, so the small ones are notes.
constexpr int MIN_NORMAL_GIVENS = 3;

// In pixels of a tile.
constexpr int STRIP_HALF_WIDTH = 7;  // the strip excludes the left and right columns of notes
constexpr int MAX_CENTER_OFFSET = 2; // a central glyph extends to within this of the center row
constexpr int GLYPH_RADIUS = 8;
constexpr int SEARCH_RADIUS = 13;
constexpr int MAX_SURROUNDING_PIXELS = 3; // of foreground between those two radii

// Tests row `y` of a vertical strip through the center of the tile.
static bool has_foreground_in_row(const cell_image *cell, int y)
{
    const tile_box row = {TILE_CENTER - STRIP_HALF_WIDTH, y, TILE_CENTER + STRIP_HALF_WIDTH, y + 1};
    return measure_box_contrast(cell, row) > cell->dark_contrast / 2;
}

// Returns the height, in cells, of the glyph at the center of `cell`.
static float measure_central_height(const cell_image *cell)
{
    int height = 0;
    for (int y = TILE_CENTER - SEARCH_RADIUS, run_height = 0; y < TILE_CENTER + SEARCH_RADIUS;
         y++) {
        run_height = has_foreground_in_row(cell, y) ? run_height + 1 : 0;
        if (y >= TILE_CENTER - MAX_CENTER_OFFSET &&
            y - run_height < TILE_CENTER + MAX_CENTER_OFFSET && run_height > height)
            height = run_height;
    }
    return (float)height / TILE_CELL_SIZE;
}

// A note 5 is also at the center of its cell, but usually has other notes around it.
static bool is_glyph_isolated(const cell_image *cell)
{
    int surrounding_count = 0;
    for (int y = -SEARCH_RADIUS; y < SEARCH_RADIUS; y++)
        for (int x = -SEARCH_RADIUS; x < SEARCH_RADIUS; x++)
            surrounding_count +=
                (abs(x) > GLYPH_RADIUS || abs(y) > GLYPH_RADIUS) &&
                get_foreground_contrast(cell, cell->gray.pixels[TILE_CENTER + y][TILE_CENTER + x]) >
                    cell->dark_contrast / 2;
    return surrounding_count <= MAX_SURROUNDING_PIXELS;
}

void magnify_small_digits(cell_images *images)
{
    const int cell_count = mesh_get_cell_count(&images->mesh);
    const int negligible_count = cell_count / 8;
    // More magnification would make a note resemble a digit.
    const float magnified_height = (MIN_DIGIT_HEIGHT + TYPICAL_DIGIT_HEIGHT) / 2;
    float heights[MAX_CELLS], glyph_heights[MAX_CELLS];
    int glyph_count = 0;
    for (int cell = 0, normal_count = 0, given_count = 0; cell < cell_count; cell++) {
        heights[cell] =
            is_cell_faint(images, cell) ? 0 : measure_central_height(&images->cells[cell]);
        if (heights[cell] > 0)
            glyph_heights[glyph_count++] = heights[cell];
        normal_count += heights[cell] >= MIN_DIGIT_HEIGHT;
        given_count += heights[cell] >= magnified_height &&
                       images->cells[cell].dark_contrast > MIN_DIGIT_RATIO * images->contrast;
        if (normal_count > negligible_count || given_count >= MIN_NORMAL_GIVENS)
            return;
    }
    const float typical_height =
        glyph_count > negligible_count ? compute_quantile(glyph_heights, glyph_count, 0.7F) : 0;
    const bool is_legible = 2 * typical_height >= MIN_DIGIT_HEIGHT;
    for (int cell = 0; is_legible && typical_height < MIN_DIGIT_HEIGHT && cell < cell_count;
         cell++) {
        cell_image *image = &images->cells[cell];
        // A glyph with the contrast of a given may be a little shorter, and need not be isolated.
        const bool is_digit =
            image->dark_contrast > MIN_DIGIT_RATIO * images->contrast
                ? heights[cell] > MIN_DIGIT_RATIO * MIN_DIGIT_RATIO * typical_height
                : heights[cell] > MIN_DIGIT_RATIO * typical_height && is_glyph_isolated(image);
        if (is_digit && heights[cell] < magnified_height)
            image->zoom = magnified_height / typical_height;
    }
}
