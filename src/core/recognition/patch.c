// Samples and filters patches, and magnifies parts of them for the classifiers.
#include "core/recognition/patch.h"

#include "core/base/clamp.h"
#include "core/base/order_statistics.h"
#include "core/base/simd.h"
#include "core/geometry/gray_histogram.h"
#include "core/geometry/point.h"

#include <string.h>

// In pixels.
constexpr int BORDER_WIDTH = PATCH_MARGIN + PATCH_CELL_SIZE / 7; // which may contain grid lines
constexpr int LINE_RADIUS = PATCH_CELL_SIZE / 4; // half the minimum length of a grid line
// Twice this is wider than a stroke, and narrower than the badge behind a highlighted note.
constexpr int CLOSING_RADIUS = PATCH_CELL_SIZE / 12;

constexpr int SWEEP_COUNT = 6; // alternately over the columns and the rows

constexpr float MAGNIFIED_HEIGHT = 0.6F; // cells
constexpr float NOISE_FRACTION = 0.1F;   // of a mark's depth, which is treated as background

// Returns the median of `mesh` - `fitted` over one row or column of intersections.
static nine_point compute_median_residual(const grid_mesh *mesh, const grid_mesh *fitted,
                                          bool is_row, int line)
{
    float x[MAX_SIZE + 1], y[MAX_SIZE + 1];
    for (int i = 0; i <= mesh->size; i++) {
        const int row = is_row ? line : i, column = is_row ? i : line;
        x[i] = mesh->points[row][column].x - fitted->points[row][column].x;
        y[i] = mesh->points[row][column].y - fitted->points[row][column].y;
    }
    return (nine_point){compute_quantile(x, mesh->size + 1, 0.5F),
                        compute_quantile(y, mesh->size + 1, 0.5F)};
}

// Rows of small marks displace the intersections. If the grid lines are straight and parallel, as
// in a screenshot, Tukey's median polish recovers them. Otherwise this returns `mesh` unchanged.
static grid_mesh apply_median_polish(const grid_mesh *mesh)
{
    const int line_count = mesh->size + 1;
    grid_mesh fitted = {.size = mesh->size};
    for (int step = 0; step < SWEEP_COUNT * line_count; step++) {
        const int line = step % line_count;
        const bool is_row = step / line_count % 2;
        const nine_point residual = compute_median_residual(mesh, &fitted, is_row, line);
        for (int i = 0; i < line_count; i++) {
            nine_point *point = is_row ? &fitted.points[line][i] : &fitted.points[i][line];
            *point = point_add(*point, residual);
        }
    }
    // The paper is flat if a third of the intersections fit to within one pixel of a patch.
    const float max_residual = mesh_get_cell_size(mesh) / PATCH_CELL_SIZE;
    int inlier_count = 0;
    for (int row = 0; row < line_count; row++)
        for (int column = 0; column < line_count; column++)
            inlier_count += point_distance(fitted.points[row][column], mesh->points[row][column]) <
                            max_residual;
    return 3 * inlier_count > line_count * line_count ? fitted : *mesh;
}

patch_source make_patch_source(const cell_images *images)
{
    return (patch_source){images->pyramid, apply_median_polish(&images->mesh),
                          images->has_light_foreground};
}

// Applies a vertical maximum filter. `xor_mask` is 0, or UINT8_MAX to invert the result.
VECTORIZED static void dilate_vertically(const cell_patch *restrict source, int radius,
                                         uint8_t xor_mask, cell_patch *restrict target)
{
    for (int y = 0; y < PATCH_SIZE; y++) {
        uint8_t maxima[PATCH_SIZE] = {};
        for (int source_y = max_int(y - radius, 0); source_y < min_int(y + radius + 1, PATCH_SIZE);
             source_y++)
            for (int x = 0; x < PATCH_SIZE; x++)
                maxima[x] = source->pixels[source_y][x] > maxima[x] ? source->pixels[source_y][x]
                                                                    : maxima[x];
        for (int x = 0; x < PATCH_SIZE; x++)
            target->pixels[y][x] = maxima[x] ^ xor_mask;
    }
}

static void transpose_patch(cell_patch *patch)
{
    for (int y = 0; y < PATCH_SIZE; y++)
        for (int x = 0; x < y; x++) {
            const uint8_t other = patch->pixels[x][y];
            patch->pixels[x][y] = patch->pixels[y][x];
            patch->pixels[y][x] = other;
        }
}

// A morphological closing with a square: two rounds of dilation and inversion.
void estimate_patch_background(const cell_patch *patch, cell_patch *background)
{
    cell_patch scratch;
    for (int pass = 0; pass < 2; pass++) {
        dilate_vertically(pass ? background : patch, CLOSING_RADIUS, 0, &scratch);
        transpose_patch(&scratch);
        dilate_vertically(&scratch, CLOSING_RADIUS, UINT8_MAX, background);
    }
}

