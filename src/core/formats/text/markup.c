// Removes tags, emphasis, arrows, bullets and quote prefixes from a line.
#include "core/formats/text/markup.h"

#include <ctype.h>
#include <string.h>

constexpr int MAX_TAG_LENGTH = 48; // a longer tag may contain a puzzle
constexpr int BOARD_LENGTH = 81;

// Returns the length of the HTML or BBCode tag at the start of `text`, or 0.
static size_t match_tag(text_span text)
{
    const char *cursor = text.start + 1;
    if (*text.start != '[' && *text.start != '<')
        return 0;
    cursor += cursor < text.end && *cursor == '/';
    const char *name = cursor;
    while (cursor < text.end && isalpha((unsigned char)*cursor))
        cursor++;
    const bool is_html = *text.start == '<';
    const size_t remaining_size = (size_t)(text.end - cursor);
    const char *end = memchr(cursor, is_html ? '>' : ']',
                             remaining_size < MAX_TAG_LENGTH ? remaining_size : MAX_TAG_LENGTH);
    if (!end || cursor == name ||
        !(cursor == end || *cursor == '=' || (is_html && strchr(" /", *cursor))))
        return 0;
    return (size_t)(end + 1 - text.start);
}

// Returns the length of the arrow or non-breaking space at the start of `text`, or 0.
static size_t match_filler(text_span text)
{
    static const char *const FILLERS[] = {"&nbsp;", "-->", "->", "==>", "=>", "\xE2\x86\x92"};
    for (size_t i = 0; i < sizeof FILLERS / sizeof *FILLERS; i++)
        if (*text.start == *FILLERS[i] && text_starts_with(text, FILLERS[i]))
            return strlen(FILLERS[i]);
    return 0;
}

// Returns the length of the emphasized word at the start of `text`, or 0, and sets `*marker_length`
// to the number of markers on each side. '*' and '_' are also blanks, so they count as emphasis
// only around a whole board, or doubled around one cell.
static size_t match_emphasis(text_span text, size_t *marker_length)
{
    if (*text.start != '*' && *text.start != '_')
        return 0;
    size_t length = 0;
    while (text.start + length < text.end && !strchr(" \t|,", text.start[length]))
        length++;
    *marker_length = length == BOARD_LENGTH + 2 ? 1 : 2;
    const bool has_valid_length =
        length == BOARD_LENGTH + 2 * *marker_length || length == 1 + 2 * *marker_length;
    return has_valid_length && text.start[*marker_length - 1] == *text.start &&
                   !memcmp(text.start + length - *marker_length, text.start, *marker_length)
               ? length
               : 0;
}

// Returns the position after any email quote prefix ('>') and bullet. A leading '-' or '*' is a
// bullet only if the line uses '.' or '0' as its blank.
static const char *skip_line_prefix(text_span line)
{
    const char *cursor = line.start;
    for (const char *next = cursor; next < line.end && (*next == '>' || *next == ' '); next++)
        cursor = *next == '>' ? next + 1 : cursor;
    const size_t remaining_size = (size_t)(line.end - cursor);
    const bool is_bullet =
        remaining_size > 2 && (*cursor == '-' || *cursor == '*') && cursor[1] == ' ' &&
        !memchr(cursor + 1, *cursor, remaining_size - 1) &&
        (memchr(cursor, '.', remaining_size) || memchr(cursor, '0', remaining_size));
    return cursor + is_bullet;
}

text_span strip_markup(text_span line, char buffer[MARKUP_LINE_SIZE])
{
    if (line.end - line.start > MARKUP_LINE_SIZE)
        return line;
    char *output = buffer;
    for (text_span remaining = {skip_line_prefix(line), line.end};
         remaining.start < remaining.end;) {
        const bool starts_word = output == buffer || strchr(" \t|,", output[-1]);
        size_t length, marker_length;
        if ((length = match_tag(remaining))) {
            // Convert the cells of an HTML table to fields between bars.
            if (text_starts_with(remaining, "<td"))
                output = stpcpy(output - (output > buffer && output[-1] == '|'), "|");
            else if (text_starts_with(remaining, "</td"))
                *output++ = '|';
        } else if ((length = match_filler(remaining))) {
            *output++ = ' ';
        } else if (starts_word && (length = match_emphasis(remaining, &marker_length))) {
            output = (char *)memcpy(output, remaining.start + marker_length,
                                    length - 2 * marker_length) +
                     length - 2 * marker_length;
        } else {
            *output++ = *remaining.start;
            length = 1;
        }
        remaining.start += length;
    }
    return output > buffer && output - buffer < line.end - line.start ? (text_span){buffer, output}
                                                                      : line;
}
