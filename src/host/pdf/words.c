// Parses the <word> elements that `pdftotext -bbox` writes.
#include "host/pdf/words.h"

#include "core/base/array.h"

// Parses the next number in double quotes, and advances `*text` past the closing quote.
static float parse_quoted_number(const char **text)
{
    const char *start = strchrnul(*text, '"');
    start += *start != '\0';
    const char *end = strchrnul(start, '"');
    *text = end + (*end != '\0');
    return strtof(start, nullptr);
}

// Returns the next byte of `*text`, decoding an XML entity, and advances past it.
static char parse_character(const char **text)
{
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
    for (size_t i = 0; i < sizeof entities / sizeof *entities; i++)
        if (!strncmp(*text, entities[i], strlen(entities[i]))) {
            *text += strlen(entities[i]);
            return "&<>\"'"[i];
        }
    return *(*text)++;
}

bool pdf_parse_words(const char *listing, word_list *words)
{
    for (const char *cursor = listing; (cursor = strstr(cursor, "<word "));) {
        page_word word = {};
        word.top_left.x = parse_quoted_number(&cursor);
        word.top_left.y = parse_quoted_number(&cursor);
        word.bottom_right.x = parse_quoted_number(&cursor);
        word.bottom_right.y = parse_quoted_number(&cursor);
        cursor += *cursor == '>';
        for (size_t length = 0; *cursor && *cursor != '<' && length < sizeof word.text - 1;
             length++)
            word.text[length] = parse_character(&cursor);
        if (*cursor != '<' || !word.text[0])
            continue;
        page_word *added = ARRAY_APPEND(words);
        if (!added)
            return false;
        *added = word;
    }
    return true;
}
