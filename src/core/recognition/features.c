// Computes the features of features.h. The unnamed factors and offsets only scale a feature to a
// magnitude of about 1, and the trained weights depend on them.
#include "core/recognition/features.h"

#include "core/base/order_statistics.h"
#include "core/geometry/point.h"

#include <stdlib.h>
#include <string.h>

// Pixels with this fraction of a glyph's peak contrast show its color unmixed with the background.
constexpr float STROKE_CORE_FRACTION = 0.7F;
// Relative styles are linear below this difference, which only a screenshot resolves, and follow a
// square root above it.
constexpr float STYLE_KNEE = 0.02F;
constexpr float CERTAINLY_EMPTY_PROBABILITY = 0.9995F;

// The central square of a tile, in which gradients are measured. In pixels.
constexpr int GRADIENT_MARGIN = 12;
constexpr int GRADIENT_SIDE = TILE_SIZE - 2 * GRADIENT_MARGIN;

static opponent_color measure_corner_color(const cell_images *images, int cell,
                                           opponent_color background)
{
    const int low = GLYPH_AREA_TOP, high = GLYPH_AREA_BOTTOM - 1;
    color_sum sum = {};
    for (int corner = 0; corner < 4; corner++)
        add_tile_pixel_color(&sum, images, cell, corner % 2 ? high : low, corner / 2 ? high : low);
    return subtract_colors(get_mean_color(&sum), background);
}

// Uses the fraction of each primary that the foreground absorbs from its background, so that
// neither blur nor the color of the light changes the result. It is 0 for gray; x increases
// towards red, and y towards blue.
static nine_point compute_hue(const color_sum *foreground, const color_sum *background)
{
    const bool is_lighter =
        get_mean_color(foreground).lightness > get_mean_color(background).lightness;
    float absorption[3];
    float mean_absorption = 1e-2F;
    for (int i = 0; i < 3; i++) {
        const float background_mean = get_channel_mean(background, i);
        absorption[i] = (background_mean - get_channel_mean(foreground, i)) /
                        fmaxf(is_lighter ? 1 - background_mean : background_mean, 0.1F);
        mean_absorption += fabsf(absorption[i]) / 3;
    }
    return point_scale((nine_point){absorption[1] - absorption[0], absorption[1] - absorption[2]},
                       0.5F / mean_absorption);
}

// Glare and occluding objects are smoother than paper, and blur lowers a digit's maximum gradient.
static void measure_gradients(const cell_image *cell, float contrast, cell_features *features)
{
    int max_gradient = 1;
    int gradient_sum = 0;
    for (int y = GRADIENT_MARGIN; y < GRADIENT_MARGIN + GRADIENT_SIDE; y++)
        for (int x = GRADIENT_MARGIN; x < GRADIENT_MARGIN + GRADIENT_SIDE; x++) {
            const int gradient = abs(cell->gray.pixels[y][x + 1] - cell->gray.pixels[y][x - 1]);
            max_gradient = gradient > max_gradient ? gradient : max_gradient;
            gradient_sum += gradient;
        }
    features->edge_width = fminf(
        cell->dark_contrast * cell->background / ((float)max_gradient / 2) / TILE_CELL_SIZE, 1);
    features->texture =
        logf(0.002F +
             get_foreground_contrast(cell, cell->background - (float)gradient_sum /
                                                                  (GRADIENT_SIDE * GRADIENT_SIDE)) /
                 contrast) /
        4;
}

// Sets the features that apply whether or not the cell has a glyph.
static void measure_tile_features(const cell_images *images, int cell, const color_sum *background,
                                  cell_features *features)
{
    const cell_image *image = &images->cells[cell];
    features->style.background = features->style.foreground = get_mean_color(background);
    features->style.corners = measure_corner_color(images, cell, features->style.background);
    features->style.darkness = log1pf(fabsf(image->dark_contrast) / images->contrast);
    features->log_center_contrast = logf(0.02F + image->center_contrast / images->contrast) / 2;
    features->log_interior_contrast = logf(0.02F + image->interior_contrast / images->contrast) / 2;
    features->visibility = image->visibility;
    features->background_variation = log1pf(image->background_variation);
    measure_gradients(image, images->contrast, features);
}

static void measure_glyph_features(const cell_images *images, int cell, const color_sum *background,
                                   grid_features *grid)
{
    const cell_image *image = &images->cells[cell];
    const glyph_shape shape = measure_glyph_shape(image);
    const float peak_gray_levels =
        shape.peak_contrast / get_foreground_contrast(image, image->background - 1);
    // Select the pixels whose contrast is from STROKE_CORE_FRACTION to about twice the peak.
    const color_sum foreground = sum_colors_near_gray(
        images, cell, image->background - (2 - STROKE_CORE_FRACTION) * peak_gray_levels,
        (2 - 2 * STROKE_CORE_FRACTION) * fabsf(peak_gray_levels), 1);
    cell_features *features = &grid->cells[cell];
    features->style.height = shape.height;
    features->style.stroke_width = 5 * shape.stroke_width;
    features->style.slant = shape.slant;
    features->style.center = shape.center;
    features->style.hue = compute_hue(&foreground, background);
    features->style.foreground = get_mean_color(&foreground);
    features->width = shape.width;
    features->mass = 5 * shape.mass;
    features->peak_contrast =
        log1pf(fabsf(shape.peak_contrast) / get_expected_contrast(images, cell));
    features->is_inverted = shape.peak_contrast < 0 ? 1 : 0;
    grid->templates[cell] = shape.template;
}

