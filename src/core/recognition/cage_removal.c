// Estimates the extent of the cage outlines and sums over the whole grid, and erases it in each
// tile.
#include "core/recognition/cage_removal.h"

#include "core/base/order_statistics.h"

#include <math.h>

// In pixels from the edge of a tile.
constexpr int GRID_LINE_INSET = 7; // the first pixel inside the grid line
constexpr int MAX_OUTLINE_INSET = 12;
constexpr int MAX_SUM_BOTTOM = 20;
static const tile_box SUM_PROBE_BOX = {8, 8, 16, 16}; // in which a sum's contrast is measured

constexpr int MIN_TALL_GLYPH_HEIGHT = 17; // pixels

constexpr float MIN_CONTRAST_RATIO = 0.2F; // of foreground, to images->contrast

float measure_sum_contrast(const cell_images *images, cell_set sum_cells)
{
    float contrasts[MAX_CELLS];
    int count = 0;
    FOR_CELLS (cell, sum_cells)
        contrasts[count++] = measure_box_contrast(&images->cells[cell], SUM_PROBE_BOX);
    return fmaxf(compute_quantile(contrasts, count, 0.6F), MIN_GIVEN_CONTRAST);
}

// Returns the maximum contrast in row `y` of the tile, for `left` <= x < `right`.
static float measure_row_contrast(const cell_image *cell, int y, int left, int right)
{
    return measure_box_contrast(cell, (tile_box){left, y, right, y + 1});
}

// Returns the distance from the edge of a tile to the first pixel inside the cage outline. It is
// measured along the bottom border of the grid, where every cell has an outline and no sum.
static int measure_outline_inset(const cell_images *images)
{
    const int size = images->mesh.size;
    int inset = MAX_OUTLINE_INSET;
    for (; inset > GRID_LINE_INSET; inset--) {
        float contrasts[MAX_SIZE];
        for (int i = 0; i < size; i++)
            contrasts[i] =
                measure_row_contrast(&images->cells[size * (size - 1) + i], TILE_SIZE - inset,
                                     MAX_OUTLINE_INSET, TILE_SIZE - MAX_OUTLINE_INSET);
        if (compute_quantile(contrasts, size, 0.4F) > MIN_CONTRAST_RATIO / 2 * images->contrast)
            break;
    }
    return inset + 2;
}

// Returns the first row of a tile below the sums.
static int measure_sum_bottom(const cell_images *images, const uint8_t sums[], int inset)
{
    int sum_bottom = inset;
    for (; sum_bottom < MAX_SUM_BOTTOM; sum_bottom++) {
        float contrasts[MAX_CELLS];
        int count = 0;
        for (int i = 0; i < mesh_get_cell_count(&images->mesh); i++)
            if (sums[i])
                contrasts[count++] =
                    measure_row_contrast(&images->cells[i], sum_bottom, inset, TILE_CENTER - 4);
        if (compute_quantile(contrasts, count, 0.4F) < MIN_CONTRAST_RATIO * images->contrast)
            break;
    }
    return sum_bottom + 1;
}

static void erase_outline_and_sum(cell_image *cell, int inset)
{
    for (int y = GRID_LINE_INSET; y < TILE_SIZE - GRID_LINE_INSET; y++)
        for (int x = GRID_LINE_INSET; x < TILE_SIZE - GRID_LINE_INSET; x++)
            if (x < inset || y < inset || x >= TILE_SIZE - inset || y >= TILE_SIZE - inset ||
                (x < cell->sum_right && y < cell->sum_bottom))
                cell->gray.pixels[y][x] = (uint8_t)cell->background;
}

static bool has_tall_glyph(const cell_image *cell, int inset)
{
    int max_height = 0;
    for (int y = inset, height = 0; y < TILE_SIZE - inset; y++) {
        height = measure_row_contrast(cell, y, inset, TILE_SIZE - inset) > cell->dark_contrast / 3
                     ? height + 1
                     : 0;
        max_height = height > max_height ? height : max_height;
    }
    return max_height >= MIN_TALL_GLYPH_HEIGHT;
}

void erase_cage_marks(cell_images *images, const uint8_t sums[])
{
    cell_set sum_cells = {};
    for (int i = 0; i < mesh_get_cell_count(&images->mesh); i++)
        if (sums[i])
            add_cell(&sum_cells, i);
    images->contrast = fmaxf(images->contrast, measure_sum_contrast(images, sum_cells));
    const int inset = measure_outline_inset(images);
    const int sum_bottom = measure_sum_bottom(images, sums, inset);
    for (int i = 0; i < mesh_get_cell_count(&images->mesh); i++) {
        cell_image *cell = &images->cells[i];
        cell->sum_bottom = (uint8_t)(sums[i] ? sum_bottom : 0);
        // A two-digit sum is about 1.5 times as wide as it is high.
        cell->sum_right =
            (uint8_t)(sums[i] > 9 ? sum_bottom + (sum_bottom - GRID_LINE_INSET + 2) * 2 / 3
                                  : cell->sum_bottom);
        cell_image erased = *cell;
        erase_outline_and_sum(&erased, inset);
        measure_cell_contrast(&erased);
        if (erased.dark_contrast < MIN_CONTRAST_RATIO * images->contrast ||
            !has_tall_glyph(&erased, inset))
            *cell = erased;
    }
}
