// WebP decoder, using libwebp. Only the first frame of an animation is read.
#include "host/image/exif.h"
#include "host/image/format.h"
#include "host/image/page_builder.h"

#include <webp/decode.h>
#include <webp/demux.h>

[[nodiscard]] static nine_error set_corrupt_file_error(error_info *error)
{
    return set_error(error, NINE_ERROR_FORMAT, "the WebP file is truncated or corrupt");
}

static int find_orientation(const WebPDemuxer *container)
{
    WebPChunkIterator exif;
    if (!WebPDemuxGetChunk(container, "EXIF", 1, &exif))
        return 0;
    int orientation = exif_get_orientation(exif.chunk.bytes, exif.chunk.size);
    WebPDemuxReleaseChunkIterator(&exif);
    return orientation;
}

// Uses the incremental decoder, because only it returns the decoded rows of a truncated file.
[[nodiscard]] static nine_error decode_frame(WebPData frame, WebPDecoderConfig *config,
                                             page_builder *builder, error_info *error)
{
    WebPIDecoder *decoder = WebPIDecode(nullptr, 0, config);
    if (!decoder)
        return set_allocation_error(error, 0, "the WebP decoder");
    VP8StatusCode status = WebPIUpdate(decoder, frame.bytes, frame.size);
    int height = 0, stride = 0;
    const uint8_t *pixels = WebPIDecGetRGB(decoder, &height, nullptr, nullptr, &stride);
    for (int y = 0; pixels && y < height; y++)
        page_builder_add_rgba_row(builder, pixels + (size_t)y * stride);
    WebPIDelete(decoder);
    WebPFreeDecBuffer(&config->output);
    return status == VP8_STATUS_OUT_OF_MEMORY ? set_allocation_error(error, 0, "the WebP decoder")
                                              : NINE_OK;
}

[[nodiscard]] static nine_error load_frame(WebPData frame, int orientation, load_purpose purpose,
                                           loaded_page *page, error_info *error)
{
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config) ||
        WebPGetFeatures(frame.bytes, frame.size, &config.input) != VP8_STATUS_OK)
        return set_corrupt_file_error(error);
    stored_layout layout = {config.input.width, config.input.height, 3, orientation};
    nine_error error_code = image_check_size(layout.width, layout.height, error);
    if (error_code)
        return error_code;
    int factor = compute_reduction_factor(&layout, purpose);
    page->is_reduced = factor > compute_reduction_factor(&layout, LOAD_FOR_DRAWING);
    config.output.colorspace = MODE_RGBA;
    config.options.use_scaling = factor > 1;
    layout.width = config.options.scaled_width = (config.input.width + factor - 1) / factor;
    layout.height = config.options.scaled_height = (config.input.height + factor - 1) / factor;

    page_builder builder = {};
    error_code = page_builder_begin_unreduced(&builder, &layout, page, error);
    page->scale = (float)factor;
    return page_builder_finish(
        &builder, error_code ? error_code : decode_frame(frame, &config, &builder, error), error);
}

[[nodiscard]] static nine_error load_page(input_file *file, int page_number, load_purpose purpose,
                                          loaded_page *page, error_info *error)
{
    WebPData file_data = {file->bytes, file->size};
    WebPDemuxer *container = WebPDemuxPartial(&file_data, nullptr);
    WebPIterator frame;
    nine_error error_code =
        container && WebPDemuxGetFrame(container, page_number, &frame)
            ? load_frame(frame.fragment, find_orientation(container), purpose, page, error)
            : set_corrupt_file_error(error);
    WebPDemuxDelete(container);
    return error_code;
}

static bool has_signature(const uint8_t *header, size_t size)
{
    return HAS_MAGIC(header, size, 0, "RIFF") && HAS_MAGIC(header, size, 8, "WEBP");
}

const format_loader webp_format = {
    .input_type = NINE_INPUT_PICTURE, .has_signature = has_signature, .load_page = load_page};
