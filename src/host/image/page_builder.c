// Downscales, rotates and alpha-blends decoded rows into a page.
#include "host/image/page_builder.h"

#include "host/image/page_resolution.h"

#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>

constexpr int MAX_OUTPUT_PIXELS = 52 * 1000 * 1000;
constexpr int BAND_HEIGHT = 32; // rotating this many rows at once writes whole cache lines

// Thresholds that classify pixels at the edge of a transparent area. Brightness is R + G + B.
constexpr int MIN_OPAQUE_ALPHA = 128;
constexpr int DARK_THRESHOLD = 3 * 64;
constexpr int LIGHT_THRESHOLD = 3 * 192;

static int64_t divide_rounding_up(int64_t size, int factor)
{
    return (size + factor - 1) / factor;
}

int compute_reduction_factor(const stored_layout *layout, load_purpose purpose)
{
    int64_t long_side = layout->width > layout->height ? layout->width : layout->height;
    int64_t short_side = layout->width + layout->height - long_side;
    int factor = purpose == LOAD_FOR_READING
                     ? choose_reduction_factor(long_side, short_side, layout->channels)
                     : 1;
    while (divide_rounding_up(long_side, factor) * divide_rounding_up(short_side, factor) >
           MAX_OUTPUT_PIXELS)
        factor++;
    return factor;
}

// Sets `origin`, `step_x` and `step_y`, which map stored pixels into the upright page. EXIF
// orientations 2, 3, 6 and 7 mirror the page's x axis; 3, 4, 7 and 8 mirror its y axis; and 5 to 8
// transpose.
static void set_orientation_steps(page_builder *builder, int orientation)
{
    const image_buffer *image = &builder->page->image;
    ptrdiff_t column_step = image->channels, row_step = column_step * image->width;
    builder->origin = image->pixels;
    if (orientation == 2 || orientation == 3 || orientation == 6 || orientation == 7) {
        builder->origin += row_step - column_step;
        column_step = -column_step;
    }
    if (orientation == 3 || orientation == 4 || orientation == 7 || orientation == 8) {
        builder->origin += row_step * (image->height - 1);
        row_step = -row_step;
    }
    builder->step_x = orientation >= 5 ? row_step : column_step;
    builder->step_y = orientation >= 5 ? column_step : row_step;
}

static void free_buffers(page_builder *builder)
{
    free(builder->input_row);
    free(builder->column_sums);
    free(builder->band);
    *builder = (page_builder){};
}

[[nodiscard]] static nine_error begin_with_factor(page_builder *builder,
                                                  const stored_layout *layout, int factor,
                                                  loaded_page *page, error_info *error)
{
    int width = (int)divide_rounding_up(layout->width, factor);
    int height = (int)divide_rounding_up(layout->height, factor);
    bool is_transposed = layout->orientation >= 5;
    nine_error error_code = image_create(&page->image, is_transposed ? height : width,
                                         is_transposed ? width : height, layout->channels, error);
    if (error_code)
        return error_code;
    page->scale = (float)factor;
    *builder = (page_builder){.page = page,
                              .width = (int)layout->width,
                              .height = (int)layout->height,
                              .channels = layout->channels,
                              .factor = factor,
                              .reduced_width = width,
                              .reduced_height = height};
    set_orientation_steps(builder, layout->orientation);
    bool is_allocated = !ckd_mul(&builder->row_size, layout->width, layout->channels);
    if (is_allocated && factor > 1) {
        builder->input_row = malloc(builder->row_size);
        builder->column_sums = calloc(builder->row_size, sizeof *builder->column_sums);
        is_allocated = builder->input_row && builder->column_sums;
    }
    if (layout->orientation > 1) {
        size_t band_row_size;
        if (!ckd_mul(&band_row_size, width, layout->channels))
            builder->band = calloc(height < BAND_HEIGHT ? height : BAND_HEIGHT, band_row_size);
        is_allocated = is_allocated && builder->band;
    }
    if (is_allocated)
        return NINE_OK;
    free_buffers(builder);
    image_free(&page->image);
    return set_allocation_error(error, 0, "the row buffers of a %d x %d image", width, height);
}

nine_error page_builder_begin(page_builder *builder, const stored_layout *layout,
                              load_purpose purpose, loaded_page *page, error_info *error)
{
    nine_error error_code = image_check_size(layout->width, layout->height, error);
    if (error_code)
        return error_code;
    int factor = compute_reduction_factor(layout, purpose);
    page->is_reduced = factor > compute_reduction_factor(layout, LOAD_FOR_DRAWING);
    return begin_with_factor(builder, layout, factor, page, error);
}

nine_error page_builder_begin_unreduced(page_builder *builder, const stored_layout *layout,
                                        loaded_page *page, error_info *error)
{
    return begin_with_factor(builder, layout, 1, page, error);
}

static uint8_t *get_output_row(const page_builder *builder)
{
    if (!builder->band)
        return image_get_row(&builder->page->image, builder->output_row_count);
    return builder->band + (size_t)(builder->output_row_count % BAND_HEIGHT) *
                               builder->reduced_width * builder->channels;
}

uint8_t *page_builder_get_row(page_builder *builder)
{
    return builder->factor > 1 ? builder->input_row : get_output_row(builder);
}

