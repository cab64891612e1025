// Parses the library lines of HoDoKu. Their format is :TECHNIQUE:DIGITS:BOARD:DELETED:..., where a
// "+" precedes each entry of BOARD, and DELETED lists the candidates that the player has removed.
#ifndef NINE_FORMATS_TEXT_HODOKU_H
#define NINE_FORMATS_TEXT_HODOKU_H

#include "core/formats/text/line_reader.h"
#include "core/formats/text_puzzle.h"

// Parses the first library line on `line`, the current line of `lines`, and unreads the text after
// its deleted candidates. Returns NINE_END if there is none, and NINE_ERROR_FORMAT if it is
// malformed.
[[nodiscard]] nine_error read_hodoku_line(line_reader *lines, text_span line, text_puzzle *puzzle,
                                          error_info *error);

#endif
