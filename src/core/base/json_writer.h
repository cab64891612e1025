// Writes JSON to a stream, on one line. The WebAssembly build has no library but libc, and must
// produce the same records as the native build, so no JSON library is used.
#ifndef NINE_BASE_JSON_WRITER_H
#define NINE_BASE_JSON_WRITER_H

#include "core/base/utf8.h"

#include <stdio.h>

// Set `stream` and zero the other fields. No other thread may use the stream during a call.
typedef struct {
    FILE *stream;     // write errors are reported by ferror(stream)
    bool needs_comma; // whether the current array or object already has an element
    bool failed;      // whether an allocation failed
} json_writer;

// In all of these functions, `key` is the member name, which is written without escaping. It is
// nullptr for an array element or the top-level value.

// Opens an object or array; `bracket` is '{' or '['.
void json_begin(json_writer *writer, const char *key, char bracket);

// Closes an object or array; `bracket` is '}' or ']'.
void json_end(json_writer *writer, char bracket);

void json_write_boolean(json_writer *writer, const char *key, bool value);
void json_write_integer(json_writer *writer, const char *key, int64_t value);

// Writes the finite `value` rounded to `decimal_count` decimals, in any locale. Trailing zeros are
// omitted, except for the first decimal.
void json_write_real(json_writer *writer, const char *key, double value, int decimal_count);

// Writes `text` as a string, or null if it is nullptr. Invalid UTF-8 is replaced by U+FFFD.
void json_write_string(json_writer *writer, const char *key, const char *text);

#endif
