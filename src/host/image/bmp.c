// BMP decoder for all bit depths, bit fields and run-length encoding (RLE). Leptonica's reader
// supports only uncompressed files.
#include "host/image/format.h"
#include "host/image/page_builder.h"

#include <stdckdint.h>

constexpr int FILE_HEADER_SIZE = 14;
constexpr int CORE_HEADER_SIZE = 12; // the OS/2 header
constexpr int INFO_HEADER_SIZE = 40;
constexpr int ALPHA_HEADER_SIZE = 56; // the smallest header with an alpha mask
constexpr int MAX_HEADER_SIZE = 124;
constexpr int PALETTE_SIZE = 256;

// Byte offsets in the file. The sizes of the fields after the width depend on the header.
constexpr int PIXEL_DATA_FIELD_OFFSET = 10;
constexpr int WIDTH_FIELD_OFFSET = 18;
constexpr int COMPRESSION_FIELD_OFFSET = 30;

typedef enum : uint32_t {
    COMPRESSION_NONE,
    COMPRESSION_RLE8,
    COMPRESSION_RLE4,
    COMPRESSION_BIT_FIELDS
} bmp_compression;

// The codes that follow a zero count in RLE data. A larger code starts that many literal pixels.
typedef enum : uint8_t { RLE_END_OF_ROW, RLE_END_OF_IMAGE, RLE_DELTA } rle_escape;

typedef struct {
    const input_file *file;
    stored_layout layout;
    uint64_t read_offset; // the offset of the pixels not yet read
    uint32_t bit_depth;
    bmp_compression compression;
    uint32_t masks[4]; // red, green, blue, alpha
    uint8_t palette[PALETTE_SIZE][3];
} bmp_decoder;

// Reads a little-endian integer. Returns 0 past the end of the file.
static uint32_t read_field(const input_file *file, uint64_t offset, int byte_count)
{
    return offset + byte_count <= file->size
               ? read_unsigned(file->bytes + offset, byte_count, false)
               : 0;
}

static void read_masks_and_palette(bmp_decoder *decoder, uint32_t header_size)
{
    static const uint32_t masks_16[4] = {0x7C00, 0x3E0, 0x1F},
                          masks_24[4] = {0xFF0000, 0xFF00, 0xFF};
    memcpy(decoder->masks, decoder->bit_depth == 16 ? masks_16 : masks_24, sizeof decoder->masks);
    for (int i = 0; decoder->compression == COMPRESSION_BIT_FIELDS &&
                    i < (header_size < ALPHA_HEADER_SIZE ? 3 : 4);
         i++)
        decoder->masks[i] =
            read_field(decoder->file, FILE_HEADER_SIZE + INFO_HEADER_SIZE + 4 * i, 4);
    uint32_t entry_size = header_size == CORE_HEADER_SIZE ? 3 : 4;
    for (int i = 0; i < PALETTE_SIZE; i++)
        for (int channel = 0; channel < 3; channel++)
            decoder->palette[i][channel] = (uint8_t)read_field(
                decoder->file, FILE_HEADER_SIZE + header_size + i * entry_size + 2 - channel, 1);
}

// Returns false if the compression method or bit depth is unsupported.
static bool read_header(bmp_decoder *decoder)
{
    uint32_t header_size = read_field(decoder->file, FILE_HEADER_SIZE, 4);
    bool is_core_header = header_size == CORE_HEADER_SIZE;
    int dimension_size = is_core_header ? 2 : 4;
    int64_t height =
        (int32_t)read_field(decoder->file, WIDTH_FIELD_OFFSET + dimension_size, dimension_size);
    // A positive height means that rows are stored bottom-up, which is EXIF orientation 4.
    decoder->layout =
        (stored_layout){(int32_t)read_field(decoder->file, WIDTH_FIELD_OFFSET, dimension_size),
                        height < 0 ? -height : height, 3, height < 0 ? 1 : 4};
    decoder->read_offset = read_field(decoder->file, PIXEL_DATA_FIELD_OFFSET, 4);
    decoder->bit_depth = read_field(decoder->file, WIDTH_FIELD_OFFSET + 2 * dimension_size + 2, 2);
    decoder->compression =
        is_core_header ? COMPRESSION_NONE : read_field(decoder->file, COMPRESSION_FIELD_OFFSET, 4);
    read_masks_and_palette(decoder, header_size);
    if (decoder->compression == COMPRESSION_RLE8 || decoder->compression == COMPRESSION_RLE4)
        return decoder->bit_depth == (decoder->compression == COMPRESSION_RLE8 ? 8 : 4);
    return decoder->compression <= COMPRESSION_BIT_FIELDS && decoder->bit_depth > 0 &&
           (32 % decoder->bit_depth == 0 || decoder->bit_depth == 24);
}

// Scales the bits of `pixel` under `mask` to 0..255. Without a mask, returns 255 (opaque).
static int extract_channel(uint32_t pixel, uint32_t mask)
{
    return mask ? (int)((uint64_t)(pixel & mask) * UINT8_MAX / mask) : UINT8_MAX;
}

