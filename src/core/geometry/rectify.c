// Resamples an image through a mesh, with supersampling where it is reduced.
#include "core/geometry/rectify.h"

#include "core/base/simd.h"
#include "core/geometry/point.h"
#include "core/geometry/sampling.h"

constexpr int MAX_SUPERSAMPLING = 3;
constexpr int MAX_SPAN_WIDTH = 32; // output pixels, over which the mesh is treated as linear

// Consecutive pixels of one output row.
typedef struct {
    float column, row; // the grid coordinates of the first sample
    float sample_step; // in cells
    int supersampling; // samples per output pixel on each axis
    int width;         // in output pixels
} pixel_span;

VECTORIZED static void resample_span(const image_buffer *page, const grid_mesh *mesh,
                                     const pixel_span *span, int channel, uint8_t *output)
{
    const int sample_count = span->width * span->supersampling;
    float sums[MAX_SPAN_WIDTH * MAX_SUPERSAMPLING] = {};
    for (int line = 0; line < span->supersampling; line++) {
        const float row = span->row + (float)line * span->sample_step;
        const nine_point start = mesh_get_point(mesh, span->column, row);
        const nine_point end =
            mesh_get_point(mesh, span->column + (float)sample_count * span->sample_step, row);
        float values[MAX_SPAN_WIDTH * MAX_SUPERSAMPLING];
        sample_line(page, channel, start,
                    point_scale(point_sub(end, start), 1 / (float)sample_count), sample_count,
                    values);
        for (int i = 0; i < sample_count; i++)
            sums[i] += values[i];
    }
    const float sample_weight = 1 / (float)(span->supersampling * span->supersampling);
    for (int x = 0; span->supersampling > 1 && x < span->width; x++) {
        const float *pixel_sums = &sums[(ptrdiff_t)x * span->supersampling];
        sums[x] = pixel_sums[0] + pixel_sums[1] + (span->supersampling > 2 ? pixel_sums[2] : 0);
    }
    const ptrdiff_t channels = page->channels, width = span->width;
    for (ptrdiff_t x = 0; x < width; x++)
        output[x * channels + channel] = (uint8_t)(int)(sums[x] * sample_weight + 0.5F);
}

nine_error rectify_image(const image_buffer *page, const grid_mesh *mesh, const rectify_area *area,
                         image_buffer *rectified, error_info *error)
{
    nine_error error_code = image_create(
        rectified, (int)ceilf((area->right - area->left) * area->pixels_per_cell),
        (int)ceilf((area->bottom - area->top) * area->pixels_per_cell), page->channels, error);

    // Supersampling prevents thin lines from disappearing in a reduced image.
    const int supersampling =
        (int)fminf(mesh_get_cell_size(mesh) / area->pixels_per_cell / 2 + 1, MAX_SUPERSAMPLING);
    const float sample_step = 1 / (area->pixels_per_cell * (float)supersampling);
    for (int y = 0; y < rectified->height; y++)
        for (int x = 0; x < rectified->width; x += MAX_SPAN_WIDTH) {
            const pixel_span span = {area->left + ((float)(x * supersampling) + 0.5F) * sample_step,
                                     area->top + ((float)(y * supersampling) + 0.5F) * sample_step,
                                     sample_step, supersampling,
                                     rectified->width - x < MAX_SPAN_WIDTH ? rectified->width - x
                                                                           : MAX_SPAN_WIDTH};
            for (int channel = 0; channel < page->channels; channel++)
                resample_span(page, mesh, &span, channel,
                              image_get_row(rectified, y) + (size_t)x * page->channels);
        }
    return error_code;
}

// The image is treated as a mesh of one cell.
bool resize_image(image_buffer *image, float width, float height)
{
    const float right = (float)image->width, bottom = (float)image->height * width / height;
    if (fabsf(right - width) < 1 && fabsf((float)image->height - height) < 1)
        return true;
    const grid_mesh cell = {1, {{{0, 0}, {right, 0}}, {{0, bottom}, {right, bottom}}}};
    image_buffer resized;
    error_info ignored_error;
    if (image->width < 2 || image->height < 2 ||
        rectify_image(image, &cell, &(rectify_area){0, 0, 1, height / width, width}, &resized,
                      &ignored_error))
        return false;
    image_free(image);
    *image = resized;
    return true;
}
