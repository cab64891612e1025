// JPEG decoder and encoder, using libjpeg-turbo.
#include "host/image/encode.h"
#include "host/image/exif.h"
#include "host/image/format.h"
#include "host/image/page_builder.h"

#include <setjmp.h>
#include <stdckdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <jerror.h>
#include <jpeglib.h>

// Encoders write about 10 progressive scans, and each takes a pass over the whole image.
constexpr int MAX_SCANS = 100;
constexpr int MAX_SCALE_DENOMINATOR = 8;
constexpr int EXIF_MARKER = JPEG_APP0 + 1;

// Turns libjpeg's errors into longjmp(), and records its warnings instead of printing them.
typedef struct {
    struct jpeg_error_mgr manager;
    jmp_buf jump_buffer;
    bool reached_end, has_lost_data;
} error_handler;

typedef struct {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_progress_mgr progress;
    error_handler handler;
    page_builder builder;
} jpeg_decoder;

static void jump_on_error(j_common_ptr jpeg)
{
    longjmp(((error_handler *)jpeg->err)->jump_buffer, 1);
}

static void record_warning(j_common_ptr jpeg, [[maybe_unused]] int level)
{
    error_handler *handler = (error_handler *)jpeg->err;
    int code = handler->manager.msg_code;
    if (code == JWRN_JPEG_EOF)
        handler->reached_end = true;
    if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC)
        handler->has_lost_data = true;
}

static struct jpeg_error_mgr *init_error_handler(error_handler *handler)
{
    jpeg_std_error(&handler->manager);
    handler->manager.error_exit = jump_on_error;
    handler->manager.emit_message = record_warning;
    return &handler->manager;
}

[[nodiscard]] static nine_error translate_error(j_common_ptr jpeg, nine_error error_code,
                                                const char *summary, error_info *error)
{
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY)
        return set_allocation_error(error, 0, "libjpeg's buffers");
    char cause[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, cause);
    return set_error(error, error_code, "%s (%s)", summary, cause);
}

static void check_scan_count(j_common_ptr jpeg)
{
    if (((j_decompress_ptr)jpeg)->input_scan_number > MAX_SCANS)
        ERREXIT1(jpeg, JERR_BAD_SCAN_SCRIPT, MAX_SCANS);
}

static int find_orientation(const struct jpeg_decompress_struct *jpeg)
{
    int orientation = 0;
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker && !orientation;
         marker = marker->next)
        orientation = exif_get_orientation(marker->data, marker->data_length);
    return orientation;
}

// Returns 1, 2, 4 or 8. libjpeg's other scales have no SIMD code and are slower.
static unsigned choose_scale_denominator(const stored_layout *layout, load_purpose purpose)
{
    unsigned min_factor = (unsigned)compute_reduction_factor(layout, LOAD_FOR_DRAWING);
    unsigned max_factor = (unsigned)compute_reduction_factor(layout, purpose), denominator = 1;
    while (denominator < MAX_SCALE_DENOMINATOR &&
           (denominator < min_factor || denominator * 2 <= max_factor))
        denominator *= 2;
    return denominator;
}

static void convert_cmyk_to_rgb(const uint8_t *cmyk, bool is_inverted, size_t pixel_count,
                                uint8_t *rgb)
{
    int inversion_mask = is_inverted ? 0 : UINT8_MAX;
    for (size_t x = 0; x < pixel_count; x++, cmyk += 4)
        for (int channel = 0; channel < 3; channel++)
            *rgb++ = (uint8_t)((cmyk[channel] ^ inversion_mask) * (cmyk[3] ^ inversion_mask) /
                               UINT8_MAX);
}

static void read_rows(jpeg_decoder *decoder)
{
    struct jpeg_decompress_struct *jpeg = &decoder->jpeg;
    JSAMPARRAY cmyk = nullptr;
    if (jpeg->out_color_space == JCS_CMYK) {
        JDIMENSION cmyk_row_size;
        if (ckd_mul(&cmyk_row_size, jpeg->output_width, 4))
            ERREXIT(jpeg, JERR_WIDTH_OVERFLOW);
        cmyk = jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE, cmyk_row_size, 1);
    }
    bool is_single_scan = !jpeg_has_multiple_scans(jpeg);
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = page_builder_get_row(&decoder->builder);
        jpeg_read_scanlines(jpeg, cmyk ? cmyk : &row, 1);
        if (is_single_scan && decoder->handler.reached_end && decoder->handler.has_lost_data)
            return;
        if (cmyk)
            convert_cmyk_to_rgb(cmyk[0], jpeg->saw_Adobe_marker, jpeg->output_width, row);
        page_builder_commit_row(&decoder->builder);
    }
}

