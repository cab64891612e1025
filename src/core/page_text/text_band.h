// A text band: the rectified image of a margin, for OCR where there is no text layer.
#ifndef NINE_PAGE_TEXT_TEXT_BAND_H
#define NINE_PAGE_TEXT_TEXT_BAND_H

#include "core/page_text/margin.h"

typedef struct {
    image_buffer gray; // upright, with dark text on uniform white, whatever the page's colors
    grid_box bounds;
    float pixels_per_cell;
    int letter_count; // of the components that may be letters
} text_band;

// Extracts the band of `margin` from `page`, and replaces margin->phrases with the phrases in it,
// which have boxes but no text yet. A margin that is too narrow for text gets none. Returns
// NINE_ERROR_MEMORY on failure. The caller frees band->gray in either case.
[[nodiscard]] nine_error text_band_extract(text_band *band, const image_buffer *page,
                                           grid_margin *margin, error_info *error);

// Creates `cropped` from `box` of the band, with white padding. The caller frees it. Returns an
// error of image_create().
[[nodiscard]] nine_error text_band_crop_phrase(const text_band *band, const grid_box *box,
                                               image_buffer *cropped, error_info *error);

#endif
