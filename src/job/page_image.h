// Draws one page or one puzzle as a raster image, and encodes it.
//
// The encode_ functions require a host with output functions. A failure sets the reader's error
// message. The caller frees each output byte_buffer.
#ifndef NINE_JOB_PAGE_IMAGE_H
#define NINE_JOB_PAGE_IMAGE_H

#include "host/image/encode.h"
#include "job/grid_records.h"
#include "job/request.h"

// Encodes the current page with the annotations of its puzzles. A text, or `options->clean`, gives
// newly drawn grids, at most 48. NINE_FORMAT_AUTO selects PNG for those and JPEG for a photo.
[[nodiscard]] nine_error encode_page_image(nine_reader *reader, const drawing_options *options,
                                           byte_buffer *encoded);

// Encodes page 1 of the open input with the annotations of `records`, without recognizing it.
// `options->format` must not be NINE_FORMAT_PDF.
[[nodiscard]] nine_error encode_annotated_image(nine_reader *reader, page_records records,
                                                const drawing_options *options,
                                                byte_buffer *encoded);

// Creates a small rectified image of `puzzle`. The current page must be the image that contains it.
// The caller frees `crop`.
[[nodiscard]] nine_error create_puzzle_crop(nine_reader *reader, const nine_puzzle *puzzle,
                                            image_buffer *crop);

// Encodes that image as a JPEG.
[[nodiscard]] nine_error encode_puzzle_crop(nine_reader *reader, const nine_puzzle *puzzle,
                                            byte_buffer *jpeg);

#endif
