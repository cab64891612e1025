// Parses names such as r3c4, and the prefixes and numbers of which they consist.
#ifndef NINE_FORMATS_CELL_NAMES_H
#define NINE_FORMATS_CELL_NAMES_H

#include "core/base/json_scanner.h"

// Advances `*text` past `prefix` if it begins with it, ignoring case, and returns whether it did.
bool skip_prefix(const char **text, const char *prefix);

// Parses a number from 1 to `max_value`, and advances `*text` past it. Returns false if there is
// none.
bool parse_positive_number(const char **text, int max_value, int *number);

// Parses a name such as r3c4 to a `row` and `column` from 0. Returns the rest of `text`, or
// nullptr.
const char *parse_cell_name(const char *text, int *row, int *column);

// Parses the name of a row or column, such as r3 or c7, to its index `line` from 0. Returns the
// rest of `text`, or nullptr.
const char *parse_line_name(const char *text, bool *is_column, int *line);

// Returns the index of the cell that `value` identifies on a board of `size` x `size` cells, either
// by a name such as "r3c4" or by its index. Returns -1 if there is no such cell.
int parse_record_cell(json_value value, int size);

#endif
