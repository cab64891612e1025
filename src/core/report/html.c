// Escapes text, paths and binary data for HTML.
#include "core/report/html.h"

#include "core/base/utf8.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

bool html_write_text(FILE *stream, const char *bytes)
{
    char *sanitized = utf8_sanitize(bytes);
    if (!sanitized)
        return false;
    for (const char *character = sanitized; *character; character++) {
        if (strchr("<>&\"'", *character))
            fprintf(stream, "&#%d;", *character);
        else
            fputc(iscntrl((unsigned char)*character) ? ' ' : *character, stream);
    }
    free(sanitized);
    return true;
}

void html_write_path(FILE *stream, const char *path)
{
    for (const unsigned char *character = (const unsigned char *)path; *character; character++)
        fprintf(stream, isalnum(*character) || strchr("/.-_", *character) ? "%c" : "%%%02X",
                *character);
}

void html_write_base64(FILE *stream, const void *bytes, size_t size)
{
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const uint8_t *input = bytes;
    for (size_t offset = 0; offset < size; offset += 3) {
        uint32_t group = 0;
        for (size_t i = offset; i < offset + 3; i++)
            group = group << 8 | (i < size ? input[i] : 0);
        for (size_t i = 0; i < 4; i++)
            fputc(offset + i <= size ? alphabet[group >> (18 - 6 * i) & 63] : '=', stream);
    }
}
