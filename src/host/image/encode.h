// Encodes images and data into memory. Encoded images have no metadata.
#ifndef NINE_HOST_IMAGE_ENCODE_H
#define NINE_HOST_IMAGE_ENCODE_H

#include "core/base/image.h"

#include <stdio.h>

typedef struct {
    char *bytes; // the caller frees it with free(); nullptr after a failure
    size_t size;
} byte_buffer;

constexpr int JPEG_PHOTO_QUALITY = 90;

// Encodes `image` as a JPEG file in `buffer`. `quality` is from 1 to 100. Returns
// NINE_ERROR_MEMORY, or NINE_ERROR_WRITE if libjpeg rejects the image.
[[nodiscard]] nine_error encode_jpeg(const image_buffer *image, int quality, byte_buffer *buffer,
                                     error_info *error);

// Encodes `image` as a PNG file in `buffer`. Fails only if out of memory.
[[nodiscard]] nine_error encode_png(const image_buffer *image, byte_buffer *buffer,
                                    error_info *error);

// Compresses `size` bytes into `deflated`, in zlib format. Fails only if out of memory.
[[nodiscard]] nine_error encode_deflated(const void *bytes, size_t size, byte_buffer *deflated,
                                         error_info *error);

// Returns a stream that writes to `buffer`, or nullptr if out of memory. `buffer` is valid after
// byte_buffer_close().
FILE *byte_buffer_open(byte_buffer *buffer);

// Closes a stream from byte_buffer_open(). `error_code` is the result of the code that wrote to it.
// Returns `error_code`, or NINE_ERROR_MEMORY if a write failed, and frees `buffer` unless the
// result is NINE_OK.
[[nodiscard]] nine_error byte_buffer_close(byte_buffer *buffer, FILE *stream, nine_error error_code,
                                           error_info *error);

#endif
