// Lets a host without decoders, such as the browser, supply one page of a book at a time, and take
// what a book_session needs from the page's job.
//
// Open the page's pixels with reader_open_pixels(), call reader_describe_page() and optionally
// reader_resample_page(), add its text and form values, and run a job whose `page` option is the
// page's number. Positions are in the units of the records: points of the page as displayed, from
// its top left corner. If reader_has_small_cells() is then true, read the page again at twice the
// resolution.
#ifndef NINE_JOB_SUPPLIED_PAGE_H
#define NINE_JOB_SUPPLIED_PAGE_H

#include "core/base/image.h"

// Returns the resolution at which to render a PDF page whose longer side is `long_side` points.
int get_page_dpi(int long_side);

// Makes the open pixels page `page_number`, from 1. `scale` is the number of units per pixel.
// `is_scan` is set if an image fills the page, so that its text comes from OCR. `is_damaged` is set
// if part of the page could not be decoded.
[[nodiscard]] nine_error reader_describe_page(nine_reader *reader, int page_number, float scale,
                                              bool is_scan, bool is_damaged);

// Resamples the open pixels to `scale` units per pixel, as the program does with a scan. The page
// is `page_height` units high, since the pixels of a scan may not be square. If both values are 0,
// it reduces the pixels as the program reduces an image file.
[[nodiscard]] nine_error reader_resample_page(nine_reader *reader, float scale, float page_height);

// Adds UTF-8 `text`, which may have several words, on the baseline between two points.
[[nodiscard]] nine_error reader_add_text(nine_reader *reader, const char *text, float start_x,
                                         float start_y, float end_x, float end_y, float font_size);

// Adds the value of a form field, or of one character of a comb field. `extent` is its longer side.
[[nodiscard]] nine_error reader_add_form_value(nine_reader *reader, const char *text,
                                               float center_x, float center_y, float extent,
                                               bool is_read_only);

// The last two functions apply to the job's latest result. They return NINE_END unless that is a
// puzzle in an image.

// Stores its appearance, for book_session_add_record(), in `bytes` and `size`. `bytes` must hold
// MAX_APPEARANCE_SIZE bytes.
[[nodiscard]] nine_error job_encode_appearance(nine_reader *reader, char *bytes, size_t *size);

// Creates `crop`, the small rectified image of its grid that the report shows. The caller frees it.
[[nodiscard]] nine_error job_create_crop(nine_reader *reader, image_buffer *crop);

#endif
