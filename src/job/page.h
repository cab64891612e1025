// Reads one page of the open input, and iterates over its puzzles.
#ifndef NINE_JOB_PAGE_H
#define NINE_JOB_PAGE_H

#include "ninesight.h"

// Discards the current page, and decodes page `number` (from 1) into `reader->loaded` without
// recognizing it.
[[nodiscard]] nine_error page_load(nine_reader *reader, int number);

// Makes page `number` the current page: recognizes an image, or starts to parse a text. A nullptr
// `request` selects the behaviour of nine_read_page(), in which only the 9 x 9 grids of an image
// are retained and numbered.
[[nodiscard]] nine_error page_read(nine_reader *reader, int number, const nine_request *request);

// Sets `*puzzle` to the page's next puzzle, which the reader owns, or returns NINE_END. A malformed
// puzzle of a text returns its error and uses up a number; the next call continues after it.
[[nodiscard]] nine_error page_next_puzzle(nine_reader *reader, nine_puzzle **puzzle);

// The same, but skips the puzzles of a text that are not 9 x 9, and says so in the page's advice.
[[nodiscard]] nine_error page_next_9x9_puzzle(nine_reader *reader, nine_puzzle **puzzle);

#endif
