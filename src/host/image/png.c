// PNG decoder and encoder, using libpng.
#include "host/image/encode.h"
#include "host/image/exif.h"
#include "host/image/format.h"
#include "host/image/page_builder.h"

#include <png.h>
#include <stdlib.h>

constexpr int COMPRESSION_LEVEL = 1; // 6 times as fast as the default; files are 1/6 larger

typedef struct {
    png_structp png;
    png_infop info;
    const uint8_t *next, *end;
    bool reached_end;
    page_builder builder;
    image_buffer stored;  // one decoded row, or the whole image if all interlace passes are used
    int stored_row_count; // rows of the whole image that at least one pass has written
} png_decoder;

static void jump_on_error(png_structp png, const char *cause)
{
    set_error(png_get_error_ptr(png), NINE_ERROR_FORMAT, "the PNG file cannot be decoded (%s)",
              cause);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp, const char *)
{
}

static void read_input(png_structp png, uint8_t *buffer, size_t size)
{
    png_decoder *decoder = png_get_io_ptr(png);
    if (size > (size_t)(decoder->end - decoder->next)) {
        decoder->reached_end = true;
        png_error(png, "unexpected end of file");
    }
    memcpy(buffer, decoder->next, size);
    decoder->next += size;
}

// Makes libpng output 8-bit gray, RGB or RGBA. Returns the number of interlace passes.
static int configure_transforms(const png_decoder *decoder)
{
    png_set_expand(decoder->png);
    png_set_scale_16(decoder->png);
    if (png_get_color_type(decoder->png, decoder->info) & PNG_COLOR_MASK_ALPHA ||
        png_get_valid(decoder->png, decoder->info, PNG_INFO_tRNS))
        png_set_gray_to_rgb(decoder->png);
    int pass_count = png_set_interlace_handling(decoder->png);
    png_read_update_info(decoder->png, decoder->info);
    return pass_count;
}

static int find_orientation(const png_decoder *decoder)
{
    png_uint_32 size;
    png_bytep block;
    return png_get_eXIf_1(decoder->png, decoder->info, &size, &block)
               ? exif_get_orientation(block, size)
               : 0;
}

static void add_stored_row(png_decoder *decoder, int y)
{
    (decoder->stored.channels == 4 ? page_builder_add_rgba_row : page_builder_add_row)(
        &decoder->builder, image_get_row(&decoder->stored, y));
}

// Reads a non-interlaced image, or an interlaced one that is being downscaled. The last interlace
// pass has every odd row complete, so each such row is used twice.
static void read_last_pass(png_decoder *decoder, int pass_count)
{
    for (int pass = 0; pass < pass_count; pass++)
        for (int y = 0; y < decoder->builder.height; y++) {
            png_read_row(decoder->png, decoder->stored.pixels, nullptr);
            if (pass == pass_count - 1 &&
                (pass_count == 1 || y % 2 == 1 || y == decoder->builder.height - 1))
                while (decoder->builder.input_row_count <= y)
                    add_stored_row(decoder, 0);
        }
}

// Reads an interlaced image into `stored`. Each pass fills whole blocks, so a truncated file still
// gives a coarse image.
static void read_all_passes(png_decoder *decoder, int pass_count)
{
    for (int pass = 0; pass < pass_count; pass++)
        for (int y = 0; y < decoder->builder.height; y++) {
            png_read_row(decoder->png, nullptr, image_get_row(&decoder->stored, y));
            if (y >= decoder->stored_row_count)
                decoder->stored_row_count = y + 1;
        }
}

