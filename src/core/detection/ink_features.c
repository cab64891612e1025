// Samples the interior of each cell coarsely, and takes the moments of its ink.
#include "core/detection/ink_features.h"

#include "core/base/order_statistics.h"
#include "core/detection/mesh_lines.h"
#include "core/geometry/gray_histogram.h"
#include "core/geometry/point.h"

constexpr int SAMPLES_PER_CELL = 16;
constexpr int INTERIOR_SIDE = 12; // in samples, which excludes the lines
constexpr int INTERIOR_AREA = INTERIOR_SIDE * INTERIOR_SIDE;
constexpr int CENTER_MARGIN = 3; // samples of the interior around the center

typedef struct {
    bool is_visible, is_light;
    float background; // the median gray level
    float contrast, center_contrast;
    float coverage;
    nine_point centroid, spread;
} cell_ink;

static float find_median_gray(const float samples[INTERIOR_AREA])
{
    gray_histogram histogram = {};
    for (int i = 0; i < INTERIOR_AREA; i++)
        histogram_add_level(&histogram, (uint8_t)(int)samples[i]);
    return (float)histogram_find_level(&histogram, (INTERIOR_AREA - 1) / 2) + 0.5F;
}

// The ink is whatever has half of the greatest deviation from the background.
static cell_ink measure_ink(const float samples[INTERIOR_AREA])
{
    cell_ink ink = {.is_visible = true, .background = find_median_gray(samples)};
    float extreme = 0;
    for (int i = 0; i < INTERIOR_AREA; i++)
        if (fabsf(samples[i] - ink.background) > fabsf(extreme))
            extreme = samples[i] - ink.background;
    ink.is_light = extreme > 0;
    ink.contrast =
        compute_gray_contrast(fabsf(extreme), ink.background + (ink.is_light ? extreme : 0));
    const float inverse_extreme = extreme == 0 ? 0 : 1 / extreme;
    float count = 0, center_level = 0;
    nine_point sum = {0, 0}, square_sum = {0, 0};
    for (int y = 0; y < INTERIOR_SIDE; y++)
        for (int x = 0; x < INTERIOR_SIDE; x++) {
            const float level = (samples[y * INTERIOR_SIDE + x] - ink.background) * inverse_extreme;
            if (level > center_level && x >= CENTER_MARGIN && x < INTERIOR_SIDE - CENTER_MARGIN &&
                y >= CENTER_MARGIN && y < INTERIOR_SIDE - CENTER_MARGIN)
                center_level = level;
            if (level < 0.5F)
                continue;
            const nine_point point = {(float)(2 * x + 1 - INTERIOR_SIDE) / (2 * SAMPLES_PER_CELL),
                                      (float)(2 * y + 1 - INTERIOR_SIDE) / (2 * SAMPLES_PER_CELL)};
            count++;
            sum = point_add(sum, point);
            square_sum = point_add(square_sum, (nine_point){point.x * point.x, point.y * point.y});
        }
    ink.center_contrast = center_level * ink.contrast;
    ink.coverage = count / INTERIOR_AREA;
    count = fmaxf(count, 1);
    ink.centroid = point_scale(sum, 1 / count);
    ink.spread.x = sqrtf(fabsf(square_sum.x / count - ink.centroid.x * ink.centroid.x));
    ink.spread.y = sqrtf(fabsf(square_sum.y / count - ink.centroid.y * ink.centroid.y));
    return ink;
}

static cell_ink measure_cell(const image_pyramid *pyramid, int level, const grid_mesh *mesh,
                             int row, int column)
{
    constexpr float margin = (float)(SAMPLES_PER_CELL - INTERIOR_SIDE + 1) / (2 * SAMPLES_PER_CELL);
    if (!pyramid_contains(pyramid, mesh_get_cell_center(mesh, row * mesh->size + column), 0))
        return (cell_ink){};
    float samples[INTERIOR_SIDE * INTERIOR_SIDE];
    for (ptrdiff_t y = 0; y < INTERIOR_SIDE; y++) {
        const float sample_row = (float)row + margin + (float)y / SAMPLES_PER_CELL;
        const nine_point start = mesh_get_point(mesh, (float)column + margin, sample_row);
        const nine_point end = mesh_get_point(mesh, (float)column + 1 - margin, sample_row);
        pyramid_sample(pyramid, level, start,
                       point_scale(point_sub(end, start), 1.0F / (INTERIOR_SIDE - 1)),
                       INTERIOR_SIDE, &samples[y * INTERIOR_SIDE]);
    }
    return measure_ink(samples);
}

