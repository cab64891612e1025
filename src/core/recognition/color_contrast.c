// Finds the color of each cell's strokes with a ridge filter, which does not respond to the edge of
// a highlight or a shadow.
#include "core/recognition/color_contrast.h"

#include "core/base/clamp.h"
#include "core/base/luma.h"
#include "core/base/order_statistics.h"
#include "core/geometry/sampling.h"

#include <math.h>

constexpr int CHANNEL_COUNT = 3;

// The filter runs along rows of the cell. Lengths are in pixels of a tile.
constexpr int ROW_COUNT = 7;
constexpr int ROW_SPACING = 4;
constexpr int ROW_LENGTH = 34;
constexpr int RIDGE_RADIUS = 5;

// In gray levels. A weaker ridge is noise.
constexpr int MIN_STROKE_DISTANCE = 20;

// The color difference between a stroke and its background.
typedef struct {
    int channels[CHANNEL_COUNT];
    float distance; // the root mean square over the channels, in gray levels
} color_ridge;

typedef uint8_t row_colors[ROW_LENGTH][CHANNEL_COUNT];

static void sample_row(const cell_images *images, int cell, int row, row_colors colors)
{
    const image_buffer *page = images->pyramid->page;
    const int size = images->mesh.size;
    const int cell_row = cell / size, row_offset = (row - ROW_COUNT / 2) * ROW_SPACING;
    const float x = (float)(cell % size) + 0.5F;
    const float y = (float)cell_row + 0.5F + (float)row_offset / TILE_CELL_SIZE;
    const float half_length = 0.5F * ROW_LENGTH / TILE_CELL_SIZE;
    const nine_point start = mesh_get_point(&images->mesh, x - half_length, y);
    const nine_point end = mesh_get_point(&images->mesh, x + half_length, y);
    for (int i = 0; i < ROW_LENGTH; i++) {
        const float t = (float)i / ROW_LENGTH;
        const int column = (int)clamp(start.x + t * (end.x - start.x), 0, (float)page->width - 1);
        const int line = (int)clamp(start.y + t * (end.y - start.y), 0, (float)page->height - 1);
        for (int channel = 0; channel < CHANNEL_COUNT; channel++)
            colors[i][channel] = image_get_row(page, line)[CHANNEL_COUNT * column + channel];
    }
}

// A ridge differs in the same direction from the colors on both its sides. Its sign is arbitrary,
// since the gap between two strokes is a ridge too.
static color_ridge find_strongest_ridge(row_colors colors)
{
    int best_index = RIDGE_RADIUS, best_product = 0;
    for (int i = RIDGE_RADIUS; i < ROW_LENGTH - RIDGE_RADIUS; i++) {
        int product = 0;
        for (int channel = 0; channel < CHANNEL_COUNT; channel++)
            product += (colors[i][channel] - colors[i - RIDGE_RADIUS][channel]) *
                       (colors[i][channel] - colors[i + RIDGE_RADIUS][channel]);
        if (product > best_product)
            best_product = product, best_index = i;
    }
    color_ridge ridge = {.distance = sqrtf((float)best_product / CHANNEL_COUNT)};
    for (int channel = 0; channel < CHANNEL_COUNT; channel++)
        ridge.channels[channel] =
            colors[best_index][channel] - (colors[best_index - RIDGE_RADIUS][channel] +
                                           colors[best_index + RIDGE_RADIUS][channel]) /
                                              2;
    return ridge;
}

// Returns the second strongest ridge of the rows, so that one speck has no effect.
static color_ridge measure_stroke_color(const cell_images *images, int cell)
{
    color_ridge first = {}, second = {};
    for (int row = 0; row < ROW_COUNT; row++) {
        row_colors colors;
        sample_row(images, cell, row, colors);
        const color_ridge ridge = find_strongest_ridge(colors);
        if (ridge.distance > first.distance)
            second = first, first = ridge;
        else if (ridge.distance > second.distance)
            second = ridge;
    }
    return second;
}

// Returns the median of the projected colors of `cell`.
static float measure_projected_background(const cell_images *images, int cell, const float axis[])
{
    float values[ROW_COUNT * ROW_LENGTH] = {};
    for (int row = 0; row < ROW_COUNT; row++) {
        row_colors colors;
        sample_row(images, cell, row, colors);
        for (int i = 0; i < ROW_LENGTH; i++)
            for (int channel = 0; channel < CHANNEL_COUNT; channel++)
                values[row * ROW_LENGTH + i] += axis[channel] * (float)colors[i][channel];
    }
    return compute_quantile(values, ROW_COUNT * ROW_LENGTH, 0.5F);
}

// Sets the projection of `cell`, unless gray has at least half of the distance of `stroke`.
static void select_projection(cell_images *images, int cell, const color_ridge *stroke)
{
    const int *rgb = stroke->channels;
    const float distance =
        sqrtf((float)(rgb[0] * rgb[0] + rgb[1] * rgb[1] + rgb[2] * rgb[2]) / CHANNEL_COUNT);
    if (2 * fabsf((float)compute_luma(rgb[0], rgb[1], rgb[2])) >= distance)
        return;
    color_projection *projection = &images->cells[cell].projection;
    for (int channel = 0; channel < CHANNEL_COUNT; channel++)
        projection->axis[channel] = (float)rgb[channel] / (CHANNEL_COUNT * distance);
    projection->origin = measure_projected_background(images, cell, projection->axis);
    projection->background = fmaxf(images->cells[cell].background, stroke->distance);
}

void find_color_projections(cell_images *images)
{
    if (images->pyramid->page->channels != CHANNEL_COUNT)
        return;
    const int cell_count = mesh_get_cell_count(&images->mesh);
    color_ridge strokes[MAX_CELLS];
    float distances[MAX_CELLS];
    for (int cell = 0; cell < cell_count; cell++) {
        strokes[cell] = measure_stroke_color(images, cell);
        distances[cell] = strokes[cell].distance;
    }
    // The moire of a photographed screen is colored too, but much weaker than the givens.
    const float min_distance =
        fmaxf(compute_quantile(distances, cell_count, GIVEN_QUANTILE) / 4, MIN_STROKE_DISTANCE);
    for (int cell = 0; cell < cell_count; cell++)
        if (strokes[cell].distance > min_distance)
            select_projection(images, cell, &strokes[cell]);
}

void project_colors(const color_projection *projection, const image_buffer *page, nine_point start,
                    nine_point step, float values[])
{
    float sums[TILE_SIZE] = {};
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
        sample_line(page, channel, start, step, TILE_SIZE, values);
        for (int i = 0; i < TILE_SIZE; i++)
            sums[i] += projection->axis[channel] * values[i];
    }
    for (int i = 0; i < TILE_SIZE; i++)
        values[i] = fmaxf(projection->background - fabsf(sums[i] - projection->origin), 0);
}
