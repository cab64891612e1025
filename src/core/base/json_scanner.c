// Locates values in JSON text, and in Python and JavaScript literals.
#include "core/base/json_scanner.h"

#include "core/base/utf8.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char *skip_characters(const char *cursor, const char *end, const char *characters)
{
    while (cursor < end && *cursor && strchr(characters, *cursor))
        cursor++;
    return cursor;
}

// Skips whitespace, commas and colons. Locating values does not require checking the punctuation.
static const char *skip_separators(const char *cursor, const char *end)
{
    while (cursor < end && (*cursor == ' ' || *cursor == ',' || *cursor == ':' || *cursor == '\n' ||
                            *cursor == '\t' || *cursor == '\r'))
        cursor++;
    return cursor;
}

static bool is_word_character(char character)
{
    return isalnum((unsigned char)character) || character == '+' || character == '-' ||
           character == '.' || character == '_' || character == '$';
}

// Returns the first `quote`, backslash or newline from `cursor` on, or `end`.
static const char *find_string_delimiter(const char *cursor, const char *end, char quote)
{
    // (x - ONES) & ~x has the high bit of the lowest zero byte of x, and none of a lower byte.
    constexpr uint64_t ONES = 0x0101010101010101;
    for (uint64_t bytes; __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && end - cursor >= 8;
         cursor += 8) {
        memcpy(&bytes, cursor, sizeof bytes);
        const uint64_t matches = (((bytes ^ ONES * (uint8_t)quote) - ONES) |
                                  ((bytes ^ ONES * '\\') - ONES) | ((bytes ^ ONES * '\n') - ONES)) &
                                 ~bytes & ONES * 0x80;
        if (matches)
            return cursor + __builtin_ctzll(matches) / 8;
    }
    while (cursor < end && *cursor != quote && *cursor != '\\' && *cursor != '\n')
        cursor++;
    return cursor;
}

// Advances `*cursor` past one value. On a syntax error, returns false with `*cursor` at the error.
static bool skip_value(const char **cursor, const char *end, int depth)
{
    if (*cursor == end)
        return false;
    const char first = **cursor;
    if (first == '"' || first == '\'') {
        const char *delimiter = find_string_delimiter(*cursor + 1, end, first);
        while (delimiter < end && *delimiter == '\\')
            delimiter = find_string_delimiter(delimiter + 1 + (delimiter + 1 < end), end, first);
        *cursor = delimiter;
        const bool is_closed = *cursor < end && **cursor == first;
        *cursor += is_closed;
        return is_closed;
    }
    if (first == '{' || first == '[') {
        const char closing = first == '{' ? '}' : ']';
        ++*cursor;
        for (bool is_key = first == '{';
             (*cursor = skip_separators(*cursor, end)) < end && **cursor != closing;
             is_key = first == '{' && !is_key)
            if (depth == JSON_MAX_DEPTH || (is_key && (**cursor == '{' || **cursor == '[')) ||
                !skip_value(cursor, end, depth + 1))
                return false;
        const bool is_closed = *cursor < end;
        *cursor += is_closed;
        return is_closed;
    }
    const char *start = *cursor;
    while (*cursor < end && is_word_character(**cursor))
        ++*cursor;
    return *cursor > start;
}

json_value json_scan(const char *start, const char *end)
{
    const char *cursor = start;
    const bool is_complete = skip_value(&cursor, end, 0);
    return (json_value){is_complete ? start : nullptr, cursor};
}

const char *json_skip_colon(json_value key, const char *end)
{
    const char *cursor = key.start ? skip_characters(key.end, end, " \t") : end;
    return cursor < end && *cursor == ':' ? skip_characters(cursor + 1, end, " \t") : nullptr;
}

bool json_starts_object(const char *start, const char *end)
{
    const char *key = skip_characters(start + 1, end, " \t\r\n");
    return key < end && *key != '{' && *key != '[' && json_skip_colon(json_scan(key, end), end);
}

json_value json_unquote(json_value value)
{
    return json_has_type(value, '"') ? (json_value){value.start + 1, value.end - 1} : value;
}

bool json_equals(json_value value, const char *text)
{
    value = json_unquote(value);
    return value.start && (value.start == value.end || *value.start == *text) &&
           (size_t)(value.end - value.start) == strlen(text) &&
           !memcmp(value.start, text, strlen(text));
}

// Returns the length of the escape or UTF-8 character at `cursor` if it is a space or typographic
// punctuation, such as a curly apostrophe; otherwise 0.
static size_t measure_separator(const char *cursor, const char *end)
{
    static const struct {
        const char *prefix;
        size_t length;
    } SEPARATORS[] = {{"\\n", 2},     {"\\r", 2},   {"\\t", 2},      {"\\u00a0", 6},
                      {"\\u00A0", 6}, {"\\u20", 6}, {"\xC2\xA0", 2}, {"\xE2\x80", 3}};
    for (size_t i = 0; i < sizeof SEPARATORS / sizeof *SEPARATORS; i++)
        if (*cursor == *SEPARATORS[i].prefix && (size_t)(end - cursor) >= SEPARATORS[i].length &&
            !memcmp(cursor, SEPARATORS[i].prefix, strlen(SEPARATORS[i].prefix)))
            return SEPARATORS[i].length;
    return 0;
}

