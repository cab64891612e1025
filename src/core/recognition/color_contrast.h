// Builds the tile of a cell from color distance, if its strokes have little contrast in gray, as
// for red on green or yellow on white.
#ifndef NINE_RECOGNITION_COLOR_CONTRAST_H
#define NINE_RECOGNITION_COLOR_CONTRAST_H

#include "core/recognition/cell_image_types.h"

// Sets `projection` in each cell of `images` that needs one. Their tiles must then be sampled again
// with project_colors(). The cells' backgrounds must have been measured.
void find_color_projections(cell_images *images);

// Sets values[i], for i < TILE_SIZE, to the gray level that `projection` gives to the color of
// `page` at start + i * step.
void project_colors(const color_projection *projection, const image_buffer *page, nine_point start,
                    nine_point step, float values[]);

#endif