// Writes the next output row from `column_sums`, the sum of `box_height` input rows, and zeroes the
// sums.
static void average_boxes(page_builder *builder, int box_height)
{
    uint8_t *output = get_output_row(builder);
    int channels = builder->channels;
    for (int x = 0; x < builder->width; x += builder->factor) {
        int box_width = builder->width - x < builder->factor ? builder->width - x : builder->factor;
        float weight = 1.0f / (float)(box_width * box_height);
        const uint32_t *box = builder->column_sums + (size_t)x * channels;
        for (int channel = 0; channel < channels; channel++) {
            uint32_t sum = 0;
            for (int i = 0; i < box_width; i++)
                sum += box[i * channels + channel];
            *output++ = (uint8_t)((float)sum * weight + 0.5f);
        }
    }
    memset(builder->column_sums, 0, builder->row_size * sizeof *builder->column_sums);
}

static void copy_band_to_page(const page_builder *builder)
{
    int first_row = (builder->output_row_count - 1) / BAND_HEIGHT * BAND_HEIGHT;
    int row_count = builder->output_row_count - first_row;
    ptrdiff_t channels = builder->channels, stride = channels * builder->reduced_width;
    ptrdiff_t step_x = builder->step_x, step_y = builder->step_y;
    for (int x = 0; x < builder->reduced_width; x++) {
        const uint8_t *source = builder->band + x * channels;
        uint8_t *destination = builder->origin + x * step_x + first_row * step_y;
        if (channels == 1)
            for (int y = 0; y < row_count; y++)
                destination[y * step_y] = source[y * stride];
        else
            for (int y = 0; y < row_count; y++)
                memcpy(destination + y * step_y, source + y * stride, 3);
    }
}

static void add_to_sums(uint32_t *restrict column_sums, const uint8_t *restrict row, size_t count)
{
    for (size_t i = 0; i < count; i++)
        column_sums[i] += row[i];
}

static void commit_output_row(page_builder *builder)
{
    builder->output_row_count++;
    if (builder->band && (builder->output_row_count == builder->reduced_height ||
                          builder->output_row_count % BAND_HEIGHT == 0))
        copy_band_to_page(builder);
}

void page_builder_commit_row(page_builder *builder)
{
    bool is_last_row = ++builder->input_row_count == builder->height;
    if (builder->factor > 1) {
        add_to_sums(builder->column_sums, builder->input_row, builder->row_size);
        int box_height = builder->input_row_count - builder->output_row_count * builder->factor;
        if (box_height < builder->factor && !is_last_row)
            return;
        average_boxes(builder, box_height);
    }
    commit_output_row(builder);
}

void page_builder_add_row(page_builder *builder, const uint8_t *row)
{
    memcpy(page_builder_get_row(builder), row, builder->row_size);
    page_builder_commit_row(builder);
}

inline void page_builder_blend_pixel(page_builder *builder, const uint8_t rgba[4], uint8_t *output)
{
    const int alpha = rgba[3];
    const int background_term = builder->page->background * (UINT8_MAX - alpha) + UINT8_MAX / 2;
    for (int channel = 0; channel < builder->channels; channel++)
        output[channel] = alpha == UINT8_MAX
                              ? rgba[channel]
                              : (uint8_t)((rgba[channel] * alpha + background_term) / UINT8_MAX);
    const int brightness = rgba[0] + rgba[1] + rgba[2];
    if (builder->was_transparent && alpha >= MIN_OPAQUE_ALPHA)
        builder->page->light_edge_excess +=
            (brightness > LIGHT_THRESHOLD) - (brightness < DARK_THRESHOLD);
    builder->was_transparent = alpha < MIN_OPAQUE_ALPHA;
}

// Copies the leading opaque pixels of `rgba` to `rgb`, except the last of the row, and returns
// their number.
static ptrdiff_t copy_opaque_pixels(const uint8_t *rgba, ptrdiff_t width, uint8_t *rgb)
{
    ptrdiff_t x = 0;
    for (; x < width - 1 && rgba[4 * x + 3] == UINT8_MAX; x++)
        memcpy(rgb + 3 * x, rgba + 4 * x, 4); // the next pixel overwrites the alpha
    return x;
}

void page_builder_add_rgba_row(page_builder *builder, const uint8_t *row)
{
    uint8_t *output = page_builder_get_row(builder);
    // Most screenshots have an alpha channel, but are opaque.
    const ptrdiff_t opaque_count = builder->channels == 3 && !builder->was_transparent
                                       ? copy_opaque_pixels(row, builder->width, output)
                                       : 0;
    for (ptrdiff_t x = opaque_count; x < builder->width; x++)
        page_builder_blend_pixel(builder, row + 4 * x, output + builder->channels * x);
    page_builder_commit_row(builder);
}

nine_error page_builder_finish(page_builder *builder, nine_error error_code, error_info *error)
{
    if (!error_code && builder->input_row_count == 0)
        error_code =
            set_error(error, NINE_ERROR_FORMAT,
                      "the file is truncated or corrupt: no row of the image could be decoded");
    while (!error_code && builder->output_row_count < builder->reduced_height) {
        if (!builder->page->warning)
            builder->page->warning = WARNING_TRUNCATED;
        memset(get_output_row(builder), UINT8_MAX,
               (size_t)builder->reduced_width * builder->channels);
        commit_output_row(builder);
    }
    if (error_code && builder->page)
        image_free(&builder->page->image);
    free_buffers(builder);
    return error_code;
}

void unpack_bilevel_row(const uint8_t *bits, size_t pixel_count, bool is_one_black, uint8_t *gray)
{
    uint8_t zero_level = is_one_black ? UINT8_MAX : 0, one_level = (uint8_t)~zero_level;
    memset(gray, zero_level, pixel_count);
    for (size_t start = 0; start < pixel_count; start += 8)
        for (size_t x = start; bits[start / 8] && x < start + 8 && x < pixel_count; x++)
            gray[x] = get_packed_sample(bits, x, 1) ? one_level : zero_level;
}
