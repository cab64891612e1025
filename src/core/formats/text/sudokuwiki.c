// A string has a header of three characters (type, size and the version B), and then a base-36
// field for each cell. From the most significant bit, a field holds the region in a jigsaw, the
// cage's color and sum in a killer, and the content: 0 for an empty cell, a given, size + an entry,
// or 2 * size + a bit set of candidates.
#include "core/formats/text/sudokuwiki.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

constexpr int HEADER_LENGTH = 3;
constexpr int MIN_STRING_LENGTH = 32;
constexpr int MAX_FIELD_WIDTH = 6;
constexpr int RADIX = 36;
constexpr int MAX_CAGE_COLOR = 4;
constexpr int HEADERLESS_RADIX = 32;

static constexpr char TYPE_LETTERS[] = "SXWJLM";
static constexpr unsigned TYPE_RULES[] = {0,           RULE_DIAGONAL, RULE_HYPER,
                                          RULE_JIGSAW, RULE_KILLER,   RULE_JIGSAW | RULE_KILLER};

// The largest value of each part of a field; 0 for a part that the type lacks.
typedef struct {
    long region, cage_color, sum, content;
} field_limits;

static int get_bit_width(long value)
{
    return value ? 32 - __builtin_clz((unsigned)value) : 0;
}

static field_limits get_field_limits(const puzzle_spec *spec)
{
    const long size = spec->size;
    const bool is_killer = spec->rule_flags & RULE_KILLER;
    return (field_limits){spec->rule_flags & RULE_JIGSAW ? size - 1 : 0,
                          is_killer ? MAX_CAGE_COLOR : 0, is_killer ? size * (size + 1) / 2 : 0,
                          (1L << size) - 1 + 2 * size};
}

static int get_field_width(field_limits limits)
{
    int64_t max_value = (int64_t)limits.region << get_bit_width(limits.cage_color);
    max_value = (max_value + limits.cage_color) << get_bit_width(limits.sum);
    max_value = ((max_value + limits.sum) << get_bit_width(limits.content)) + limits.content;
    int width = 0;
    for (; max_value; max_value /= RADIX)
        width++;
    return width;
}

// Returns the value of the field at `index`, or -1 if it has a digit outside `radix`.
static int64_t parse_field(const char *fields, int index, int width, int radix)
{
    char text[MAX_FIELD_WIDTH + 2] = "", *end;
    memcpy(text, fields + (ptrdiff_t)index * width, (size_t)width);
    const int64_t value = strtoll(text, &end, radix);
    return *end ? -1 : value;
}

// Removes the least significant part from `*field` and returns it. Clears `*is_valid` if it exceeds
// `limit`.
static long extract_part(int64_t *field, long limit, bool *is_valid)
{
    const long value = (long)(*field & ((1L << get_bit_width(limit)) - 1));
    *field >>= get_bit_width(limit);
    *is_valid &= value <= limit;
    return value;
}

static void set_cell_content(text_puzzle *puzzle, int cell, long content)
{
    const long size = puzzle->spec.size;
    if (content > 2 * size) {
        puzzle->notes[cell] = (digit_set)(content - 2 * size);
        add_cell(&puzzle->note_cells, cell);
    } else if (content > size) {
        puzzle->entries.digit[cell] = (uint8_t)(content - size);
    } else {
        puzzle->givens.digit[cell] = (uint8_t)content;
    }
}

static bool parse_fields(text_span fields, text_puzzle *puzzle)
{
    puzzle_spec *spec = &puzzle->spec;
    const field_limits limits = get_field_limits(spec);
    const int width = get_field_width(limits), cell_count = spec->size * spec->size;
    uint8_t regions[MAX_CELLS] = {}, cage_colors[MAX_CELLS] = {};
    bool is_valid = fields.end - fields.start == (ptrdiff_t)cell_count * width;
    for (int cell = 0; is_valid && cell < cell_count; cell++) {
        int64_t field = parse_field(fields.start, cell, width, RADIX);
        set_cell_content(puzzle, cell, extract_part(&field, limits.content, &is_valid));
        spec->sums[cell] = (uint8_t)extract_part(&field, limits.sum, &is_valid);
        cage_colors[cell] = (uint8_t)extract_part(&field, limits.cage_color, &is_valid);
        regions[cell] = (uint8_t)extract_part(&field, limits.region, &is_valid);
        is_valid &= field == 0;
    }
    spec->region_edges = find_boundary_edges(spec->size, regions);
    spec->cage_edges = find_boundary_edges(spec->size, cage_colors);
    return is_valid;
}

