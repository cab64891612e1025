// Parses the 729-character format of pencil marks. Each cell has nine slots, and slot N holds
// either the digit N or a blank.
#ifndef NINE_FORMATS_TEXT_CANDIDATE_STRING_H
#define NINE_FORMATS_TEXT_CANDIDATE_STRING_H

#include "core/formats/text/cell_run.h"
#include "core/puzzle/board.h"

// Returns whether every digit N of the 9 x 9 `board` is in column N, so that its 81 characters
// could be the first slots of a candidate string.
bool could_be_candidate_string(const digit_board *board);

// Reads the candidate string that starts on `line`, the current line of `lines`, and may continue
// on further lines. Stores its 81 cells in `cells`. Returns NINE_ERROR_FORMAT if it is malformed,
// and NINE_END if there is none; `line` is then updated, since its text may have moved.
[[nodiscard]] nine_error read_candidate_string(line_reader *lines, text_span *line, cell_run *cells,
                                               error_info *error);

#endif
