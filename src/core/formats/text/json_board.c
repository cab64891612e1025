// Converts JSON strings and arrays to boards, and finds the boards in an object.
#include "core/formats/text/json_board.h"

#include "core/formats/text/tokenizer.h"

#include <string.h>

// The values of a cell other than the numbers 0 to MAX_SIZE.
constexpr int NULL_VALUE = -1;
constexpr int EMPTY_VALUE = -2;
constexpr int INVALID_VALUE = -3;

typedef struct {
    int count;
    int values[MAX_CELLS];
} cell_values;

static bool append_value(cell_values *cells, int value)
{
    if (value == INVALID_VALUE || value > MAX_SIZE || cells->count == MAX_CELLS)
        return false;
    cells->values[cells->count++] = value;
    return true;
}

static bool append_characters(cell_values *cells, json_value text)
{
    for (const char *cursor = text.start; cursor < text.end; cursor++) {
        const int digit = character_to_digit(*cursor);
        const bool is_empty = !digit && (*cursor == '.' || (*cursor && strchr("0_-*? ", *cursor)));
        if (!append_value(cells, digit ? digit : is_empty ? EMPTY_VALUE : INVALID_VALUE))
            return false;
    }
    return true;
}

// Parses a number such as 5 or 5.0, or a null word. Returns INVALID_VALUE for anything else.
static int parse_value(json_value text, bool is_quoted)
{
    if (is_null_word((text_span){text.start, text.end}))
        return NULL_VALUE;
    // A longer string is a row of cells, such as "0012" or "12.0".
    const ptrdiff_t length = text.end - text.start;
    const int number = !is_quoted || length <= 2 ? json_parse_small_integer(text) : -1;
    return number < 0 ? INVALID_VALUE : number;
}

static bool append_cells(cell_values *cells, json_value value)
{
    if (json_has_type(value, '[')) {
        for (json_value item = {}; json_next_item(value, &item);)
            if (!append_cells(cells, item))
                return false;
        return true;
    }
    const json_value text = json_unquote(value);
    if (text.start == text.end)
        return append_value(cells, EMPTY_VALUE);
    const int number = parse_value(text, json_has_type(value, '"'));
    if (number != INVALID_VALUE)
        return append_value(cells, number);
    return json_has_type(value, '"') && append_characters(cells, text);
}

int json_parse_board(json_value value, digit_board *result)
{
    cell_values cells = {};
    if (!value.start || !append_cells(&cells, value))
        return 0;
    const int size = compute_grid_size(cells.count);
    int zero_count = 0, null_count = 0, max_value = 0;
    for (int cell = 0; cell < cells.count; cell++) {
        zero_count += cells.values[cell] == 0;
        null_count += cells.values[cell] == NULL_VALUE;
        max_value = cells.values[cell] > max_value ? cells.values[cell] : max_value;
    }
    if (!size || max_value > size)
        return 0;
    const int offset = is_zero_based(size, zero_count, null_count, max_value);
    for (int cell = 0; cell < cells.count; cell++)
        result->digit[cell] = (uint8_t)(cells.values[cell] < 0 ? 0 : cells.values[cell] + offset);
    return size;
}

bool json_is_board(json_value value)
{
    digit_board unused;
    return json_parse_board(value, &unused) >= 4;
}

bool json_is_solution_key(json_value key)
{
    char words[JSON_WORDS_SIZE];
    json_split_words(key, words);
    return !strstr(words, " with ") && !strstr(words, " and ") &&
           (strstr(words, " solution") || strstr(words, " answer") || strstr(words, " solved "));
}

int json_count_boards(json_value value, json_value *last_board)
{
    if (json_is_board(value)) {
        *last_board = value;
        return 1;
    }
    int count = 0;
    for (json_value item = {}; json_has_type(value, '[') && json_next_item(value, &item);)
        count += json_count_boards(item, last_board);
    for (json_value key, item = {}; json_next_member(value, &key, &item);)
        if (!json_is_solution_key(key) && !json_equals(key, "regions"))
            count += json_count_boards(item, last_board);
    return count;
}
