// HEIC and AVIF decoder, using libheif, which also applies the file's rotation.
#include "host/image/format.h"
#include "host/image/page_builder.h"
#include "host/os/lazy.h"
#include "host/os/memory.h"

#include <libheif/heif.h>
#include <stdckdint.h>

// clang-format off
#define HEIF_FUNCTIONS(X)                                                                         \
    X(heif_init) X(heif_context_alloc) X(heif_context_free)                                       \
    X(heif_context_read_from_memory_without_copy) X(heif_context_get_primary_image_handle)        \
    X(heif_image_handle_get_width) X(heif_image_handle_get_height)                                \
    X(heif_image_handle_has_alpha_channel) X(heif_image_handle_release) X(heif_decode_image)      \
    X(heif_image_get_width) X(heif_image_get_height) X(heif_image_get_plane_readonly)             \
    X(heif_image_release) X(heif_get_version_number)
// clang-format on

constexpr int WORKING_BYTES_PER_PIXEL = 6; // libheif stores the image as both YCbCr and RGB

constexpr int PLUGIN_LOADING_ERROR = 11;         // a heif_error_code that older headers lack
constexpr int MIN_GAIN_MAP_VERSION = 0x01120000; // libheif 1.18.0

typedef struct {
    HEIF_FUNCTIONS(LAZY_POINTER)
} heif_functions;

// Whether the file has an item of type "tmap": an HDR gain map, which recent iPhones write. In an
// "infe" box, the type follows the box name (4 bytes), the version and flags (4), the item ID (2 or
// 4) and the protection index (2).
static bool has_gain_map(const input_file *file)
{
    const uint8_t *end = file->bytes + file->size;
    for (const uint8_t *box = file->bytes; (box = memmem(box, (size_t)(end - box), "infe", 4));
         box++)
        if (HAS_MAGIC(box, (size_t)(end - box), 12, "tmap") ||
            HAS_MAGIC(box, (size_t)(end - box), 14, "tmap"))
            return true;
    return false;
}

[[nodiscard]] static nine_error translate_error(struct heif_error result, error_info *error)
{
    if (result.code == heif_error_Unsupported_feature ||
        result.code == heif_error_Unsupported_filetype || (int)result.code == PLUGIN_LOADING_ERROR)
        return set_error(
            error, NINE_ERROR_MISSING,
            "libheif has no decoder for this file: install its plug-ins, or save it as JPEG (%s)",
            result.message);
    return set_error(error, NINE_ERROR_FORMAT,
                     "the HEIC or AVIF file is truncated or corrupt (%.*s)",
                     (int)strcspn(result.message, "\n"), result.message);
}

[[nodiscard]] static nine_error copy_to_page(const heif_functions *heif,
                                             const struct heif_image *decoded, bool has_alpha,
                                             load_purpose purpose, loaded_page *page,
                                             error_info *error)
{
    int stride;
    const uint8_t *pixels =
        heif->heif_image_get_plane_readonly(decoded, heif_channel_interleaved, &stride);
    stored_layout layout = {heif->heif_image_get_width(decoded, heif_channel_interleaved),
                            heif->heif_image_get_height(decoded, heif_channel_interleaved), 3, 0};
    page_builder builder = {};
    nine_error error_code = page_builder_begin(&builder, &layout, purpose, page, error);
    for (int y = 0; !error_code && pixels && y < layout.height; y++)
        (has_alpha ? page_builder_add_rgba_row : page_builder_add_row)(&builder,
                                                                       pixels + (size_t)y * stride);
    return page_builder_finish(&builder, error_code, error);
}

[[nodiscard]] static nine_error decode_image(const heif_functions *heif,
                                             const struct heif_image_handle *handle,
                                             load_purpose purpose, loaded_page *page,
                                             error_info *error)
{
    int64_t width = heif->heif_image_handle_get_width(handle);
    int64_t height = heif->heif_image_handle_get_height(handle);
    nine_error error_code = image_check_size(width, height, error);
    if (error_code)
        return error_code;
    size_t working_bytes;
    if (ckd_mul(&working_bytes, width * height, WORKING_BYTES_PER_PIXEL) ||
        require_memory((working_bytes >> 20) + 1, error))
        return set_allocation_error(error, working_bytes, "a %d x %d HEIC or AVIF image",
                                    (int)width, (int)height);
    bool has_alpha = heif->heif_image_handle_has_alpha_channel(handle);
    struct heif_image *decoded;
    struct heif_error result = heif->heif_decode_image(
        handle, &decoded, heif_colorspace_RGB,
        has_alpha ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB, nullptr);
    if (result.code)
        return translate_error(result, error);
    error_code = copy_to_page(heif, decoded, has_alpha, purpose, page, error);
    heif->heif_image_release(decoded);
    return error_code;
}

[[nodiscard]] static nine_error load_page(input_file *file, [[maybe_unused]] int page_number,
                                          load_purpose purpose, loaded_page *page,
                                          error_info *error)
{
    static const char *const names[] = {HEIF_FUNCTIONS(LAZY_NAME) nullptr};
    heif_functions heif;
    nine_error error_code = lazy_load(SONAME_HEIF, names, &heif, error);
    if (error_code)
        return error_code;
    heif.heif_init(nullptr); // never deinitialized, because another thread may be decoding
    struct heif_context *context = heif.heif_context_alloc();
    struct heif_image_handle *handle = nullptr;
    struct heif_error result =
        heif.heif_context_read_from_memory_without_copy(context, file->bytes, file->size, nullptr);
    if (!result.code)
        result = heif.heif_context_get_primary_image_handle(context, &handle);
    error_code = result.code ? translate_error(result, error)
                             : decode_image(&heif, handle, purpose, page, error);
    if (error_code == NINE_ERROR_FORMAT && result.subcode != heif_suberror_End_of_data &&
        heif.heif_get_version_number() < MIN_GAIN_MAP_VERSION && has_gain_map(file))
        error_code =
            set_error(error, NINE_ERROR_MISSING,
                      "a HEIC with an HDR gain map needs libheif 1.18 or later: install that, or "
                      "save it as JPEG");
    if (handle)
        heif.heif_image_handle_release(handle);
    heif.heif_context_free(context);
    return error_code;
}

// Video files also start with an "ftyp" box, so the box must list an image brand.
static bool has_signature(const uint8_t *header, size_t size)
{
    static const char brands[][5] = {"heic", "heix", "heim", "heis", "mif1", "avif"};
    if (!HAS_MAGIC(header, size, 4, "ftyp"))
        return false;
    size_t box_size = read_unsigned(header, 4, true);
    for (size_t offset = 8; offset + 4 <= size && offset + 4 <= box_size; offset += 4)
        for (size_t i = 0; i < sizeof brands / sizeof brands[0]; i++)
            if (memcmp(header + offset, brands[i], 4) == 0)
                return true;
    return false;
}

const format_loader heif_format = {
    .input_type = NINE_INPUT_PICTURE, .has_signature = has_signature, .load_page = load_page};
