// Parses a row of a pencil-mark grid, such as "| 5 3 124 | 26 7 2468 | 1489 1249 248 |".
#ifndef NINE_FORMATS_TEXT_PENCIL_MARK_ROW_H
#define NINE_FORMATS_TEXT_PENCIL_MARK_ROW_H

#include "core/formats/text/cell_run.h"

// Parses a line on which some cells have several candidates: a row with an optional label, or a
// whole board. Returns false for any other line; `row` is then unspecified.
bool parse_pencil_mark_row(text_span line, cell_run *row);

#endif
