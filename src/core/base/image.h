// An 8-bit grayscale or RGB image in memory.
#ifndef NINE_BASE_IMAGE_H
#define NINE_BASE_IMAGE_H

#include "core/base/error.h"

typedef struct {
    uint8_t *pixels;   // row-major from the top left, with interleaved channels and no padding
    int width, height; // in pixels
    int channels;      // 1 for grayscale, 3 for RGB
} image_buffer;

// Returns NINE_ERROR_FORMAT if `width` or `height` is not positive, and NINE_ERROR_LIMIT if their
// product exceeds 250 megapixels.
[[nodiscard]] nine_error image_check_size(int64_t width, int64_t height, error_info *error);

// Allocates uninitialized pixels, which the caller releases with image_free(). Returns an error of
// image_check_size() or NINE_ERROR_MEMORY, and then leaves `image` zeroed.
[[nodiscard]] nine_error image_create(image_buffer *image, int width, int height, int channels,
                                      error_info *error);

// Frees the pixels and zeroes `image`. Does nothing to a zeroed image.
void image_free(image_buffer *image);

// Reduces an RGB `image` to one channel if every pixel is gray. Most books have no color, and every
// later stage is faster on one channel.
void image_convert_to_gray_if_colorless(image_buffer *image);

// Returns the address of the first pixel of row `y`, for 0 <= y < height.
static inline uint8_t *image_get_row(const image_buffer *image, int y)
{
    return image->pixels + (size_t)y * (size_t)image->width * (size_t)image->channels;
}

#endif