// The site's links of 2023 have no header. A field is a base-32 set of digits, shifted left by a
// bit that is set for a given.
static bool parse_headerless_fields(const char *fields, text_puzzle *puzzle)
{
    puzzle->spec.size = 9;
    for (int cell = 0; cell < NINE_CELLS; cell++) {
        const int64_t field = parse_field(fields, cell, 2, HEADERLESS_RADIX);
        const unsigned digits = (unsigned)(field >> 1);
        if (field < 0 || (field & 1 && !is_single_bit(digits)))
            return false;
        set_cell_content(puzzle, cell,
                         is_single_bit(digits) ? get_first_digit(digits) + (field & 1 ? 0 : 9)
                         : digits              ? (long)digits + 2L * 9
                                               : 0);
    }
    return true;
}

static bool has_letter(text_span word)
{
    while (word.start < word.end && !isalpha((unsigned char)*word.start))
        word.start++;
    return word.start < word.end;
}

// Parses one alphanumeric `word`. Outside a link, a word that does not parse is an error only if
// its header is that of a 9 x 9 Sudoku, since it may be any other identifier.
static nine_error parse_word(text_span word, bool is_in_link, text_puzzle *puzzle,
                             error_info *error)
{
    const int type = toupper((unsigned char)word.start[0]),
              size = character_to_digit(word.start[1]);
    const char *type_letter = strchr(TYPE_LETTERS, type);
    const bool has_header = isalpha(type) && size && isalpha((unsigned char)word.start[2]);
    const bool is_supported =
        type_letter && size >= 4 && toupper((unsigned char)word.start[2]) == 'B';
    if (!is_supported && !(is_in_link && has_letter(word)))
        return NINE_END;
    const uint64_t line = puzzle->line;
    *puzzle = (text_puzzle){.line = line, .spec = {.size = size, .part = -1}};
    if (is_in_link && word.end - word.start == 2L * NINE_CELLS &&
        parse_headerless_fields(word.start, puzzle))
        return NINE_OK;
    if (!is_supported)
        return !has_header ? NINE_END
                           : set_error(error, NINE_ERROR_FORMAT,
                                       "line %" PRIu64 ": the SudokuWiki string type \"%.3s\" is "
                                       "not supported; it must be a Sudoku of version B, as in S9B",
                                       line, word.start);
    *puzzle = (text_puzzle){
        .line = line,
        .has_spec = size != 9 || type != 'S',
        .spec = {.size = size, .rule_flags = TYPE_RULES[type_letter - TYPE_LETTERS], .part = -1}};
    if (parse_fields((text_span){word.start + HEADER_LENGTH, word.end}, puzzle))
        return NINE_OK;
    if (!is_in_link && size != 9)
        return NINE_END;
    return set_error(error, NINE_ERROR_FORMAT,
                     "line %" PRIu64 ": this SudokuWiki %.3s string of %td characters is damaged; "
                     "it needs %d, with a valid code for each cell",
                     line, word.start, word.end - word.start,
                     HEADER_LENGTH +
                         size * size * get_field_width(get_field_limits(&puzzle->spec)));
}

nine_error read_sudokuwiki_string(line_reader *lines, text_span line, text_puzzle *puzzle,
                                  error_info *error)
{
    for (text_span word = {line.start, line.start}; line.end - word.start >= MIN_STRING_LENGTH;
         word.start = word.end + (word.end < line.end)) {
        for (word.end = word.start; word.end < line.end && isalnum((unsigned char)*word.end);)
            word.end++;
        const ptrdiff_t column = word.start - line.start;
        const bool is_in_base64 = column > 0 && (word.start[-1] == '+' || word.start[-1] == '/');
        if (word.end - word.start < MIN_STRING_LENGTH || is_in_base64)
            continue;
        const bool is_in_link = column >= 3 && !memcmp(word.start - 3, "bd=", 3);
        puzzle->line = lines->line_number;
        const nine_error error_code = parse_word(word, is_in_link, puzzle, error);
        if (error_code != NINE_END) {
            line_reader_unread(lines, word.end);
            return error_code;
        }
    }
    return NINE_END;
}
