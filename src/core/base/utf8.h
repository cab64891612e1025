// UTF-8 encoding and decoding through the C library. Its functions depend on the thread's locale,
// which belongs to the calling program, so a UTF-8 locale must be selected around them.
#ifndef NINE_BASE_UTF8_H
#define NINE_BASE_UTF8_H

#include <locale.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// Returns `text` after its byte order mark, if it starts with one.
static inline const char *utf8_skip_byte_order_mark(const char *text)
{
    constexpr char mark[] = "\xEF\xBB\xBF";
    return strncmp(text, mark, strlen(mark)) ? text : text + strlen(mark);
}

// Returns a UTF-8 locale for uselocale(), or 0 if out of memory. Release it with freelocale().
locale_t utf8_create_locale(void);

// Decodes the first character of the `size` bytes at `bytes` into `code_point`. Returns its length
// in bytes, or 0 if it is invalid, truncated or NUL. The thread must be using a UTF-8 locale.
size_t utf8_decode(const char *bytes, size_t size, uint32_t *code_point);

// Writes `code_point`, or U+FFFD if it is invalid, to `output`. Returns the length, from 1 to 4
// bytes. The thread must be using a UTF-8 locale.
size_t utf8_encode(uint32_t code_point, char *output);

// Returns a copy of the string `bytes` with each invalid byte replaced by U+FFFD, or nullptr if out
// of memory. The caller frees it. Works in any locale.
char *utf8_sanitize(const char *bytes);

#endif