// In the border, whatever is dark for half a cell is a grid line or the adjacent cell. It is found
// by a one-dimensional closing, and raised to the background level.
static void erase_grid_lines(cell_patch *patch)
{
    gray_histogram histogram = {};
    for (int y = BORDER_WIDTH; y < PATCH_SIZE - BORDER_WIDTH; y++)
        for (int x = 0; x < PATCH_SIZE; x++)
            histogram_add_level(&histogram, patch->pixels[y][x]);
    const int background = histogram_find_percentile(&histogram, 55);
    for (int axis = 0; axis < 2; axis++) {
        cell_patch scratch, lines;
        dilate_vertically(patch, LINE_RADIUS, UINT8_MAX, &scratch);
        dilate_vertically(&scratch, LINE_RADIUS, UINT8_MAX, &lines);
        for (int y = 0; y < PATCH_SIZE; y++)
            for (int x = 0; x < PATCH_SIZE;
                 x += x == BORDER_WIDTH ? PATCH_SIZE - 2 * BORDER_WIDTH : 1)
                patch->pixels[y][x] =
                    (uint8_t)(patch->pixels[y][x] + max_int(background - lines.pixels[y][x], 0));
        transpose_patch(patch);
    }
}

void extract_patches(const patch_source *source, int cell, cell_patch patches[POLARITY_COUNT])
{
    const grid_mesh *mesh = &source->mesh;
    const int level =
        pyramid_select_level(source->pyramid, mesh_get_cell_size(mesh), 0.8F * PATCH_CELL_SIZE);
    const int row = cell / mesh->size, column = cell % mesh->size;
    for (int y = 0; y < PATCH_SIZE; y++) {
        const float y_fraction = ((float)(y - PATCH_MARGIN) + 0.5F) / PATCH_CELL_SIZE;
        const nine_point left =
            point_lerp(mesh->points[row][column], mesh->points[row + 1][column], y_fraction);
        const nine_point right = point_lerp(mesh->points[row][column + 1],
                                            mesh->points[row + 1][column + 1], y_fraction);
        const nine_point step = point_scale(point_sub(right, left), 1.0F / PATCH_CELL_SIZE);
        float values[PATCH_SIZE];
        pyramid_sample(source->pyramid, level, point_add_scaled(left, step, 0.5F - PATCH_MARGIN),
                       step, PATCH_SIZE, values);
        for (int x = 0; x < PATCH_SIZE; x++) {
            const int gray = (int)(values[x] + 0.5F);
            patches[source->has_light_foreground].pixels[y][x] = (uint8_t)gray;
            patches[!source->has_light_foreground].pixels[y][x] = (uint8_t)(UINT8_MAX - gray);
        }
    }
    erase_grid_lines(&patches[POLARITY_NORMAL]);
    erase_grid_lines(&patches[POLARITY_INVERTED]);
}

int compute_surround_percentile(const cell_patch *patch, patch_box box, int percent)
{
    gray_histogram histogram = {};
    const int top = max_int(box.top - 2, 0), bottom = min_int(box.bottom + 1, PATCH_SIZE - 1);
    const int left = max_int(box.left - 2, 0), right = min_int(box.right + 1, PATCH_SIZE - 1);
    for (int y = top; y <= bottom; y++)
        for (int x = left; x <= right; x += y == top || y == bottom ? 1 : right - left)
            histogram_add_level(&histogram, patch->pixels[y][x]);
    return histogram_find_percentile(&histogram, percent);
}

int find_min_gray(const cell_patch *patch, patch_box box)
{
    int min_gray = UINT8_MAX;
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            min_gray = min_int(min_gray, patch->pixels[y][x]);
    return min_gray;
}

static float sample_bilinear(const cell_patch *patch, float x, float y)
{
    x = clamp(x - 0.5F, 0, PATCH_SIZE - 1.001F);
    y = clamp(y - 0.5F, 0, PATCH_SIZE - 1.001F);
    const uint8_t *upper_pair = &patch->pixels[(int)y][(int)x],
                  *lower_pair = &patch->pixels[(int)y + 1][(int)x];
    const float x_fraction = x - (float)(int)x, y_fraction = y - (float)(int)y;
    const float upper = (float)upper_pair[0] + x_fraction * (float)(upper_pair[1] - upper_pair[0]);
    const float lower = (float)lower_pair[0] + x_fraction * (float)(lower_pair[1] - lower_pair[0]);
    return upper + y_fraction * (lower - upper);
}

void magnify_box_to_tile(const cell_patch *patch, patch_box box, cell_tile *normalized)
{
    const int surround = compute_surround_percentile(patch, box, 40);
    const float background = (float)surround,
                depth = (float)max_int(surround - find_min_gray(patch, box), 1);
    const float step = (float)get_box_height(box) / (MAGNIFIED_HEIGHT * TILE_CELL_SIZE);
    const float tile_center = (TILE_SIZE - 1) / 2.0F;
    memset(normalized, TILE_BACKGROUND, sizeof *normalized);
    for (int row = 0; row < TILE_SIZE; row++)
        for (int column = 0; column < TILE_SIZE; column++) {
            const float x =
                (float)(box.left + box.right) / 2 + ((float)column - tile_center) * step;
            const float y = (float)(box.top + box.bottom) / 2 + ((float)row - tile_center) * step;
            if (x < (float)box.left - 1 || x > (float)box.right + 1 || y < (float)box.top - 1 ||
                y > (float)box.bottom + 1)
                continue;
            const float contrast = (background - sample_bilinear(patch, x, y)) / depth;
            normalized->pixels[row][column] = compute_tone(
                1.1F * clamp((contrast - NOISE_FRACTION) / (1 - NOISE_FRACTION), 0, 1));
        }
}
