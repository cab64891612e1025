// Parses the names of cells, rows and columns.
#include "core/formats/cell_names.h"

#include "core/puzzle/bitsets.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

constexpr int CELL_NAME_SIZE = 16;

bool skip_prefix(const char **text, const char *prefix)
{
    const size_t length = strlen(prefix);
    if (strncasecmp(*text, prefix, length) != 0)
        return false;
    *text += length;
    return true;
}

bool parse_positive_number(const char **text, int max_value, int *number)
{
    char *end;
    const long value = strtol(*text, &end, 10);
    if (**text < '1' || **text > '9' || value > max_value)
        return false;
    *number = (int)value;
    *text = end;
    return true;
}

const char *parse_cell_name(const char *text, int *row, int *column)
{
    if (!skip_prefix(&text, "r") || !parse_positive_number(&text, MAX_SIZE, row) ||
        !skip_prefix(&text, "c") || !parse_positive_number(&text, MAX_SIZE, column))
        return nullptr;
    --*row;
    --*column;
    return text;
}

const char *parse_line_name(const char *text, bool *is_column, int *line)
{
    *is_column = skip_prefix(&text, "c");
    if (!(*is_column || skip_prefix(&text, "r")) || !parse_positive_number(&text, MAX_SIZE, line))
        return nullptr;
    --*line;
    return text;
}

int parse_record_cell(json_value value, int size)
{
    char name[CELL_NAME_SIZE];
    int row, column;
    if (!json_copy_string(value, name, sizeof name))
        return json_parse_small_integer(value) < size * size ? json_parse_small_integer(value) : -1;
    const char *name_end = parse_cell_name(name, &row, &column);
    return name_end && !*name_end && row < size && column < size ? row * size + column : -1;
}
