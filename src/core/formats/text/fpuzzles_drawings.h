// Interprets the drawings of an f-puzzles object, to which the format itself gives no meaning.
#ifndef NINE_FORMATS_TEXT_FPUZZLES_DRAWINGS_H
#define NINE_FORMATS_TEXT_FPUZZLES_DRAWINGS_H

#include "core/base/error.h"
#include "core/base/json_scanner.h"
#include "core/formats/text_puzzle.h"

// Returns whether the member `key` lists drawings.
bool is_fpuzzles_drawing_key(json_value key);

// Adds the greater-than signs and bars among the drawings of `object` to `puzzle`, whose other
// constraints are set. Sets its `possible_rule` for a drawing that shows none of them. Returns
// NINE_ERROR_FORMAT for a drawing that names a rule which the puzzle lacks, or NINE_ERROR_LIMIT;
// the message has no line number.
[[nodiscard]] nine_error parse_fpuzzles_drawings(json_value object, text_puzzle *puzzle,
                                                 error_info *error);

#endif