// Does not return if libjpeg reports an error: see decode_catching_errors().
[[nodiscard]] static nine_error decode_image(jpeg_decoder *decoder, const input_file *file,
                                             load_purpose purpose, loaded_page *page,
                                             error_info *error)
{
    struct jpeg_decompress_struct *jpeg = &decoder->jpeg;
    jpeg_create_decompress(jpeg);
    decoder->progress.progress_monitor = check_scan_count;
    jpeg->progress = &decoder->progress;
    jpeg_mem_src(jpeg, file->bytes, file->size);
    jpeg_save_markers(jpeg, EXIF_MARKER, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);

    stored_layout layout = {jpeg->image_width, jpeg->image_height,
                            jpeg->num_components == 1 ? 1 : 3, find_orientation(jpeg)};
    nine_error error_code = image_check_size(layout.width, layout.height, error);
    if (error_code)
        return error_code;
    if (jpeg->out_color_space == JCS_UNKNOWN)
        ERREXIT(jpeg, JERR_CONVERSION_NOTIMPL);
    jpeg->scale_denom = choose_scale_denominator(&layout, purpose);
    page->is_reduced = jpeg->scale_denom > choose_scale_denominator(&layout, LOAD_FOR_DRAWING);
    jpeg_start_decompress(jpeg);

    layout.width = jpeg->output_width;
    layout.height = jpeg->output_height;
    error_code = page_builder_begin_unreduced(&decoder->builder, &layout, page, error);
    if (error_code)
        return error_code;
    page->scale = (float)jpeg->scale_denom;
    read_rows(decoder);
    if (decoder->handler.has_lost_data)
        page->warning = decoder->handler.reached_end ? WARNING_TRUNCATED : WARNING_CORRUPT;
    return NINE_OK;
}

[[nodiscard]] static nine_error decode_catching_errors(jpeg_decoder *decoder,
                                                       const input_file *file, load_purpose purpose,
                                                       loaded_page *page, error_info *error)
{
    decoder->jpeg.err = init_error_handler(&decoder->handler);
    if (setjmp(decoder->handler.jump_buffer) == 0)
        return decode_image(decoder, file, purpose, page, error);
    if (decoder->handler.reached_end)
        return set_error(error, NINE_ERROR_FORMAT, "the JPEG file is truncated");
    return translate_error((j_common_ptr)&decoder->jpeg, NINE_ERROR_FORMAT,
                           "the JPEG file is corrupt or uses an unsupported feature", error);
}

[[nodiscard]] static nine_error load_page(input_file *file, [[maybe_unused]] int page_number,
                                          load_purpose purpose, loaded_page *page,
                                          error_info *error)
{
    jpeg_decoder decoder = {};
    nine_error error_code = decode_catching_errors(&decoder, file, purpose, page, error);
    jpeg_destroy_decompress(&decoder.jpeg);
    return page_builder_finish(&decoder.builder, error_code, error);
}

static bool has_signature(const uint8_t *header, size_t size)
{
    return HAS_MAGIC(header, size, 0, "\xFF\xD8\xFF");
}

const format_loader jpeg_format = {
    .input_type = NINE_INPUT_PICTURE, .has_signature = has_signature, .load_page = load_page};

[[nodiscard]] static nine_error compress_image(struct jpeg_compress_struct *jpeg,
                                               const image_buffer *image, int quality, FILE *stream,
                                               error_info *error)
{
    if (setjmp(((error_handler *)jpeg->err)->jump_buffer) != 0)
        return translate_error((j_common_ptr)jpeg, NINE_ERROR_WRITE,
                               "cannot encode the image as JPEG: use PNG", error);
    jpeg_create_compress(jpeg);
    jpeg_stdio_dest(jpeg, stream);
    jpeg->image_width = (JDIMENSION)image->width;
    jpeg->image_height = (JDIMENSION)image->height;
    jpeg->input_components = image->channels;
    jpeg->in_color_space = image->channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, quality, TRUE);
    jpeg_start_compress(jpeg, TRUE);
    for (int y = 0; y < image->height; y++) {
        JSAMPROW row = image_get_row(image, y);
        jpeg_write_scanlines(jpeg, &row, 1);
    }
    jpeg_finish_compress(jpeg);
    return NINE_OK;
}

nine_error encode_jpeg(const image_buffer *image, int quality, byte_buffer *buffer,
                       error_info *error)
{
    FILE *stream = byte_buffer_open(buffer);
    if (!stream)
        return set_allocation_error(error, 0, "the JPEG output");
    error_handler handler = {};
    struct jpeg_compress_struct jpeg = {.err = init_error_handler(&handler)};
    nine_error error_code = compress_image(&jpeg, image, quality, stream, error);
    jpeg_destroy_compress(&jpeg);
    return byte_buffer_close(buffer, stream, error_code, error);
}
