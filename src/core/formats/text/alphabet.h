// The last stage of text parsing: converts the 81 cells of a grid to digits, notes and symbols.
#ifndef NINE_FORMATS_TEXT_ALPHABET_H
#define NINE_FORMATS_TEXT_ALPHABET_H

#include "core/formats/text/text_grid.h"
#include "core/formats/text_puzzle.h"

// Fills `puzzle` from `grid`, except for `has_spec` and the fields of `spec` other than `symbols`.
// A board of digits keeps their values; otherwise the symbols are numbered in order of first
// appearance. Returns NINE_ERROR_FORMAT for an invalid cell, or for more than nine symbols.
[[nodiscard]] nine_error convert_text_grid(const text_grid *grid, text_puzzle *puzzle,
                                           error_info *error);

#endif
