// Parses boards of size 4, 6, 8, 12 or 16 that do not declare their size, and one-line jigsaws.
#ifndef NINE_FORMATS_TEXT_OTHER_SIZES_H
#define NINE_FORMATS_TEXT_OTHER_SIZES_H

#include "core/formats/text/line_reader.h"
#include "core/formats/text_puzzle.h"

// Reads the board that starts on `line`, the current line of `lines`, either on one line or in
// rows. Returns NINE_END if there is none; `line` is then updated, since its text may have moved.
[[nodiscard]] nine_error read_other_size_board(line_reader *lines, text_span *line,
                                               text_puzzle *puzzle, error_info *error);

// Parses a `line` that starts with two words of equal length: the givens, and a character for each
// cell's region. `lines` supplies the line number. Returns NINE_END for any other line.
[[nodiscard]] nine_error parse_jigsaw_line(const line_reader *lines, text_span line,
                                           text_puzzle *puzzle);

#endif