[[nodiscard]] static nine_error decode_image(png_decoder *decoder, load_purpose purpose,
                                             loaded_page *page, error_info *error)
{
    png_set_read_fn(decoder->png, decoder, read_input);
    png_set_user_limits(decoder->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
#ifdef PNG_IGNORE_ADLER32
    png_set_option(decoder->png, PNG_IGNORE_ADLER32, PNG_OPTION_ON); // each chunk has a CRC
#endif
    png_read_info(decoder->png, decoder->info);
    stored_layout layout = {png_get_image_width(decoder->png, decoder->info),
                            png_get_image_height(decoder->png, decoder->info), 0,
                            find_orientation(decoder)};
    nine_error error_code = image_check_size(layout.width, layout.height, error);
    if (error_code)
        return error_code;
    const bool is_color = png_get_color_type(decoder->png, decoder->info) & PNG_COLOR_MASK_COLOR;
    int pass_count = configure_transforms(decoder);
    const int channels = png_get_channels(decoder->png, decoder->info);
    layout.channels = is_color ? 3 : 1;
    error_code = page_builder_begin(&decoder->builder, &layout, purpose, page, error);
    const bool needs_all_passes = pass_count > 1 && decoder->builder.factor == 1;
    if (!error_code)
        error_code = image_create(&decoder->stored, decoder->builder.width,
                                  needs_all_passes ? decoder->builder.height : 1, channels, error);
    if (error_code)
        return error_code;
    for (int y = 0; y < decoder->stored.height; y++)
        memset(image_get_row(&decoder->stored, y), UINT8_MAX,
               png_get_rowbytes(decoder->png, decoder->info));
    (needs_all_passes ? read_all_passes : read_last_pass)(decoder, pass_count);
    return NINE_OK;
}

// An error after the page was allocated becomes a warning, and the rows decoded so far are kept.
[[nodiscard]] static nine_error decode_catching_errors(png_decoder *decoder, load_purpose purpose,
                                                       loaded_page *page, error_info *error)
{
    if (setjmp(png_jmpbuf(decoder->png)) == 0)
        return decode_image(decoder, purpose, page, error);
    page->warning = decoder->reached_end ? WARNING_TRUNCATED : WARNING_CORRUPT;
    return decoder->builder.page ? NINE_OK : NINE_ERROR_FORMAT;
}

[[nodiscard]] static nine_error load_page(input_file *file, [[maybe_unused]] int page_number,
                                          load_purpose purpose, loaded_page *page,
                                          error_info *error)
{
    png_decoder decoder = {.next = file->bytes, .end = file->bytes + file->size};
    decoder.png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, error, jump_on_error, ignore_warning);
    decoder.info = png_create_info_struct(decoder.png);
    nine_error error_code = decoder.info ? decode_catching_errors(&decoder, purpose, page, error)
                                         : set_allocation_error(error, 0, "the PNG decoder");
    png_destroy_read_struct(&decoder.png, &decoder.info, nullptr);
    for (int y = 0; y < decoder.stored_row_count; y++)
        add_stored_row(&decoder, y);
    image_free(&decoder.stored);
    return page_builder_finish(&decoder.builder, error_code, error);
}

static bool has_signature(const uint8_t *header, size_t size)
{
    return HAS_MAGIC(header, size, 0, "\x89PNG\r\n\x1A\n");
}

const format_loader png_format = {
    .input_type = NINE_INPUT_PICTURE, .has_signature = has_signature, .load_page = load_page};

[[nodiscard]] static nine_error compress_image(png_structp png, png_infop info,
                                               const image_buffer *image, FILE *stream,
                                               error_info *error)
{
    if (setjmp(png_jmpbuf(png)) != 0)
        return set_allocation_error(error, 0, "the PNG output");
    png_init_io(png, stream);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_IHDR(png, info, (png_uint_32)image->width, (png_uint_32)image->height, 8,
                 image->channels == 1 ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_compression_level(png, COMPRESSION_LEVEL);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB);
    png_write_info(png, info);
    for (int y = 0; y < image->height; y++)
        png_write_row(png, image_get_row(image, y));
    png_write_end(png, nullptr);
    return NINE_OK;
}

nine_error encode_png(const image_buffer *image, byte_buffer *buffer, error_info *error)
{
    FILE *stream = byte_buffer_open(buffer);
    if (!stream)
        return set_allocation_error(error, 0, "the PNG output");
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, error, jump_on_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    nine_error error_code = info ? compress_image(png, info, image, stream, error)
                                 : set_allocation_error(error, 0, "the PNG output");
    png_destroy_write_struct(&png, &info);
    return byte_buffer_close(buffer, stream, error_code, error);
}
