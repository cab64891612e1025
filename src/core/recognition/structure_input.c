// Samples each plane into bytes, and then maps them through a tone curve from their histogram.
#include "core/recognition/structure_input.h"

#include "core/base/clamp.h"
#include "core/geometry/gray_histogram.h"
#include "core/geometry/point.h"
#include "core/geometry/sampling.h"

#include <string.h>

constexpr int MAX_SUPERSAMPLING = 2;
constexpr int MAX_PLANE_SIDE = (MAX_SIZE + 2) * STRUCTURE_LUMA_RESOLUTION;
constexpr float MAX_SAMPLE_STEP = 1.41F; // in pixels; a thin line would fall between wider samples
constexpr int LEVEL_COUNT = 256;
constexpr int INK_QUANTILE_DIVISOR = 400; // one pixel in this many has the full contrast
constexpr int MIN_LUMA_RANGE = 40;        // in gray levels, so that noise is not amplified
constexpr int CHROMA_RANGE = 128;
constexpr float TONE_KNEE = 0.5F;   // the curve's slope at 0 is 1 + 1 / TONE_KNEE
constexpr float TONE_SCALE = 100.F; // the value of a pixel with the full contrast

typedef struct {
    const image_buffer *image;
    grid_mesh mesh; // in pixels of `image`
    int resolution, supersampling;
} plane_sampler;

static int get_plane_side(const plane_sampler *sampler)
{
    return (sampler->mesh.size + 2) * sampler->resolution;
}

// Sets `values` to the mean level of `channel` in each pixel of the plane's row `y`.
static void sample_plane_row(const plane_sampler *sampler, int channel, int y, float values[])
{
    const int supersampling = sampler->supersampling, count = supersampling * sampler->resolution;
    const float weight = 1 / (float)(supersampling * supersampling);
    memset(values, 0, (size_t)get_plane_side(sampler) * sizeof *values);
    for (int line = 0; line < supersampling; line++) {
        const float row = ((float)(y * supersampling + line) + 0.5F) / (float)count - 1;
        nine_point start = mesh_get_point(&sampler->mesh, -1, row);
        for (int column = 0; column < sampler->mesh.size + 2; column++) {
            const nine_point end = mesh_get_point(&sampler->mesh, (float)column, row);
            const nine_point step = point_scale(point_sub(end, start), 1 / (float)count);
            float samples[MAX_SUPERSAMPLING * STRUCTURE_LUMA_RESOLUTION];
            sample_line(sampler->image, channel, point_add(start, point_scale(step, 0.5F)), step,
                        count, samples);
            float *pixels = &values[(ptrdiff_t)column * sampler->resolution];
            for (ptrdiff_t x = 0; x < sampler->resolution; x++)
                pixels[x] += weight * (supersampling == 1 ? samples[x]
                                                          : samples[2 * x] + samples[2 * x + 1]);
            start = end;
        }
    }
}

// Converts `plane` from unsigned levels. `range` is the difference from the median that becomes
// TONE_SCALE, or 0 to measure it.
static void normalize_plane(const plane_sampler *sampler, int range, int8_t plane[])
{
    const uint8_t *levels = (const uint8_t *)plane;
    const int side = get_plane_side(sampler), margin = sampler->resolution;
    gray_histogram histogram = {};
    // The odd step samples every offset within a cell.
    for (int y = margin; y < side - margin; y++)
        for (int x = margin + y % 3; x < side - margin; x += 3)
            histogram_add_level(&histogram, levels[y * side + x]);
    const int median = histogram_find_percentile(&histogram, 50);
    const int ink_count = histogram.total / INK_QUANTILE_DIVISOR;
    const int dark_range = median - histogram_find_level(&histogram, ink_count);
    const int light_range =
        histogram_find_level(&histogram, histogram.total - 1 - ink_count) - median;
    const float divisor =
        range ? (float)range : fmaxf(MIN_LUMA_RANGE, fmaxf((float)dark_range, (float)light_range));

    int8_t curve[LEVEL_COUNT];
    for (int level = 0; level < LEVEL_COUNT; level++) {
        const float contrast = (float)(level - median) / divisor;
        const float tone = (1 + TONE_KNEE) * contrast / (fabsf(contrast) + TONE_KNEE);
        curve[level] = (int8_t)lroundf(clamp(TONE_SCALE * tone, -INT8_MAX, INT8_MAX));
    }
    for (int i = 0; i < side * side; i++)
        plane[i] = curve[levels[i]];
}

void sample_structure_luma(const image_pyramid *pyramid, const grid_mesh *mesh, int resolution,
                           int8_t plane[])
{
    // The gate saves the time of supersampling, and reads a coarser level instead.
    const float cell_size = mesh_get_cell_size(mesh);
    const bool is_supersampled =
        resolution == STRUCTURE_LUMA_RESOLUTION && cell_size > MAX_SAMPLE_STEP * (float)resolution;
    plane_sampler sampler = {nullptr, *mesh, resolution, is_supersampled ? MAX_SUPERSAMPLING : 1};
    const int level = pyramid_select_level(
        pyramid, cell_size, MAX_SAMPLE_STEP / 2 * (float)(resolution * sampler.supersampling));
    sampler.image = &pyramid->levels[level];
    mesh_scale(&sampler.mesh, 1 / (float)(1 << level));

    const int side = get_plane_side(&sampler);
    uint8_t *levels = (uint8_t *)plane;
    for (int y = 0; y < side; y++) {
        float values[MAX_PLANE_SIDE];
        sample_plane_row(&sampler, 0, y, values);
        for (int x = 0; x < side; x++)
            levels[y * side + x] = (uint8_t)(int)(values[x] + 0.5F);
    }
    normalize_plane(&sampler, 0, plane);
}

void sample_structure_chroma(const image_pyramid *pyramid, const grid_mesh *mesh, int8_t planes[])
{
    const plane_sampler sampler = {pyramid->page, *mesh, STRUCTURE_CHROMA_RESOLUTION,
                                   MAX_SUPERSAMPLING};
    const int side = get_plane_side(&sampler), area = side * side;
    if (pyramid->page->channels == 1) {
        memset(planes, 0, 2 * (size_t)area);
        return;
    }
    uint8_t *levels = (uint8_t *)planes;
    for (int y = 0; y < side; y++) {
        float rgb[3][MAX_PLANE_SIDE];
        for (int channel = 0; channel < 3; channel++)
            sample_plane_row(&sampler, channel, y, rgb[channel]);
        for (int x = 0; x < side; x++) { // Cb and Cr of ITU-R BT.601
            const float luma = 0.299F * rgb[0][x] + 0.587F * rgb[1][x] + 0.114F * rgb[2][x];
            levels[y * side + x] = (uint8_t)(int)(128 + 0.564F * (rgb[2][x] - luma));
            levels[area + y * side + x] = (uint8_t)(int)(128 + 0.713F * (rgb[0][x] - luma));
        }
    }
    normalize_plane(&sampler, CHROMA_RANGE, planes);
    normalize_plane(&sampler, CHROMA_RANGE, planes + area);
}