// A cell is compared with its neighbors, because the lighting varies across a photo.
static void summarize_backgrounds(const cell_ink cells[], int size, int visible_count,
                                  ink_features *features)
{
    static const float min_contrasts[3] = {0.1F, 0.3F, 0.55F};
    float checker_sum = 0;
    for (int cell = 0; cell < size * size; cell++) {
        const int row = cell / size, column = cell % size;
        const int neighbors[4] = {column ? cell - 1 : cell, column + 1 < size ? cell + 1 : cell,
                                  row ? cell - size : cell, row + 1 < size ? cell + size : cell};
        float lightest = cells[cell].background;
        for (int i = 0; i < 4; i++)
            lightest = fmaxf(lightest, cells[neighbors[i]].background);
        const float contrast =
            cells[cell].is_visible
                ? compute_gray_contrast(lightest - cells[cell].background, lightest)
                : 0;
        for (int i = 0; i < 3; i++)
            features->shaded_fractions[i] +=
                (float)(contrast > min_contrasts[i]) / (float)visible_count;
        checker_sum += (row + column) % 2 ? contrast : -contrast;
    }
    features->checker_contrast = 2 * fabsf(checker_sum) / (float)visible_count;
}

// Ink has a third of the contrast of the boldest ink, and more than noise.
static void summarize_ink(const cell_ink cells[], int cell_count, int visible_count,
                          float max_contrast, ink_features *features)
{
    const float min_contrast = fmaxf(max_contrast / 3, 0.06F);
    float count = 0;
    nine_point centroid = {0, 0}, spread = {0, 0};
    for (const cell_ink *ink = cells; ink < cells + cell_count; ink++) {
        if (ink->contrast < min_contrast)
            continue;
        count++;
        *(ink->center_contrast < min_contrast ? &features->rim_ink_fraction
                                              : &features->center_ink_fraction) +=
            1 / (float)visible_count;
        features->light_ink_fraction += (float)ink->is_light;
        features->coverage += ink->coverage;
        features->centroid_offset += point_length(ink->centroid);
        centroid = point_add(centroid, ink->centroid);
        spread = point_add(spread, ink->spread);
    }
    count = fmaxf(count, 1);
    features->light_ink_fraction /= count;
    features->coverage /= count;
    features->centroid_offset /= count;
    features->centroid_bias = point_length(centroid) / count;
    features->spreads[0] = fminf(spread.x, spread.y) / count;
    features->spreads[1] = fmaxf(spread.x, spread.y) / count;
}

void compute_ink_features(const image_pyramid *pyramid, const grid_mesh *mesh,
                          ink_features *features)
{
    const int level = pyramid_select_level(pyramid, mesh_get_cell_size(mesh), SAMPLES_PER_CELL);
    const int cell_count = mesh_get_cell_count(mesh);
    cell_ink cells[MAX_CELLS];
    float backgrounds[MAX_CELLS], contrasts[MAX_CELLS];
    int visible_count = 0;
    for (int cell = 0; cell < cell_count; cell++) {
        cells[cell] = measure_cell(pyramid, level, mesh, cell / mesh->size, cell % mesh->size);
        backgrounds[visible_count] = cells[cell].background;
        contrasts[visible_count] = cells[cell].contrast;
        visible_count += cells[cell].is_visible;
    }
    *features = (ink_features){.visible_fraction = (float)visible_count / (float)cell_count};
    if (!visible_count)
        return;
    features->background = compute_quantile(backgrounds, visible_count, 0.5F) / 255;
    static const float fractions[3] = {0.1F, 0.5F, 1};
    for (int i = 0; i < 3; i++)
        features->log_ink_contrasts[i] =
            compute_log_contrast(compute_quantile(contrasts, visible_count, fractions[i]));
    summarize_backgrounds(cells, mesh->size, visible_count, features);
    summarize_ink(cells, cell_count, visible_count,
                  compute_quantile(contrasts, visible_count, 0.95F), features);
}
