// Allocates images, within a size limit.
#include "core/base/image.h"

#include <inttypes.h>
#include <stdckdint.h>
#include <stdlib.h>

constexpr int64_t MEGAPIXEL = 1'000'000;
constexpr int MAX_MEGAPIXELS = 250;

nine_error image_check_size(int64_t width, int64_t height, error_info *error)
{
    if (width <= 0 || height <= 0)
        return set_error(error, NINE_ERROR_FORMAT,
                         "the image has no pixels: its size is %" PRId64 " x %" PRId64, width,
                         height);
    int64_t pixel_count;
    if (ckd_mul(&pixel_count, width, height) || pixel_count > MAX_MEGAPIXELS * MEGAPIXEL)
        return set_error(error, NINE_ERROR_LIMIT,
                         "%" PRId64 " x %" PRId64
                         " pixels is over the limit of %d megapixels per page: downscale the image",
                         width, height, MAX_MEGAPIXELS);
    return NINE_OK;
}

nine_error image_create(image_buffer *image, int width, int height, int channels, error_info *error)
{
    *image = (image_buffer){};
    const nine_error error_code = image_check_size(width, height, error);
    if (error_code)
        return error_code;
    // Within the size limit, this product fits even a 32-bit size_t.
    const size_t byte_count = (size_t)width * (size_t)height * (size_t)channels;
    uint8_t *pixels = malloc(byte_count);
    if (!pixels)
        return set_allocation_error(error, byte_count, "a %d x %d image", width, height);
    *image = (image_buffer){pixels, width, height, channels};
    return NINE_OK;
}

void image_free(image_buffer *image)
{
    free(image->pixels);
    *image = (image_buffer){};
}

void image_convert_to_gray_if_colorless(image_buffer *image)
{
    size_t pixel_count = (size_t)image->width * image->height;
    uint8_t *pixels = image->pixels;
    if (image->channels == 1 || pixel_count == 0)
        return;
    for (size_t i = 0; i < 3 * pixel_count; i += 3)
        if (pixels[i] != pixels[i + 1] || pixels[i] != pixels[i + 2])
            return;
    for (size_t i = 0; i < pixel_count; i++)
        pixels[i] = pixels[3 * i];
    uint8_t *shrunk_pixels = realloc(pixels, pixel_count);
    image->pixels = shrunk_pixels ? shrunk_pixels : pixels;
    image->channels = 1;
}
