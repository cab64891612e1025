// Samples, measures and normalizes the tiles of a grid.
#include "core/recognition/cell_images.h"

#include "core/base/clamp.h"
#include "core/base/order_statistics.h"
#include "core/geometry/gray_histogram.h"
#include "core/geometry/point.h"
#include "core/puzzle/spec.h"
#include "core/recognition/circle_removal.h"
#include "core/recognition/color_contrast.h"
#include "core/recognition/shadow_removal.h"
#include "core/recognition/visibility.h"

constexpr int MIN_PIXELS_PER_CELL = 34; // on the sampled pyramid level

constexpr int NOISE_GRAY_LEVELS = 8;

// The background is compared between four squares, in the corners of INTERIOR_BOX.
constexpr int CORNER_SIDE = 12; // pixels
constexpr int CORNER_BACKGROUND_PERCENTILE = 70;
// A greater background_variation is treated as a shadow. The networks tolerate a smaller one.
constexpr float MAX_BACKGROUND_VARIATION = 0.3F;

// A cell with low visibility has its contrast amplified.
constexpr float FULL_VISIBILITY = 0.7F;   // unobstructed lines vary down to this
constexpr float MAX_CONTRAST_GAIN = 2.5F; // more would only amplify noise

static const tile_box INTERIOR_BOX = {8, 8, 40, 40}; // the cell without its lines
static const tile_box CENTER_BOX = {14, 12, 34, 36}; // the usual area of a digit

nine_point tile_to_image_point(const grid_mesh *mesh, int cell, float x, float y)
{
    const int row = cell / mesh->size;
    const int column = cell % mesh->size;
    const float x_fraction = 0.5F + (x - TILE_SIZE / 2.0F) / TILE_CELL_SIZE;
    const float y_fraction = 0.5F + (y - TILE_SIZE / 2.0F) / TILE_CELL_SIZE;
    nine_point top =
        point_lerp(mesh->points[row][column], mesh->points[row][column + 1], x_fraction);
    nine_point bottom =
        point_lerp(mesh->points[row + 1][column], mesh->points[row + 1][column + 1], x_fraction);
    return point_lerp(top, bottom, y_fraction);
}

static void invert_tile(cell_tile *tile)
{
    for (int y = 0; y < TILE_SIZE; y++)
        for (int x = 0; x < TILE_SIZE; x++)
            tile->pixels[y][x] = 255 - tile->pixels[y][x];
}

static bool has_projection(const cell_image *cell)
{
    return cell->projection.background > 0;
}

// The foreground of the result is dark.
static void sample_tile(const cell_images *images, int cell, tile_framing framing, cell_tile *tile)
{
    const float center = TILE_SIZE / 2.0F;
    const float left = center + framing.shift.x * TILE_CELL_SIZE + (0.5F - center) / framing.zoom;
    const float top = center + framing.shift.y * TILE_CELL_SIZE + (0.5F - center) / framing.zoom;
    const int level = pyramid_select_level(
        images->pyramid, mesh_get_cell_size(&images->mesh) / framing.zoom, MIN_PIXELS_PER_CELL);
    const cell_image *image = &images->cells[cell];
    for (int row = 0; row < TILE_SIZE; row++) {
        float y = top + (float)row / framing.zoom;
        nine_point start = tile_to_image_point(&images->mesh, cell, left, y);
        nine_point step =
            point_sub(tile_to_image_point(&images->mesh, cell, left + 1 / framing.zoom, y), start);
        float values[TILE_SIZE];
        if (has_projection(image))
            project_colors(&image->projection, images->pyramid->page, start, step, values);
        else
            pyramid_sample(images->pyramid, level, start, step, TILE_SIZE, values);
        for (int x = 0; x < TILE_SIZE; x++)
            tile->pixels[row][x] = (uint8_t)(int)(values[x] + 0.5F);
    }
    if (images->has_light_foreground && !has_projection(image))
        invert_tile(tile);
}

static gray_histogram compute_histogram(const cell_tile *tile, tile_box box)
{
    gray_histogram histogram = {};
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            histogram_add_level(&histogram, tile->pixels[y][x]);
    return histogram;
}

static float find_percentile(const gray_histogram *histogram, int percent)
{
    return (float)histogram_find_percentile(histogram, percent);
}