static void unpack_row(const bmp_decoder *decoder, const uint8_t *row, page_builder *builder)
{
    uint8_t *rgb = page_builder_get_row(builder);
    for (size_t x = 0; x < (size_t)decoder->layout.width; x++, rgb += 3) {
        const uint8_t *stored = row + x * decoder->bit_depth / 8;
        if (decoder->bit_depth <= 8) {
            memcpy(rgb, decoder->palette[get_packed_sample(row, x, (int)decoder->bit_depth)], 3);
        } else if (decoder->bit_depth >= 24 && decoder->compression == COMPRESSION_NONE) {
            for (int channel = 0; channel < 3; channel++)
                rgb[channel] = stored[2 - channel];
        } else {
            uint32_t pixel = read_unsigned(stored, (int)decoder->bit_depth / 8, false);
            uint8_t rgba[4];
            for (int channel = 0; channel < 4; channel++)
                rgba[channel] = (uint8_t)extract_channel(pixel, decoder->masks[channel]);
            page_builder_blend_pixel(builder, rgba, rgb);
        }
    }
}

static void read_uncompressed_rows(bmp_decoder *decoder, page_builder *builder)
{
    uint64_t bits_per_row;
    if (ckd_mul(&bits_per_row, decoder->layout.width, decoder->bit_depth))
        return;
    while (builder->input_row_count < builder->height &&
           decoder->read_offset + (bits_per_row + 7) / 8 <= decoder->file->size) {
        unpack_row(decoder, decoder->file->bytes + decoder->read_offset, builder);
        page_builder_commit_row(builder);
        decoder->read_offset += (bits_per_row + 31) / 32 * 4; // rows are padded to 4 bytes
    }
}

static uint8_t read_byte(bmp_decoder *decoder)
{
    return (uint8_t)read_field(decoder->file, decoder->read_offset++, 1);
}

// Writes `count` pixels to the row `rgb` from column `*x`, and advances `*x`. The pixels repeat
// `*repeated`, or if that is nullptr come from the file, which pads them to 16 bits.
static void decode_run(bmp_decoder *decoder, const uint8_t *repeated, int count, int64_t *x,
                       uint8_t *rgb)
{
    uint64_t start = decoder->read_offset;
    int pixels_per_byte = 8 / (int)decoder->bit_depth;
    uint8_t byte = 0;
    for (int i = 0; i < count; i++, ++*x) {
        if (i % pixels_per_byte == 0)
            byte = repeated ? *repeated : read_byte(decoder);
        if (*x < decoder->layout.width)
            memcpy(rgb + 3 * *x,
                   decoder->palette[get_packed_sample(&byte, i % pixels_per_byte,
                                                      (int)decoder->bit_depth)],
                   3);
    }
    decoder->read_offset += (decoder->read_offset - start) % 2;
}

// Decodes the row `rgb` from column `*x`. Returns how many rows to advance before the next pixel,
// or 0 at the end of the file.
static int decode_rle_row(bmp_decoder *decoder, int64_t *x, uint8_t *rgb)
{
    while (decoder->read_offset < decoder->file->size) {
        uint8_t count = read_byte(decoder), code = read_byte(decoder);
        if (count > 0 || code > RLE_DELTA) {
            decode_run(decoder, count ? &code : nullptr, count ? count : code, x, rgb);
        } else if (code == RLE_DELTA) {
            *x += read_byte(decoder);
            int skipped_row_count = read_byte(decoder);
            if (skipped_row_count > 0)
                return skipped_row_count;
        } else {
            *x = 0;
            return code == RLE_END_OF_ROW ? 1 : (int)decoder->layout.height;
        }
    }
    return 0;
}

static void read_rle_rows(bmp_decoder *decoder, page_builder *builder)
{
    int64_t x = 0;
    for (int rows_to_advance = 0; builder->input_row_count < builder->height; rows_to_advance--) {
        memset(page_builder_get_row(builder), UINT8_MAX, builder->row_size);
        if (rows_to_advance == 0)
            rows_to_advance = decode_rle_row(decoder, &x, page_builder_get_row(builder));
        if (rows_to_advance == 0)
            return;
        page_builder_commit_row(builder);
    }
}

[[nodiscard]] static nine_error load_page(input_file *file, [[maybe_unused]] int page_number,
                                          load_purpose purpose, loaded_page *page,
                                          error_info *error)
{
    bmp_decoder decoder = {.file = file};
    if (!read_header(&decoder))
        return set_error(
            error, NINE_ERROR_FORMAT,
            "unsupported or corrupt BMP file (compression %u, %u bits per pixel): save it as PNG",
            (unsigned)decoder.compression, decoder.bit_depth);
    page_builder builder = {};
    nine_error error_code = page_builder_begin(&builder, &decoder.layout, purpose, page, error);
    if (!error_code)
        (decoder.compression == COMPRESSION_NONE || decoder.compression == COMPRESSION_BIT_FIELDS
             ? read_uncompressed_rows
             : read_rle_rows)(&decoder, &builder);
    return page_builder_finish(&builder, error_code, error);
}

static bool has_signature(const uint8_t *header, size_t size)
{
    if (!HAS_MAGIC(header, size, 0, "BM") || size < FILE_HEADER_SIZE + 4)
        return false;
    uint32_t header_size = read_unsigned(header + FILE_HEADER_SIZE, 4, false);
    return header_size >= CORE_HEADER_SIZE && header_size <= MAX_HEADER_SIZE;
}

const format_loader bmp_format = {
    .input_type = NINE_INPUT_PICTURE, .has_signature = has_signature, .load_page = load_page};
