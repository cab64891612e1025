// GIF decoder, using giflib. Only the first frame of an animation is read.
#include "host/image/format.h"
#include "host/image/page_builder.h"

#include <gif_lib.h>

constexpr int PALETTE_SIZE = 256;

typedef struct {
    const uint8_t *next, *end;
} byte_range;

static int read_input(GifFileType *gif, GifByteType *buffer, int requested_size)
{
    byte_range *remaining = gif->UserData;
    if (requested_size > remaining->end - remaining->next)
        return 0;
    memcpy(buffer, remaining->next, (size_t)requested_size);
    remaining->next += requested_size;
    return requested_size;
}

// Consumes an extension block, and updates `*transparent_index` if the block sets one.
static bool read_extension(GifFileType *gif, int *transparent_index)
{
    int code;
    GifByteType *block;
    GraphicsControlBlock control;
    if (!DGifGetExtension(gif, &code, &block))
        return false;
    if (block && code == GRAPHICS_EXT_FUNC_CODE &&
        DGifExtensionToGCB(block[0], block + 1, &control))
        *transparent_index = control.TransparentColor;
    while (block)
        if (!DGifGetExtensionNext(gif, &block))
            return false;
    return true;
}

// Advances to the first frame's pixels and fills `palette` with RGBA. Returns false on failure.
static bool find_first_frame(GifFileType *gif, uint8_t palette[PALETTE_SIZE][4])
{
    int transparent_index = NO_TRANSPARENT_COLOR;
    GifRecordType type = UNDEFINED_RECORD_TYPE;
    while (DGifGetRecordType(gif, &type) && type == EXTENSION_RECORD_TYPE)
        if (!read_extension(gif, &transparent_index))
            return false;
    if (type != IMAGE_DESC_RECORD_TYPE || !DGifGetImageDesc(gif))
        return false;
    const ColorMapObject *color_map = gif->Image.ColorMap ? gif->Image.ColorMap : gif->SColorMap;
    memset(palette, UINT8_MAX, PALETTE_SIZE * sizeof *palette);
    for (int i = 0; color_map && i < color_map->ColorCount; i++)
        memcpy(palette[i], &color_map->Colors[i], sizeof *color_map->Colors);
    if (transparent_index != NO_TRANSPARENT_COLOR)
        palette[transparent_index][3] = 0;
    return color_map != nullptr;
}

// Returns the index at which row `y` is stored. An interlaced frame has four passes: rows 0, 8, 16,
// ...; then 4, 12, ...; then 2, 6, ...; then the odd rows.
static int get_stored_row_index(const GifImageDesc *frame, int y)
{
    if (!frame->Interlace)
        return y;
    int step = y % 2 ? 2 : y % 4 ? 4 : 8;
    return (y % 8 ? (frame->Height + step - 1) / step : 0) + y / step;
}

[[nodiscard]] static nine_error decode_frame(GifFileType *gif, uint8_t palette[PALETTE_SIZE][4],
                                             page_builder *builder, error_info *error)
{
    image_buffer indices;
    nine_error error_code = image_create(&indices, builder->width, builder->height, 1, error);
    int decoded_row_count = 0;
    while (decoded_row_count < indices.height &&
           DGifGetLine(gif, image_get_row(&indices, decoded_row_count), indices.width))
        decoded_row_count++;
    for (int y = 0; y < indices.height; y++) {
        // If an interlaced file is truncated, use the nearest decoded row above.
        int source_y = y;
        while (gif->Image.Interlace && source_y % 8 &&
               get_stored_row_index(&gif->Image, source_y) >= decoded_row_count)
            source_y--;
        if (get_stored_row_index(&gif->Image, source_y) >= decoded_row_count)
            break;
        const uint8_t *row = image_get_row(&indices, get_stored_row_index(&gif->Image, source_y));
        uint8_t *rgb = page_builder_get_row(builder);
        for (size_t x = 0; x < (size_t)indices.width; x++)
            page_builder_blend_pixel(builder, palette[row[x]], rgb + 3 * x);
        page_builder_commit_row(builder);
    }
    if (decoded_row_count < indices.height)
        builder->page->warning = WARNING_TRUNCATED;
    image_free(&indices);
    return error_code;
}

[[nodiscard]] static nine_error load_page(input_file *file, [[maybe_unused]] int page_number,
                                          load_purpose purpose, loaded_page *page,
                                          error_info *error)
{
    byte_range remaining = {file->bytes, file->bytes + file->size};
    GifFileType *gif = DGifOpen(&remaining, read_input, nullptr);
    uint8_t palette[PALETTE_SIZE][4];
    page_builder builder = {};
    nine_error error_code = NINE_OK;
    if (gif && find_first_frame(gif, palette)) {
        stored_layout layout = {gif->Image.Width, gif->Image.Height, 3, 0};
        error_code = page_builder_begin(&builder, &layout, purpose, page, error);
        if (!error_code)
            error_code = decode_frame(gif, palette, &builder, error);
    }
    DGifCloseFile(gif, nullptr);
    return page_builder_finish(&builder, error_code, error);
}

static bool has_signature(const uint8_t *header, size_t size)
{
    return HAS_MAGIC(header, size, 0, "GIF87a") || HAS_MAGIC(header, size, 0, "GIF89a");
}

const format_loader gif_format = {
    .input_type = NINE_INPUT_PICTURE, .has_signature = has_signature, .load_page = load_page};