// Returns the greater of the dark and light contrasts of the pixels in `histogram`.
static float compute_peak_contrast(const cell_image *cell, const gray_histogram *histogram)
{
    return fmaxf(get_foreground_contrast(cell, find_percentile(histogram, 1)),
                 -get_foreground_contrast(cell, find_percentile(histogram, 98)));
}

void measure_cell_contrast(cell_image *cell)
{
    const gray_histogram interior = compute_histogram(&cell->gray, INTERIOR_BOX);
    const gray_histogram center = compute_histogram(&cell->gray, CENTER_BOX);
    const float darkest = find_percentile(&center, 3);
    const float lightest = find_percentile(&center, 97);
    cell->background = find_percentile(&interior, 50);
    cell->dark_contrast = get_foreground_contrast(cell, darkest);
    cell->light_contrast = -get_foreground_contrast(cell, lightest);
    cell->center_contrast = compute_peak_contrast(cell, &center);
    cell->interior_contrast = compute_peak_contrast(cell, &interior);
}

float measure_box_contrast(const cell_image *cell, tile_box box)
{
    int darkest = UINT8_MAX;
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            darkest = min_int(darkest, cell->gray.pixels[y][x]);
    return get_foreground_contrast(cell, (float)darkest);
}

static void sample_cell(cell_images *images, int cell)
{
    sample_tile(images, cell, (tile_framing){.zoom = 1}, &images->cells[cell].gray);
    measure_cell_contrast(&images->cells[cell]);
}

// Returns the range of the background over the four corners of `cell`, as a contrast.
static float measure_background_range(const cell_image *cell)
{
    float darkest = 255;
    float lightest = 1;
    for (int corner = 0; corner < 4; corner++) {
        const int left = corner % 2 ? INTERIOR_BOX.right - CORNER_SIDE : INTERIOR_BOX.left;
        const int top = corner / 2 ? INTERIOR_BOX.bottom - CORNER_SIDE : INTERIOR_BOX.top;
        const gray_histogram histogram = compute_histogram(
            &cell->gray, (tile_box){left, top, left + CORNER_SIDE, top + CORNER_SIDE});
        const float background = find_percentile(&histogram, CORNER_BACKGROUND_PERCENTILE);
        darkest = fminf(darkest, background);
        lightest = fmaxf(lightest, background);
    }
    return get_foreground_contrast(cell, darkest) - get_foreground_contrast(cell, lightest);
}

// With few or no givens, the quantile is that of noise or of faint drawings. The further it is
// below half the contrast of the grid lines, the closer the result is to that contrast.
static float estimate_given_contrast(const cell_images *images)
{
    float contrasts[MAX_CELLS];
    for (int i = 0; i < mesh_get_cell_count(&images->mesh); i++)
        contrasts[i] = images->cells[i].dark_contrast;
    const float contrast =
        compute_quantile(contrasts, mesh_get_cell_count(&images->mesh), GIVEN_QUANTILE);
    return fmaxf(fmaxf(contrast, measure_line_contrast(images) - contrast), MIN_GIVEN_CONTRAST);
}

static bool has_shadow(const cell_image *cell)
{
    return cell->background_variation > MAX_BACKGROUND_VARIATION;
}

void flatten_background(cell_image *cell, float contrast)
{
    cell->background_variation = measure_background_range(cell) / contrast;
    if (has_shadow(cell)) {
        remove_shadow(&cell->gray, cell->background);
        measure_cell_contrast(cell);
    }
}

static void erase_circles(cell_images *images)
{
    const float contrast = estimate_given_contrast(images);
    for (int i = 0; i < mesh_get_cell_count(&images->mesh); i++)
        if (erase_circle(&images->cells[i], contrast))
            measure_cell_contrast(&images->cells[i]);
}

// How far the pixels of a typical marked cell are below and above its background, in gray levels.
typedef struct {
    float dark, light;
} gray_deviation;

// Measures the cell at `quantile`, in the part `box` of the tiles.
static gray_deviation measure_deviation(const cell_images *images, tile_box box, float quantile)
{
    const int cell_count = mesh_get_cell_count(&images->mesh);
    float dark_deviations[MAX_CELLS], light_deviations[MAX_CELLS];
    for (int i = 0; i < cell_count; i++) {
        const cell_image *cell = &images->cells[i];
        const gray_histogram histogram = compute_histogram(&cell->gray, box);
        dark_deviations[i] = cell->background - find_percentile(&histogram, 2);
        light_deviations[i] = find_percentile(&histogram, 98) - cell->background;
    }
    return (gray_deviation){compute_quantile(dark_deviations, cell_count, quantile),
                            compute_quantile(light_deviations, cell_count, quantile)};
}