void json_split_words(json_value value, char words[JSON_WORDS_SIZE])
{
    value = json_unquote(value);
    size_t length = 0;
    words[length++] = ' ';
    for (const char *cursor = value.start; cursor < value.end && length + 4 < JSON_WORDS_SIZE;
         cursor++) {
        const unsigned char character = (unsigned char)*cursor;
        const bool is_sign = cursor + 1 == value.end && (character == '+' || character == '-');
        const size_t separator_length =
            isalnum(character) ? 0 : measure_separator(cursor, value.end);
        const bool is_kept =
            !separator_length && (isalnum(character) || character >= 0x80 || is_sign);
        const bool starts_word =
            isupper(character) && cursor > value.start && islower((unsigned char)cursor[-1]);
        if ((!is_kept || starts_word) && words[length - 1] != ' ')
            words[length++] = ' ';
        if (is_kept)
            words[length++] = (char)tolower(character);
        cursor += separator_length ? separator_length - 1 : 0;
    }
    if (words[length - 1] != ' ')
        words[length++] = ' ';
    words[length] = '\0';
}

bool json_next_item(json_value parent, json_value *item)
{
    if (!json_has_type(parent, '{') && !json_has_type(parent, '['))
        return false;
    const char *end = parent.end - 1;
    *item = json_scan(skip_separators(item->start ? item->end : parent.start + 1, end), end);
    return item->start;
}

bool json_next_member(json_value object, json_value *key, json_value *value)
{
    if (!json_has_type(object, '{') || !json_next_item(object, value))
        return false;
    *key = *value;
    return json_next_item(object, value);
}

// Returns whether `text` occurs in `value`. Searching for it is much faster than scanning `value`.
static bool contains_text(json_value value, const char *text, size_t length)
{
    for (const char *cursor = value.start;
         (size_t)(value.end - cursor) >= length &&
         (cursor = memchr(cursor, *text, (size_t)(value.end - cursor) - length + 1));
         cursor++)
        if (cursor[length - 1] == text[length - 1] && !memcmp(cursor, text, length))
            return true;
    return false;
}

json_value json_get_member(json_value object, const char *name)
{
    if (!object.start || (*name && !contains_text(object, name, strlen(name))))
        return (json_value){};
    for (json_value key, value = {}; json_next_member(object, &key, &value);)
        if (json_equals(key, name) && !json_equals(value, "null") && !json_equals(value, "None"))
            return value;
    return (json_value){};
}

int json_parse_small_integer(json_value value)
{
    if (value.start && value.end - value.start > 2 && !memcmp(value.end - 2, ".0", 2))
        value.end -= 2;
    if (!value.start || value.start == value.end || value.end - value.start > 4 ||
        skip_characters(value.start, value.end, "0123456789") < value.end)
        return -1;
    int number = 0;
    for (const char *cursor = value.start; cursor < value.end; cursor++)
        number = 10 * number + *cursor - '0';
    return number;
}

// Consumes an escape such as \u00e9 and returns its UTF-16 code unit. Returns 0, and consumes
// nothing, if there is none or it is \u0000.
static uint32_t parse_code_unit(const char **cursor, const char *end)
{
    if (end - *cursor < 6 || memcmp(*cursor, "\\u", 2) != 0)
        return 0;
    char hex[5] = "";
    memcpy(hex, *cursor + 2, 4);
    const uint32_t code_unit =
        strspn(hex, "0123456789abcdefABCDEF") == 4 ? (uint32_t)strtoul(hex, nullptr, 16) : 0;
    *cursor += code_unit ? 6 : 0;
    return code_unit;
}

uint32_t json_parse_unicode_escape(const char **cursor, const char *end)
{
    const uint32_t high = parse_code_unit(cursor, end);
    const char *pair_end = *cursor;
    const uint32_t low = high >= 0xD800 && high < 0xDC00 ? parse_code_unit(&pair_end, end) : 0;
    if (low < 0xDC00 || low > 0xDFFF)
        return high;
    *cursor = pair_end;
    return 0x10000 + ((high - 0xD800) << 10 | (low - 0xDC00));
}

// Consumes the escape sequence at `*cursor` and returns its code point, or 0 if it is invalid.
static uint32_t parse_escape(const char **cursor, const char *end)
{
    static constexpr char ESCAPE_LETTERS[] = "\"\\/bfnrt";
    static constexpr char CHARACTERS[] = "\"\\/\b\f\n\r\t";
    const char *letter = end - *cursor >= 2
                             ? memchr(ESCAPE_LETTERS, (*cursor)[1], sizeof ESCAPE_LETTERS - 1)
                             : nullptr;
    if (letter) {
        *cursor += 2;
        return (uint32_t)CHARACTERS[letter - ESCAPE_LETTERS];
    }
    const uint32_t code_point = json_parse_unicode_escape(cursor, end);
    return code_point >= 0xD800 && code_point <= 0xDFFF ? 0 : code_point;
}

bool json_copy_string(json_value value, char *text, size_t capacity)
{
    if (!json_has_type(value, '"'))
        return false;
    size_t length = 0;
    for (const char *cursor = value.start + 1, *end = value.end - 1; cursor < end;) {
        char bytes[4] = {*cursor};
        size_t byte_count = 1;
        if (*cursor != '\\') {
            cursor++;
        } else {
            const uint32_t code_point = parse_escape(&cursor, end);
            byte_count = code_point ? utf8_encode(code_point, bytes) : 0;
        }
        if (!byte_count || byte_count > sizeof bytes || length + byte_count >= capacity)
            return false;
        memcpy(text + length, bytes, byte_count);
        length += byte_count;
    }
    text[length] = '\0';
    return true;
}
