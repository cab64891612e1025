// Measures the colors of a cell. Tiles are grayscale, so the colors are sampled from the page.
#ifndef NINE_RECOGNITION_COLOR_H
#define NINE_RECOGNITION_COLOR_H

#include "core/recognition/cell_images.h"

typedef struct {
    float lightness;   // the mean of R, G and B, from 0 to 1
    float red_green;   // R - G
    float yellow_blue; // (R + G) / 2 - B
} opponent_color;

// An accumulator for the mean color of pixels. It starts zeroed.
typedef struct {
    float rgb[3]; // each pixel adds from 0 to 1
    float count;
} color_sum;

// Adds the page's color at pixel (`x`, `y`) of the tile of `cell`, if that is inside the page.
void add_tile_pixel_color(color_sum *sum, const cell_images *images, int cell, int x, int y);

// Returns the mean of `channel` (0 for red, 1 for green, 2 for blue), or 0 if `sum` has no pixels.
float get_channel_mean(const color_sum *sum, int channel);

// Returns black if `sum` has no pixels.
opponent_color get_mean_color(const color_sum *sum);

// Sums the colors of the pixels in the glyph area of `cell` whose gray level in the tile is within
// `tolerance` of `gray`. Only every `stride`-th row and column is sampled.
color_sum sum_colors_near_gray(const cell_images *images, int cell, float gray, float tolerance,
                               int stride);

// Sums the colors of a sample of the background pixels of `cell`.
color_sum sum_background_colors(const cell_images *images, int cell);

static inline opponent_color subtract_colors(opponent_color first, opponent_color second)
{
    return (opponent_color){first.lightness - second.lightness, first.red_green - second.red_green,
                            first.yellow_blue - second.yellow_blue};
}

#endif
