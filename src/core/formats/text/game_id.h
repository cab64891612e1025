// Parses the game IDs of Solo, from Simon Tatham's Portable Puzzle Collection. Their format is
// PARAMETERS:GIVENS[,REGIONS][,CAGES,SUMS].
#ifndef NINE_FORMATS_TEXT_GAME_ID_H
#define NINE_FORMATS_TEXT_GAME_ID_H

#include "core/formats/text/line_reader.h"
#include "core/formats/text_puzzle.h"

// Parses the first ID on `line`, the current line of `lines`, and unreads the text after it.
// Returns NINE_END if there is none, NINE_ERROR_LIMIT if it is larger than 16 x 16, and
// NINE_ERROR_FORMAT if it is malformed.
[[nodiscard]] nine_error read_game_id(line_reader *lines, text_span line, text_puzzle *puzzle,
                                      error_info *error);

#endif
