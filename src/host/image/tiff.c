// Multi-page TIFF decoder, using libtiff.
#include "host/image/format.h"
#include "host/image/page_builder.h"

#include <math.h>
#include <stdckdint.h>
#include <stdlib.h>
#include <tiffio.h>
#include <unistd.h>

constexpr int MAX_ALLOCATION_BYTES = 800 << 20; // one uncompressed strip of the largest RGB page
constexpr int MAX_BAND_PIXELS = 32 << 20;
constexpr int MAX_STRETCH = 4;
constexpr int ERROR_MESSAGE_SIZE = 1024; // the buffer size that TIFFRGBAImageBegin() requires
constexpr double MIN_STRETCH = 1.1;      // a fine fax, at 204 x 196 dpi, is treated as square
constexpr float CENTIMETERS_PER_INCH = 2.54F;

typedef struct {
    input_file *file;
    uint64_t position;
    TIFF *tiff;
    bool has_decode_error, reached_end;
    uint64_t page_offsets[MAX_PAGES + 1]; // file offsets of the pages' directories; 0 if unreadable
} tiff_document;

// The state for decoding one page. `width` and `height` are the stored size, and `builder` has the
// size after aspect ratio correction.
typedef struct {
    uint32_t width, height;
    size_t row_size; // in bytes
    uint8_t *row;    // the stored row, as gray or RGB
    page_builder builder;
} page_decoder;

static tmsize_t read_input(thandle_t handle, void *buffer, tmsize_t requested_size)
{
    tiff_document *document = handle;
    uint64_t remaining_size =
        document->position < document->file->size ? document->file->size - document->position : 0;
    tmsize_t count =
        (uint64_t)requested_size < remaining_size ? requested_size : (tmsize_t)remaining_size;
    if (count > 0 && document->file->bytes)
        memcpy(buffer, document->file->bytes + document->position, (size_t)count);
    else if (count > 0)
        count = pread(document->file->descriptor, buffer, (size_t)count, (off_t)document->position);
    document->position += count > 0 ? (uint64_t)count : 0;
    document->reached_end |= count < requested_size;
    return count;
}

static toff_t seek_input(thandle_t handle, toff_t offset, int whence)
{
    tiff_document *document = handle;
    document->position = offset + (whence == SEEK_CUR   ? document->position
                                   : whence == SEEK_END ? document->file->size
                                                        : 0);
    return document->position;
}

static toff_t get_input_size(thandle_t handle)
{
    return ((tiff_document *)handle)->file->size;
}

static int ignore_close(thandle_t)
{
    return 0;
}

static int record_error(TIFF *, void *handle, const char *, const char *, va_list)
{
    ((tiff_document *)handle)->has_decode_error = true;
    return 1;
}

// Most warnings concern unusual tags, but the fax and JPEG codecs report corrupt data only as a
// warning. Returning 1 stops libtiff from printing it.
static int record_warning(TIFF *tiff, void *handle, const char *module, const char *format,
                          va_list arguments)
{
    bool is_from_codec = module && (strstr(module, "Fax") || strstr(module, "JPEGLib"));
    return is_from_codec ? record_error(tiff, handle, module, format, arguments) : 1;
}

