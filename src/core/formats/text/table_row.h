// Parses a row of a table, in which the position of a field determines its column.
#ifndef NINE_FORMATS_TEXT_TABLE_ROW_H
#define NINE_FORMATS_TEXT_TABLE_ROW_H

#include "core/formats/text/cell_run.h"

// Parses a line whose empty cells may be empty fields or spaces, such as "5,3,,,7" or "| 5 3   |".
// Returns false if `line` is not such a row; `row` is then unspecified.
bool parse_table_row(text_span line, cell_run *row);

#endif
