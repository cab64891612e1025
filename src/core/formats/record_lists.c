// Writes cells, digits and points as the JSON lists of a record.
#include "core/formats/record_lists.h"

void record_write_cell_names(json_writer *writer, const char *key,
                             const constraint_set *constraints, cell_set cells)
{
    json_begin(writer, key, '[');
    FOR_CELLS (cell, cells)
        json_write_string(writer, nullptr, get_cell_name(constraints, cell));
    json_end(writer, ']');
}

void record_write_digits(json_writer *writer, const char *key, digit_set digits)
{
    json_begin(writer, key, '[');
    FOR_DIGITS (digit, digits)
        json_write_integer(writer, nullptr, digit);
    json_end(writer, ']');
}

void record_write_value_digits(json_writer *writer, const char *key, int value)
{
    int digits[MAX_VALUE_DIGITS];
    json_begin(writer, key, '[');
    for (int i = 0, count = unpack_value_digits(value, digits); i < count; i++)
        json_write_integer(writer, nullptr, digits[i]);
    json_end(writer, ']');
}

void record_write_point(json_writer *writer, const char *key, nine_point point, int decimal_count)
{
    json_begin(writer, key, '[');
    json_write_real(writer, nullptr, point.x, decimal_count);
    json_write_real(writer, nullptr, point.y, decimal_count);
    json_end(writer, ']');
}
