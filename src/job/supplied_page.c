// Stores the description of a supplied page in the reader, and exports the details of its grids.
#include "job/supplied_page.h"

#include "core/base/array.h"
#include "core/geometry/rectify.h"
#include "core/report/stored_records.h"
#include "host/image/page_resolution.h"
#include "job/grid_records.h"
#include "job/page_image.h"
#include "job/reader_state.h"

#include <math.h>

constexpr float MIN_RESAMPLING_FACTOR = 1.0F / 16; // of the units per pixel

int get_page_dpi(int long_side)
{
    return (int)choose_page_dpi(long_side);
}

[[nodiscard]] static nine_error require_pixels(nine_reader *reader)
{
    return reader->page_count && !reader->input
               ? NINE_OK
               : set_error(&reader->error, NINE_ERROR_USAGE, "no pixels are open");
}

nine_error reader_describe_page(nine_reader *reader, int page_number, float scale, bool is_scan,
                                bool is_damaged)
{
    if (require_pixels(reader))
        return NINE_ERROR_USAGE;
    if (page_number < 1 || page_number > MAX_PAGES || !isnormal(scale) || scale < 0)
        return set_error(&reader->error, NINE_ERROR_USAGE,
                         "page_number must be from 1 to %d, and scale must be positive", MAX_PAGES);
    reader->page_count = page_number;
    reader->loaded.scale = scale;
    reader->loaded.is_scan = is_scan;
    reader->loaded.warning = is_damaged ? WARNING_CORRUPT : nullptr;
    reader->loaded.form_values = &reader->form_values;
    image_convert_to_gray_if_colorless(&reader->loaded.image);
    return NINE_OK;
}

nine_error reader_resample_page(nine_reader *reader, float scale, float page_height)
{
    if (require_pixels(reader))
        return NINE_ERROR_USAGE;
    loaded_page *page = &reader->loaded;
    const float width = (float)page->image.width, height = (float)page->image.height;
    const float factor = scale == 0 ? (float)choose_reduction_factor((int64_t)fmaxf(width, height),
                                                                     (int64_t)fminf(width, height),
                                                                     page->image.channels)
                                    : scale / page->scale;
    const float new_height = scale == 0 ? height / factor : page_height / scale;
    if (!(fminf(factor, height / new_height) >= MIN_RESAMPLING_FACTOR && width >= factor &&
          new_height >= 1))
        return set_error(&reader->error, NINE_ERROR_USAGE,
                         "cannot resample from scale %g to %g with page_height %g", page->scale,
                         scale, page_height);
    if (!resize_image(&page->image, width / factor, new_height))
        return set_allocation_error(&reader->error, 0, "the resampled page");
    page->scale *= factor;
    return NINE_OK;
}

nine_error reader_add_text(nine_reader *reader, const char *text, float start_x, float start_y,
                           float end_x, float end_y, float font_size)
{
    if (require_pixels(reader))
        return NINE_ERROR_USAGE;
    const text_run run = {text, {start_x, start_y}, {end_x, end_y}, font_size};
    return word_list_append_run(&reader->words, &run) ? NINE_OK
                                                      : set_out_of_memory_error(&reader->error);
}

nine_error reader_add_form_value(nine_reader *reader, const char *text, float center_x,
                                 float center_y, float extent, bool is_read_only)
{
    if (require_pixels(reader))
        return NINE_ERROR_USAGE;
    if (strlen(text) >= sizeof reader->form_values.items->text)
        return NINE_OK; // too long for a cell
    form_value *value = ARRAY_APPEND(&reader->form_values);
    if (!value)
        return set_out_of_memory_error(&reader->error);
    *value = (form_value){.center = {center_x, center_y}, extent, is_read_only};
    memcpy(value->text, text, strlen(text) + 1);
    return NINE_OK;
}

nine_error job_encode_appearance(nine_reader *reader, char *bytes, size_t *size)
{
    const nine_puzzle *puzzle = reader->job.result.puzzle;
    if (!puzzle || !puzzle->result)
        return NINE_END;
    grid_appearance appearance;
    const nine_error error_code = measure_puzzle_appearance(reader, puzzle, &appearance);
    const unsigned flags = (reader->job.caption.is_exact ? APPEARANCE_EXACT_CAPTION : 0) |
                           (reader->job.caption.is_clear ? APPEARANCE_CLEAR_CAPTION : 0) |
                           (is_puzzle_cut_off(reader, puzzle) ? APPEARANCE_CUT_OFF : 0);
    *size = error_code ? 0 : encode_appearance(&appearance, flags, bytes);
    return error_code;
}

nine_error job_create_crop(nine_reader *reader, image_buffer *crop)
{
    const nine_puzzle *puzzle = reader->job.result.puzzle;
    return puzzle && puzzle->result ? create_puzzle_crop(reader, puzzle, crop) : NINE_END;
}
