// Recognizes the loaded image of a page, or a video frame, and makes it the current page.
#ifndef NINE_JOB_IMAGE_PAGE_H
#define NINE_JOB_IMAGE_PAGE_H

#include "ninesight.h"

// Fills `reader->page` and `reader->puzzles` for page `number`. Only the rule flags of `request`
// are used. With `only_9x9`, grids of other sizes get no puzzle and no number.
[[nodiscard]] nine_error read_image_page(nine_reader *reader, int number,
                                         const nine_request *request, bool only_9x9);

// Returns whether a grid of the current page would be read better at a higher resolution.
bool reader_has_small_cells(const nine_reader *reader);

#endif
