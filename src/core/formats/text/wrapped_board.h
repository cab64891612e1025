// Reads a 9 x 9 board whose 81 cells are wrapped at a width that is not a row.
#ifndef NINE_FORMATS_TEXT_WRAPPED_BOARD_H
#define NINE_FORMATS_TEXT_WRAPPED_BOARD_H

#include "core/formats/text/cell_run.h"

// Reads the board that starts on `line`, the current line of `lines`, into `cells`. Returns
// NINE_ERROR_FORMAT if it has the wrong number of cells, and NINE_END if there is none; `line` is
// then updated, since its text may have moved.
[[nodiscard]] nine_error read_wrapped_board(line_reader *lines, text_span *line, cell_run *cells,
                                            error_info *error);

#endif