static float compute_scaled_log(float probability)
{
    return logf(probability + 1e-6F) / 6;
}

static cell_features make_evidence_features(const cell_evidence *evidence)
{
    cell_features features = {
        .digit = evidence->digit,
        .log_digit = compute_scaled_log(evidence->digit),
        .log_empty = compute_scaled_log(evidence->empty),
        .log_notes = compute_scaled_log(evidence->notes),
        .log_occluded = compute_scaled_log(evidence->occluded),
        .log_out_of_class = compute_scaled_log(evidence->out_of_class),
        .log_misread =
            compute_scaled_log(fmaxf(1 - evidence->digit_probabilities[evidence->best_digit], 0)),
        .handwriting = evidence->digit * evidence->handwriting_log_odds / HANDWRITING_SCALE};

    // The model has inputs for 1 to 9. A letter or a two-digit number is about as dense as an 8.
    for (int digit = 1; digit <= MAX_SIZE; digit++)
        features.digit_probabilities[(digit > 9 ? 8 : digit) - 1] +=
            evidence->digit * evidence->digit_probabilities[digit];
    return features;
}

static void measure_page_features(const cell_images *images, int cell, cell_features *features)
{
    const image_buffer *page = images->pyramid->page;
    const float cell_size = mesh_get_cell_size(&images->mesh);
    features->is_outside =
        pyramid_contains(images->pyramid, mesh_get_cell_center(&images->mesh, cell), cell_size / 3)
            ? 0
            : 1;
    features->log_cell_size = logf(fminf(cell_size / TILE_CELL_SIZE, 1.5F));
    features->page_fraction = fminf(
        (float)images->mesh.size * cell_size / fminf((float)page->width, (float)page->height), 1);
    features->contrast = images->contrast;
    features->has_light_foreground = images->has_light_foreground ? 1 : 0;
}

// Compares each glyph with the others that were classified as the same digit.
static void measure_template_matches(grid_features *grid, int cell_count)
{
    for (int cell = 0; cell < cell_count; cell++) {
        const int digit = get_observed_digit(&grid->evidence[cell]);
        float best_correlation = 0;
        for (int other = 0; digit && other < cell_count; other++)
            if (other != cell && get_observed_digit(&grid->evidence[other]) == digit)
                best_correlation =
                    fmaxf(best_correlation,
                          correlate_templates(&grid->templates[cell], &grid->templates[other]));
        grid->cells[cell].template_match = -logf(1.003F - best_correlation) / 3;
    }
}

static void compute_relative_styles(grid_features *grid, int cell_count)
{
    float styles[MAX_CELLS][STYLE_FEATURE_COUNT];
    for (int cell = 0; cell < cell_count; cell++)
        memcpy(styles[cell], &grid->cells[cell].style, sizeof(glyph_style));
    for (int i = 0; i < STYLE_FEATURE_COUNT; i++) {
        float values[MAX_CELLS];
        int digit_count = 0;
        for (int cell = 0; cell < cell_count; cell++)
            if (get_observed_digit(&grid->evidence[cell]))
                values[digit_count++] = styles[cell][i];
        const float median = compute_quantile(values, digit_count, 0.5F);
        for (int cell = 0; cell < cell_count; cell++) {
            const float difference = styles[cell][i] - median;
            styles[cell][i] = difference / sqrtf(fabsf(difference) + STYLE_KNEE) * 2;
        }
    }
    for (int cell = 0; cell < cell_count; cell++)
        memcpy(&grid->cells[cell].relative_style, styles[cell], sizeof(glyph_style));
}

void measure_features(const cell_images *images, const cascade_state *cascade,
                      grid_features *features)
{
    const int cell_count = images->mesh.size * images->mesh.size;
    features->size = images->mesh.size;
    for (int cell = 0; cell < cell_count; cell++) {
        const color_sum background = sum_background_colors(images, cell);
        features->evidence[cell] = compute_cell_evidence(images, cascade, cell);
        features->cells[cell] = make_evidence_features(&features->evidence[cell]);
        features->templates[cell] = (glyph_template){};
        measure_page_features(images, cell, &features->cells[cell]);
        measure_tile_features(images, cell, &background, &features->cells[cell]);
        if (features->evidence[cell].empty < CERTAINLY_EMPTY_PROBABILITY)
            measure_glyph_features(images, cell, &background, features);
    }
    measure_template_matches(features, cell_count);
    compute_relative_styles(features, cell_count);
}
