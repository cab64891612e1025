// Writes cells, digits and points as the JSON lists of a record.
#ifndef NINE_FORMATS_RECORD_LISTS_H
#define NINE_FORMATS_RECORD_LISTS_H

#include "core/base/json_writer.h"
#include "core/puzzle/constraint_set.h"

// Writes a list such as ["r1c2", "r9c9"] under `key`.
void record_write_cell_names(json_writer *writer, const char *key,
                             const constraint_set *constraints, cell_set cells);

// Writes a list such as [1, 2, 4] under `key`.
void record_write_digits(json_writer *writer, const char *key, digit_set digits);

// Writes the digits of a constraint's VALUE_DIGITS, such as [1, 1, 5], under `key`.
void record_write_value_digits(json_writer *writer, const char *key, int value);

// Writes `point` as [x, y] under `key`, rounded to `decimal_count` decimals.
void record_write_point(json_writer *writer, const char *key, nine_point point, int decimal_count);

#endif
