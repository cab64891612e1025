// zlib compression and in-memory output streams. The image encoders are in jpeg.c and png.c.
#include "host/image/encode.h"

#include <stdlib.h>
#include <zlib.h>

constexpr int COMPRESSION_LEVEL = 3; // the slowest without lazy matching

nine_error encode_deflated(const void *bytes, size_t size, byte_buffer *deflated, error_info *error)
{
    uLongf compressed_size = compressBound(size);
    *deflated = (byte_buffer){};
    char *compressed = malloc(compressed_size);
    if (!compressed ||
        compress2((Bytef *)compressed, &compressed_size, bytes, size, COMPRESSION_LEVEL) != Z_OK) {
        free(compressed);
        return set_allocation_error(error, compressed_size, "compressed data");
    }
    *deflated = (byte_buffer){compressed, compressed_size};
    return NINE_OK;
}

FILE *byte_buffer_open(byte_buffer *buffer)
{
    *buffer = (byte_buffer){};
    return open_memstream(&buffer->bytes, &buffer->size);
}

nine_error byte_buffer_close(byte_buffer *buffer, FILE *stream, nine_error error_code,
                             error_info *error)
{
    bool has_write_error = ferror(stream);
    if ((fclose(stream) != 0 || has_write_error || !buffer->bytes) && !error_code)
        error_code = set_allocation_error(error, 0, "an output buffer");
    if (error_code) {
        free(buffer->bytes);
        *buffer = (byte_buffer){};
    }
    return error_code;
}