// Uses the first of these that is decisive: the digits of a typical puzzle, those of a puzzle with
// very few, the sums of a killer, and the grid lines. Otherwise their total decides.
static bool is_foreground_light(const cell_images *images)
{
    const struct {
        tile_box box;
        float quantile;
    } probes[] = {
        {CENTER_BOX, GIVEN_QUANTILE},
        {CENTER_BOX, (3 + GIVEN_QUANTILE) / 4},
        {INTERIOR_BOX, GIVEN_QUANTILE},
        {{0, 0, TILE_SIZE, TILE_SIZE}, 0.5F},
    };
    float light_excess = 0;
    for (size_t i = 0; i < sizeof probes / sizeof *probes; i++) {
        const gray_deviation deviation =
            measure_deviation(images, probes[i].box, probes[i].quantile);
        if (deviation.dark >= 2 * deviation.light + NOISE_GRAY_LEVELS ||
            deviation.light >= 2 * deviation.dark + NOISE_GRAY_LEVELS)
            return deviation.light > deviation.dark;
        light_excess += deviation.light - deviation.dark;
    }
    return light_excess > 0;
}

void extract_cell_images(cell_images *images, const image_pyramid *pyramid, const grid_mesh *mesh)
{
    images->pyramid = pyramid;
    images->mesh = *mesh;
    images->has_light_foreground = false;
    const int cell_count = mesh_get_cell_count(mesh);
    for (int i = 0; i < cell_count; i++) {
        images->cells[i] = (cell_image){.zoom = 1};
        sample_cell(images, i);
    }
    images->has_light_foreground = is_foreground_light(images);
    for (int i = 0; images->has_light_foreground && i < cell_count; i++) {
        invert_tile(&images->cells[i].gray);
        measure_cell_contrast(&images->cells[i]);
    }
    find_color_projections(images);
    for (int i = 0; i < cell_count; i++)
        if (has_projection(&images->cells[i]))
            sample_cell(images, i);
    const float contrast = estimate_given_contrast(images);
    for (int i = 0; i < cell_count; i++)
        flatten_background(&images->cells[i], contrast);
    // A larger grid may have the symbols O, D and 0, which resemble circles.
    if (mesh->size <= CLASSIC_SIZE)
        erase_circles(images);
    images->contrast = estimate_given_contrast(images);
    measure_visibility(images);
}

float get_expected_contrast(const cell_images *images, int cell)
{
    const float attenuation = images->cells[cell].visibility / FULL_VISIBILITY;
    return images->contrast * clamp(attenuation, 1 / MAX_CONTRAST_GAIN, 1);
}

uint8_t compute_tone(float contrast)
{
    const float offset = TONE_CURVE_RANGE * contrast / (fabsf(contrast) + TONE_CURVE_KNEE);
    return (uint8_t)(int)clamp(TILE_BACKGROUND + 0.5F - offset, 0, UINT8_MAX);
}

void apply_tone_curve(const cell_image *cell, float contrast, const cell_tile *tile,
                      cell_tile *normalized)
{
    uint8_t curve[256];
    for (int level = 0; level < 256; level++)
        curve[level] = compute_tone(get_foreground_contrast(cell, (float)level) / contrast);
    for (int y = 0; y < TILE_SIZE; y++)
        for (int x = 0; x < TILE_SIZE; x++)
            normalized->pixels[y][x] = curve[tile->pixels[y][x]];
}

void normalize_tile(const cell_images *images, int cell, cell_tile *normalized)
{
    const cell_image *image = &images->cells[cell];
    if (image->zoom > 1)
        normalize_reframed_tile(images, cell, (tile_framing){.zoom = image->zoom},
                                get_expected_contrast(images, cell), normalized);
    else
        apply_tone_curve(image, get_expected_contrast(images, cell), &image->gray, normalized);
}

void normalize_reframed_tile(const cell_images *images, int cell, tile_framing framing,
                             float contrast, cell_tile *normalized)
{
    cell_tile tile;
    sample_tile(images, cell, framing, &tile);
    if (has_shadow(&images->cells[cell]))
        remove_shadow(&tile, images->cells[cell].background);
    apply_tone_curve(&images->cells[cell], contrast, &tile, normalized);
}