static uint16_t get_uint16_field(TIFF *tiff, uint32_t tag)
{
    uint16_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

static uint32_t get_uint32_field(TIFF *tiff, uint32_t tag)
{
    uint32_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

// Fills `page_offsets`, skipping thumbnails and masks. Returns the page count, at most MAX_PAGES +
// 1. An unreadable directory counts as the last page, so that loading it reports the error.
static int list_pages(tiff_document *document)
{
    int page_count = 0;
    for (bool has_next = true; has_next && page_count <= MAX_PAGES;) {
        if (!(get_uint32_field(document->tiff, TIFFTAG_SUBFILETYPE) &
              (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)))
            document->page_offsets[page_count++] = TIFFCurrentDirOffset(document->tiff);
        has_next = !TIFFLastDirectory(document->tiff);
        if (has_next && !TIFFReadDirectory(document->tiff))
            return page_count + 1;
    }
    if (page_count == 0)
        document->page_offsets[page_count++] = TIFFCurrentDirOffset(document->tiff);
    return page_count;
}

[[nodiscard]] static nine_error open_document(input_file *file,
                                              [[maybe_unused]] const char *password,
                                              int *page_count, error_info *error)
{
    tiff_document *document = file->state = calloc(1, sizeof *document);
    TIFFOpenOptions *options = document ? TIFFOpenOptionsAlloc() : nullptr;
    if (!options)
        return set_allocation_error(error, sizeof *document, "a TIFF document");
    document->file = file;
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, MAX_ALLOCATION_BYTES);
    TIFFOpenOptionsSetErrorHandlerExtR(options, record_error, document);
    TIFFOpenOptionsSetWarningHandlerExtR(options, record_warning, document);
    document->tiff = TIFFClientOpenExt("", "rm", document, read_input, read_input, seek_input,
                                       ignore_close, get_input_size, nullptr, nullptr, options);
    TIFFOpenOptionsFree(options);
    if (!document->tiff)
        return set_error(error, NINE_ERROR_FORMAT, "the TIFF file is truncated or corrupt");
    *page_count = list_pages(document);
    return NINE_OK;
}

static void close_document(input_file *file)
{
    tiff_document *document = file->state;
    if (document->tiff)
        TIFFClose(document->tiff);
    free(document);
}

// Stretches one side of `layout` so that pixels are square, which a fax's are not. Returns the
// resolution in dpi, or 0 if the file does not state it.
static float correct_aspect_ratio(TIFF *tiff, stored_layout *layout)
{
    float x_resolution = 0, y_resolution = 0;
    TIFFGetField(tiff, TIFFTAG_XRESOLUTION, &x_resolution);
    TIFFGetField(tiff, TIFFTAG_YRESOLUTION, &y_resolution);
    if (!(x_resolution > 0 && y_resolution > 0))
        return 0;
    double stretch = fmaxf(x_resolution, y_resolution) / fminf(x_resolution, y_resolution);
    int64_t *side = x_resolution > y_resolution ? &layout->height : &layout->width;
    if (stretch > MIN_STRETCH && stretch <= MAX_STRETCH)
        *side = llround((double)*side * stretch);
    uint16_t unit = get_uint16_field(tiff, TIFFTAG_RESOLUTIONUNIT);
    float units_per_inch = unit == RESUNIT_CENTIMETER ? CENTIMETERS_PER_INCH : 1;
    return unit == RESUNIT_NONE ? 0 : fmaxf(x_resolution, y_resolution) * units_per_inch;
}

// Passes stored row `y` to the builder, repeating the row or its pixels if the page is stretched.
static void emit_row(page_decoder *decoder, uint32_t y)
{
    page_builder *builder = &decoder->builder;
    size_t channels = (size_t)builder->channels, width = (size_t)builder->width;
    while (builder->input_row_count < (int64_t)(y + 1) * builder->height / decoder->height) {
        uint8_t *output = page_builder_get_row(builder);
        if (width == decoder->width)
            memcpy(output, decoder->row, width * channels);
        else
            for (size_t x = 0; x < width; x++)
                memcpy(output + x * channels, decoder->row + x * decoder->width / width * channels,
                       channels);
        page_builder_commit_row(builder);
    }
}

// Whether the page has a typical scanner format (bilevel, 8-bit gray or 8-bit RGB, in strips),
// which can be read one row at a time whatever the strip height.
static bool can_read_scanlines(TIFF *tiff, uint16_t photometric)
{
    int bits_per_sample = get_uint16_field(tiff, TIFFTAG_BITSPERSAMPLE);
    int sample_count = get_uint16_field(tiff, TIFFTAG_SAMPLESPERPIXEL);
    if (TIFFIsTiled(tiff))
        return false;
    if (photometric == PHOTOMETRIC_RGB)
        return bits_per_sample == 8 && sample_count == 3 &&
               get_uint16_field(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG;
    return sample_count == 1 &&
           (bits_per_sample == 1 ? photometric <= PHOTOMETRIC_MINISBLACK
                                 : bits_per_sample == 8 && photometric == PHOTOMETRIC_MINISBLACK);
}

[[nodiscard]] static nine_error read_scanlines(TIFF *tiff, uint16_t photometric,
                                               page_decoder *decoder, error_info *error)
{
    const size_t sample_count = decoder->row_size;
    const size_t scanline_size = TIFFScanlineSize64(tiff);
    bool is_bilevel = get_uint16_field(tiff, TIFFTAG_BITSPERSAMPLE) == 1;
    uint8_t *scanline = calloc(scanline_size > sample_count ? scanline_size : sample_count, 1);
    if (!scanline)
        return set_allocation_error(error, scanline_size, "a TIFF scanline");
    for (uint32_t y = 0; y < decoder->height && TIFFReadScanline(tiff, scanline, y, 0) > 0; y++) {
        if (is_bilevel)
            unpack_bilevel_row(scanline, sample_count, photometric == PHOTOMETRIC_MINISWHITE,
                               decoder->row);
        else
            memcpy(decoder->row, scanline, sample_count);
        emit_row(decoder, y);
    }
    free(scanline);
    return NINE_OK;
}

// Blends RGBA `pixels` into `decoder->row`. It first undoes libtiff's premultiplication by alpha.
static void blend_row(const uint32_t *pixels, page_decoder *decoder)
{
    for (size_t x = 0; x < decoder->width; x++) {
        const uint32_t alpha = TIFFGetA(pixels[x]);
        uint8_t rgba[4] = {[3] = (uint8_t)alpha};
        for (int channel = 0; alpha && channel < 3; channel++) {
            const uint32_t sample = (pixels[x] >> 8 * channel & UINT8_MAX) * UINT8_MAX / alpha;
            rgba[channel] = sample < UINT8_MAX ? (uint8_t)sample : UINT8_MAX;
        }
        page_builder_blend_pixel(&decoder->builder, rgba,
                                 decoder->row + x * (size_t)decoder->builder.channels);
    }
}

// Reads any other format through libtiff's RGBA converter, one strip or row of tiles at a time.
[[nodiscard]] static nine_error read_rgba_bands(TIFF *tiff, page_decoder *decoder,
                                                error_info *error)
{
    TIFFRGBAImage converter;
    char message[ERROR_MESSAGE_SIZE];
    if (!TIFFRGBAImageBegin(&converter, tiff, true, message))
        return set_error(error, NINE_ERROR_FORMAT,
                         "unsupported TIFF pixel format: save it as PNG (%.*s)",
                         (int)strcspn(message, "\n"), message);
    converter.req_orientation = converter.orientation;
    uint32_t band_height =
        get_uint32_field(tiff, TIFFIsTiled(tiff) ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP);
    if (band_height == 0 || band_height > decoder->height)
        band_height = decoder->height;
    while (band_height > 1 && (uint64_t)band_height * decoder->width > MAX_BAND_PIXELS)
        band_height /= 2;
    size_t pixel_count;
    uint32_t *pixels = ckd_mul(&pixel_count, band_height, decoder->width)
                           ? nullptr
                           : calloc(pixel_count, sizeof *pixels);
    nine_error error_code = pixels ? NINE_OK
                                   : set_allocation_error(error, 0, "a %u x %u band of a TIFF page",
                                                          decoder->width, band_height);
    for (uint32_t top = 0; pixels && top < decoder->height; top += band_height) {
        uint32_t row_count =
            decoder->height - top < band_height ? decoder->height - top : band_height;
        converter.row_offset = (int)top;
        if (!TIFFRGBAImageGet(&converter, pixels, decoder->width, row_count))
            break;
        for (uint32_t y = 0; y < row_count; y++) {
            blend_row(pixels + (size_t)y * decoder->width, decoder);
            emit_row(decoder, top + y);
        }
    }
    free(pixels);
    TIFFRGBAImageEnd(&converter);
    return error_code;
}

[[nodiscard]] static nine_error decode_page(TIFF *tiff, load_purpose purpose, page_decoder *decoder,
                                            loaded_page *page, error_info *error)
{
    uint16_t photometric = get_uint16_field(tiff, TIFFTAG_PHOTOMETRIC);
    decoder->width = get_uint32_field(tiff, TIFFTAG_IMAGEWIDTH);
    decoder->height = get_uint32_field(tiff, TIFFTAG_IMAGELENGTH);
    stored_layout layout = {decoder->width, decoder->height,
                            photometric <= PHOTOMETRIC_MINISBLACK ? 1 : 3,
                            get_uint16_field(tiff, TIFFTAG_ORIENTATION)};
    page->dpi = correct_aspect_ratio(tiff, &layout);
    nine_error error_code = page_builder_begin(&decoder->builder, &layout, purpose, page, error);
    if (error_code)
        return error_code;
    if (ckd_mul(&decoder->row_size, decoder->width, layout.channels) ||
        !(decoder->row = malloc(decoder->row_size)))
        return set_allocation_error(error, decoder->row_size, "a TIFF row");
    return can_read_scanlines(tiff, photometric) ? read_scanlines(tiff, photometric, decoder, error)
                                                 : read_rgba_bands(tiff, decoder, error);
}

[[nodiscard]] static nine_error load_page(input_file *file, int page_number, load_purpose purpose,
                                          loaded_page *page, error_info *error)
{
    tiff_document *document = file->state;
    if (!document->page_offsets[page_number - 1] ||
        !TIFFSetSubDirectory(document->tiff, document->page_offsets[page_number - 1]))
        return set_error(error, NINE_ERROR_FORMAT,
                         "the TIFF file is truncated or corrupt from page %d on", page_number);
    document->has_decode_error = document->reached_end = false;
    page_decoder decoder = {};
    nine_error error_code = decode_page(document->tiff, purpose, &decoder, page, error);
    free(decoder.row);
    if (document->has_decode_error)
        page->warning = document->reached_end ? WARNING_TRUNCATED : WARNING_CORRUPT;
    return page_builder_finish(&decoder.builder, error_code, error);
}

static bool has_signature(const uint8_t *header, size_t size)
{
    return HAS_MAGIC(header, size, 0, "II*\0") || HAS_MAGIC(header, size, 0, "MM\0*") ||
           HAS_MAGIC(header, size, 0, "II+\0") || HAS_MAGIC(header, size, 0, "MM\0+");
}

const format_loader tiff_format = {.input_type = NINE_INPUT_TIFF,
                                   .has_signature = has_signature,
                                   .load_page = load_page,
                                   .open = open_document,
                                   .close = close_document};
