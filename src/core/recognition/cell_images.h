// Extracts a tile for each cell of a grid, and normalizes tiles for the classifiers. Tiles are not
// binarized, and the grid lines are not removed. Training calls the same functions.
#ifndef NINE_RECOGNITION_CELL_IMAGES_H
#define NINE_RECOGNITION_CELL_IMAGES_H

#include "core/recognition/cell_image_types.h"

// The part of the page that a tile shows, relative to the default.
typedef struct {
    nine_point shift; // from the cell's center to the tile's, in cells
    float zoom;       // greater than 1 to magnify
} tile_framing;

// Fills `images` from the cells of `mesh`: samples the tiles, makes the foreground dark, removes
// shadows and circles, and takes the measurements. `pyramid` must outlive `images`.
void extract_cell_images(cell_images *images, const image_pyramid *pyramid, const grid_mesh *mesh);

// Sets the `background` and the four contrast fields of `cell` from its tile.
void measure_cell_contrast(cell_image *cell);

// Returns the contrast of the darkest pixel in `box` of the tile of `cell`.
float measure_box_contrast(const cell_image *cell, tile_box box);

// Removes a shadow from a measured `cell` whose background is uneven, relative to the `contrast` of
// a typical given, and measures it again.
void flatten_background(cell_image *cell, float contrast);

// Returns the gray level, in a normalized tile, of a pixel with `contrast` relative to a given.
uint8_t compute_tone(float contrast);

// Sets `normalized` to the tone curve of `tile`, which has the background of `cell`. `contrast` is
// that of a typical glyph.
void apply_tone_curve(const cell_image *cell, float contrast, const cell_tile *tile,
                      cell_tile *normalized);

// Returns the dark_contrast that a given would have in `cell`. It is less than images->contrast
// where the cell's visibility is low.
float get_expected_contrast(const cell_images *images, int cell);

// Sets `normalized` to the classifiers' input for `cell`, by applying the tone curve and the zoom.
void normalize_tile(const cell_images *images, int cell, cell_tile *normalized);

// Like normalize_tile(), but samples the page again with `framing`, so erased circles and cage
// marks reappear. `contrast` is that of a typical glyph, for the tone curve.
void normalize_reframed_tile(const cell_images *images, int cell, tile_framing framing,
                             float contrast, cell_tile *normalized);

// Converts (`x`, `y`), in pixels of the tile of `cell`, to pixels of the page.
nine_point tile_to_image_point(const grid_mesh *mesh, int cell, float x, float y);

#endif
