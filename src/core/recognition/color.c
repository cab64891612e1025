// Averages the page's colors at selected pixels of a tile.
#include "core/recognition/color.h"

#include "core/geometry/point.h"
#include "core/recognition/glyph_shape.h"

#include <math.h>

constexpr int BACKGROUND_TOLERANCE = 4; // gray levels from the cell's background
constexpr int BACKGROUND_STRIDE = 3;    // pixels

static inline void add_page_color(color_sum *sum, const image_buffer *page, nine_point point)
{
    if (!(point.x >= 0.5F && point.y >= 0.5F && point.x <= (float)page->width - 0.5F &&
          point.y <= (float)page->height - 0.5F))
        return;
    const uint8_t *pixel =
        image_get_row(page, (int)point.y) + (ptrdiff_t)page->channels * (int)point.x;
    for (int i = 0; i < 3; i++)
        sum->rgb[i] += (float)pixel[page->channels == 1 ? 0 : i] * (1.0F / 255);
    sum->count++;
}

void add_tile_pixel_color(color_sum *sum, const cell_images *images, int cell, int x, int y)
{
    add_page_color(sum, images->pyramid->page,
                   tile_to_image_point(&images->mesh, cell, (float)x + 0.5F, (float)y + 0.5F));
}

float get_channel_mean(const color_sum *sum, int channel)
{
    return sum->rgb[channel] / fmaxf(sum->count, 1);
}

opponent_color get_mean_color(const color_sum *sum)
{
    const float red = get_channel_mean(sum, 0);
    const float green = get_channel_mean(sum, 1);
    const float blue = get_channel_mean(sum, 2);
    return (opponent_color){(red + green + blue) / 3, red - green, (red + green) / 2 - blue};
}

color_sum sum_colors_near_gray(const cell_images *images, int cell, float gray, float tolerance,
                               int stride)
{
    color_sum sum = {};
    for (int y = GLYPH_AREA_TOP; y < GLYPH_AREA_BOTTOM; y += stride) {
        const nine_point left = tile_to_image_point(&images->mesh, cell, 0.5F, (float)y + 0.5F);
        const nine_point right =
            tile_to_image_point(&images->mesh, cell, TILE_SIZE + 0.5F, (float)y + 0.5F);
        const nine_point step = point_scale(point_sub(right, left), 1.0F / TILE_SIZE);
        for (int x = GLYPH_AREA_LEFT; x < GLYPH_AREA_RIGHT; x += stride)
            if (fabsf((float)images->cells[cell].gray.pixels[y][x] - gray) <= tolerance)
                add_page_color(&sum, images->pyramid->page, point_add_scaled(left, step, (float)x));
    }
    return sum;
}

color_sum sum_background_colors(const cell_images *images, int cell)
{
    return sum_colors_near_gray(images, cell, images->cells[cell].background, BACKGROUND_TOLERANCE,
                                BACKGROUND_STRIDE);
}
