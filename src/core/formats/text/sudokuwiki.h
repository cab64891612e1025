// Parses the packed strings of sudokuwiki.org, such as "S9B0e0f...", alone or in a link.
#ifndef NINE_FORMATS_TEXT_SUDOKUWIKI_H
#define NINE_FORMATS_TEXT_SUDOKUWIKI_H

#include "core/formats/text/line_reader.h"
#include "core/formats/text_puzzle.h"

// Parses the first string on `line`, the current line of `lines`, and unreads the text after it.
// Returns NINE_END if there is none, and NINE_ERROR_FORMAT if it is damaged or is no Sudoku.
[[nodiscard]] nine_error read_sudokuwiki_string(line_reader *lines, text_span line,
                                                text_puzzle *puzzle, error_info *error);

#endif
