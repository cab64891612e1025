// Builds and samples an image pyramid.
#include "core/geometry/pyramid.h"

#include "core/base/luma.h"
#include "core/base/simd.h"
#include "core/geometry/point.h"

constexpr int MIN_LEVEL_SIDE = 16; // pixels

VECTORIZED static void convert_row_to_gray(const uint8_t *restrict rgb, uint8_t *restrict gray,
                                           int width)
{
    for (ptrdiff_t x = 0; x < width; x++)
        gray[x] = (uint8_t)compute_luma(rgb[3 * x], rgb[3 * x + 1], rgb[3 * x + 2]);
}

VECTORIZED static void downsample_row_pair(const uint8_t *restrict upper,
                                           const uint8_t *restrict lower, uint8_t *restrict output,
                                           int width)
{
    for (ptrdiff_t x = 0; x < width; x++)
        output[x] =
            (uint8_t)((upper[2 * x] + upper[2 * x + 1] + lower[2 * x] + lower[2 * x + 1] + 2) / 4);
}

[[nodiscard]] static nine_error create_base_level(const image_buffer *page, image_buffer *gray,
                                                  error_info *error)
{
    if (page->channels == 1) {
        *gray = *page;
        return NINE_OK;
    }
    nine_error error_code = image_create(gray, page->width, page->height, 1, error);
    for (int y = 0; !error_code && y < page->height; y++)
        convert_row_to_gray(image_get_row(page, y), image_get_row(gray, y), page->width);
    return error_code;
}

// Each pixel of `reduced` is the mean of 2 x 2 pixels of `source`.
[[nodiscard]] static nine_error create_reduced_level(const image_buffer *source,
                                                     image_buffer *reduced, error_info *error)
{
    nine_error error_code = image_create(reduced, source->width / 2, source->height / 2, 1, error);
    for (int y = 0; !error_code && y < reduced->height; y++)
        downsample_row_pair(image_get_row(source, 2 * y), image_get_row(source, 2 * y + 1),
                            image_get_row(reduced, y), reduced->width);
    return error_code;
}

// Adds the levels above the first, unless `error_code` says that the first could not be created.
[[nodiscard]] static nine_error add_reduced_levels(image_pyramid *pyramid, nine_error error_code,
                                                   error_info *error)
{
    for (; !error_code && pyramid->level_count < MAX_LEVELS; pyramid->level_count++) {
        const image_buffer *previous = &pyramid->levels[pyramid->level_count - 1];
        if (previous->width < 2 * MIN_LEVEL_SIDE || previous->height < 2 * MIN_LEVEL_SIDE)
            break;
        error_code = create_reduced_level(previous, &pyramid->levels[pyramid->level_count], error);
    }
    if (error_code)
        pyramid_free(pyramid);
    return error_code;
}

nine_error pyramid_build(image_pyramid *pyramid, const image_buffer *page, error_info *error)
{
    *pyramid = (image_pyramid){.page = page, .level_count = 1};
    return add_reduced_levels(pyramid, create_base_level(page, &pyramid->levels[0], error), error);
}

nine_error pyramid_build_channel(image_pyramid *pyramid, const image_buffer *page, int channel,
                                 error_info *error)
{
    *pyramid = (image_pyramid){.page = page, .level_count = 1};
    image_buffer *base = &pyramid->levels[0];
    const nine_error error_code = image_create(base, page->width, page->height, 1, error);
    for (size_t i = 0; !error_code && i < (size_t)page->width * (size_t)page->height; i++)
        base->pixels[i] = page->pixels[3 * i + (size_t)channel];
    return add_reduced_levels(pyramid, error_code, error);
}

void pyramid_free(image_pyramid *pyramid)
{
    for (int i = pyramid->page->channels == 1 ? 1 : 0; i < pyramid->level_count; i++)
        image_free(&pyramid->levels[i]);
}

int pyramid_select_level(const image_pyramid *pyramid, float length, float min_level_pixels)
{
    int level = 0;
    while (level + 1 < pyramid->level_count && length >= min_level_pixels * (float)(2 << level))
        level++;
    return level;
}

void pyramid_sample(const image_pyramid *pyramid, int level, nine_point start, nine_point step,
                    int count, float values[])
{
    const float scale = 1.0F / (float)(1 << level);
    sample_line(&pyramid->levels[level], 0, point_scale(start, scale), point_scale(step, scale),
                count, values);
}

void pyramid_sample_bundle(const image_pyramid *pyramid, int level, const line_bundle *bundle,
                           int count, float values[][BUNDLE_SIZE])
{
    sample_bundle(&pyramid->levels[level], bundle, 1.0F / (float)(1 << level), count, values);
}

bool pyramid_contains(const image_pyramid *pyramid, nine_point point, float margin)
{
    return point.x >= margin && point.y >= margin &&
           point.x <= (float)pyramid->page->width - margin &&
           point.y <= (float)pyramid->page->height - margin;
}
