// Builds a page from a decoder's rows. Rows are downscaled and rotated as they arrive, so that a
// large image is never in memory at full size.
//
//     error_code = page_builder_begin(&builder, &layout, purpose, page, error);
//     for each row: decode into page_builder_get_row(), then call page_builder_commit_row();
//     return page_builder_finish(&builder, error_code, error);
#ifndef NINE_HOST_IMAGE_PAGE_BUILDER_H
#define NINE_HOST_IMAGE_PAGE_BUILDER_H

#include "host/image/loaded_page.h"

// An image as its file stores it, before rotation.
typedef struct {
    int64_t width, height; // in pixels
    int channels;          // 1 or 3
    int orientation;       // the EXIF orientation, from 1 to 8; 0 means the same as 1 (upright)
} stored_layout;

typedef struct {
    loaded_page *page;
    int width, height, channels; // of the input rows
    size_t row_size;             // the bytes in an input row: width * channels
    int factor;                  // an output pixel is the mean of factor x factor input pixels
    int input_row_count, output_row_count;
    int reduced_width, reduced_height; // the output size before rotation
    uint8_t *input_row;                // if downscaling: the row being decoded
    uint32_t *column_sums;             // if downscaling: the sum of the current box's input rows
    uint8_t *band;                     // if rotating or flipping: output rows not yet in the page
    uint8_t *origin;                   // the address in the page of the first stored pixel
    ptrdiff_t step_x, step_y;          // byte offsets in the page to the next stored column and row
    bool was_transparent;              // whether the last blended pixel was mostly transparent
} page_builder;

// Returns the integer factor, at least 1, by which to downscale `layout` for `purpose`.
int compute_reduction_factor(const stored_layout *layout, load_purpose purpose);

// Allocates `page->image`, and sets `page->scale` and `page->is_reduced`. Returns an error of
// image_check_size() or NINE_ERROR_MEMORY.
[[nodiscard]] nine_error page_builder_begin(page_builder *builder, const stored_layout *layout,
                                            load_purpose purpose, loaded_page *page,
                                            error_info *error);

// Like page_builder_begin() with a factor of 1, for a decoder that downscales by itself.
[[nodiscard]] nine_error page_builder_begin_unreduced(page_builder *builder,
                                                      const stored_layout *layout,
                                                      loaded_page *page, error_info *error);

// Returns the buffer for the next input row, of `row_size` bytes.
uint8_t *page_builder_get_row(page_builder *builder);

// Consumes the row in that buffer. Call it at most `height` times.
void page_builder_commit_row(page_builder *builder);

// Copies and commits the next input row, of `row_size` bytes.
void page_builder_add_row(page_builder *builder, const uint8_t *row);

// Blends the next input row, of `width * 4` bytes, onto the page's background, and commits it.
void page_builder_add_rgba_row(page_builder *builder, const uint8_t *row);

// Completes the page and frees the builder's buffers. Missing rows become white and set
// `page->warning`. Returns `error_code`, the decoder's result, or NINE_ERROR_FORMAT if there were
// no rows; on failure it frees the page's image. `builder` may be zeroed and never begun.
[[nodiscard]] nine_error page_builder_finish(page_builder *builder, nine_error error_code,
                                             error_info *error);

// Blends `rgba` onto the page's background and writes `channels` bytes to `output`. Call it for
// pixels in row order, because it also updates `page->light_edge_excess`.
void page_builder_blend_pixel(page_builder *builder, const uint8_t rgba[4], uint8_t *output);

// Returns sample `x` of a row with 1, 2, 4 or 8 bits per sample, most significant bits first.
static inline int get_packed_sample(const uint8_t *row, size_t x, int bits_per_sample)
{
    size_t bit_offset = x * (size_t)bits_per_sample;
    return row[bit_offset / 8] >> (8 - bits_per_sample - (int)(bit_offset % 8)) &
           ((1 << bits_per_sample) - 1);
}

// Expands `pixel_count` one-bit pixels to `gray` bytes of 0 or 255.
void unpack_bilevel_row(const uint8_t *bits, size_t pixel_count, bool is_one_black, uint8_t *gray);

#endif
