// The interface between source.c and the loader of each file format.
#ifndef NINE_HOST_IMAGE_FORMAT_H
#define NINE_HOST_IMAGE_FORMAT_H

#include "core/base/cancellation.h"
#include "host/image/encryption_info.h"
#include "host/image/loaded_page.h"

#include <string.h>

// An open input. A single image is always in `bytes`; a PDF, TIFF or ZIP may have only
// `descriptor`.
typedef struct {
    const uint8_t *bytes; // the whole file, or nullptr if it must be read from `descriptor`
    int descriptor;       // seekable, or -1 if there is only `bytes`
    uint64_t size;
    const cancellation_token *cancellation; // may be nullptr
    int skipped_file_count;                 // set by `open`: archive members that have no pages
    encryption_info encryption;             // set by `open`
    void *state;                            // private to the loader; allocated by `open`
} input_file;

typedef struct {
    nine_input input_type;
    // Whether `header`, the first `size` bytes of a file (at most SNIFF_SIZE), is of this format.
    bool (*has_signature)(const uint8_t *header, size_t size);
    // Decodes page `page_number`, counted from 1, into `page`, which is zeroed except for
    // `background`. On failure, `page` has no pixels.
    nine_error (*load_page)(input_file *file, int page_number, load_purpose purpose,
                            loaded_page *page, error_info *error);
    // Multi-page formats only. `password` may be nullptr. `close` is called whenever `open` has set
    // `file->state`, even if `open` then failed.
    nine_error (*open)(input_file *file, const char *password, int *page_count, error_info *error);
    void (*close)(input_file *file);
    // Appends the words of the page's text layer to `words`. nullptr if the format has none.
    nine_error (*read_words)(input_file *file, int page_number, word_list *words,
                             error_info *error);
} format_loader;

extern const format_loader jpeg_format, png_format, webp_format, heif_format, gif_format,
    bmp_format, pnm_format, tiff_format, pdf_format, zip_format, unsupported_format;

// For a `header` that matches `unsupported_format`: sets a message that names the format and how to
// convert it, and returns NINE_ERROR_FORMAT.
[[nodiscard]] nine_error set_unsupported_format_error(const uint8_t *header, size_t size,
                                                      error_info *error);

// Whether the string literal `magic`, without its terminator, is at `offset` in the `size` bytes of
// `header`.
#define HAS_MAGIC(header, size, offset, magic) \
    ((size) >= (offset) + sizeof(magic) - 1 && \
     memcmp((header) + (offset), magic, sizeof(magic) - 1) == 0)

// Reads an unsigned integer of `byte_count` bytes, from 1 to 4.
static inline uint32_t read_unsigned(const uint8_t *bytes, int byte_count, bool is_big_endian)
{
    uint32_t value = 0;
    for (int i = 0; i < byte_count; i++)
        value = value << 8 | bytes[is_big_endian ? i : byte_count - 1 - i];
    return value;
}

#endif
