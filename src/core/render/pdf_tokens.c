// Each skip_ function returns the address after the element that starts at `cursor`, and at most
// `end`.
#include "core/render/pdf_tokens.h"

#include <string.h>

// "EI" may also occur in an inline image's data. It ends the image only if this many bytes of text
// follow it.
constexpr int IMAGE_END_LOOKAHEAD = 8;

bool is_content_space(unsigned char character)
{
    return character <= ' ' && strchr(" \t\r\n\f", character); // also true for the zero byte
}

static bool is_regular_character(unsigned char character)
{
    return (character >= '0' && character <= '9') ||
           (!is_content_space(character) && !strchr("()<>[]{}/%", character));
}

static const unsigned char *skip_string(const unsigned char *cursor, const unsigned char *end)
{
    for (int depth = 0; cursor < end; cursor++) {
        depth += (*cursor == '(') - (*cursor == ')');
        if (depth == 0)
            return cursor + 1;
        cursor += *cursor == '\\' && cursor + 1 < end;
    }
    return end;
}

static bool is_followed_by_text(const unsigned char *cursor, const unsigned char *end)
{
    for (int i = 0; i < IMAGE_END_LOOKAHEAD && cursor < end; i++, cursor++)
        if (*cursor > '~' || !*cursor || (*cursor < ' ' && !is_content_space(*cursor)))
            return false;
    return true;
}

static const unsigned char *skip_inline_image(const unsigned char *cursor, const unsigned char *end)
{
    for (; end - cursor >= 2; cursor++)
        if (!memcmp(cursor, "EI", 2) && (is_content_space(cursor[-1]) || cursor[-1] == '>') &&
            (cursor + 2 == end || !is_regular_character(cursor[2])) &&
            is_followed_by_text(cursor + 2, end))
            return cursor + 2;
    return end;
}

const unsigned char *skip_content_token(const unsigned char *cursor, const unsigned char *end)
{
    if (*cursor == '(')
        return skip_string(cursor, end);
    const unsigned char *next = cursor + 1;
    if (*cursor == '%')
        while (next < end && *next != '\n' && *next != '\r')
            next++;
    else if (*cursor == '/' || is_regular_character(*cursor))
        while (next < end && is_regular_character(*next))
            next++;
    return next - cursor == 2 && !memcmp(cursor, "ID", 2) ? skip_inline_image(next, end) : next;
}
