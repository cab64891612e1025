// Searches and splits ranges of text.
#include "core/formats/text/text_span.h"

#include <string.h>
#include <strings.h>

bool text_contains(text_span text, const char *substring)
{
    size_t length = strlen(substring);
    for (const char *cursor = text.start; (size_t)(text.end - cursor) >= length; cursor++)
        if ((*cursor | ' ') == (*substring | ' ') && strncasecmp(cursor, substring, length) == 0)
            return true;
    return false;
}

bool text_starts_with(text_span text, const char *prefix)
{
    const size_t length = strlen(prefix);
    return (size_t)(text.end - text.start) >= length && !strncasecmp(text.start, prefix, length);
}

text_span text_pop_line(text_span *text)
{
    const char *start = text->start, *end = start;
    while (end < text->end && *end != '\n' && *end != '\r')
        end++;
    text->start =
        end + (end < text->end) + (end + 1 < text->end && end[0] == '\r' && end[1] == '\n');
    return (text_span){start, end};
}
