// Converts between UTF-8 and code points with the C library's functions.
#include "core/base/utf8.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <uchar.h>

constexpr int MAX_CODE_POINT = 0x10FFFF;
constexpr int REPLACEMENT_CHARACTER = 0xFFFD;
constexpr int REPLACEMENT_SIZE = 3; // bytes in UTF-8

locale_t utf8_create_locale(void)
{
    return newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

size_t utf8_decode(const char *bytes, size_t size, uint32_t *code_point)
{
    char32_t decoded = 0;
    const size_t length = mbrtoc32(&decoded, bytes, size, &(mbstate_t){});
    *code_point = decoded;
    return length <= size && decoded <= MAX_CODE_POINT ? length : 0;
}

size_t utf8_encode(uint32_t code_point, char *output)
{
    char bytes[MB_LEN_MAX];
    size_t length = c32rtomb(bytes, code_point, &(mbstate_t){});
    if (length > sizeof code_point)
        length = c32rtomb(bytes, REPLACEMENT_CHARACTER, &(mbstate_t){});
    memcpy(output, bytes, length);
    return length;
}

char *utf8_sanitize(const char *bytes)
{
    const char *end = bytes;
    while (*end && (unsigned char)*end < 0x80)
        end++;
    if (!*end) // loading the locale costs several system calls
        return strdup(bytes);
    end += strlen(end);
    locale_t utf8_locale = utf8_create_locale();
    if (!utf8_locale)
        return nullptr;
    char *sanitized = calloc((size_t)(end - bytes) + 1, REPLACEMENT_SIZE);
    locale_t caller_locale = uselocale(utf8_locale);
    for (char *output = sanitized; output && bytes < end;) {
        uint32_t code_point;
        const size_t length = utf8_decode(bytes, (size_t)(end - bytes), &code_point);
        output += utf8_encode(length ? code_point : REPLACEMENT_CHARACTER, output);
        bytes += length ? length : 1;
    }
    uselocale(caller_locale);
    freelocale(utf8_locale);
    return sanitized;
}
