// The base64 form of the lz-string compression format, which f-puzzles and SudokuPad use in links.
#ifndef NINE_FORMATS_LZ_STRING_H
#define NINE_FORMATS_LZ_STRING_H

#include "ninesight.h"

#include <stdio.h>

constexpr int MAX_DECOMPRESSED_LENGTH = 1 << 20; // in UTF-16 code units

// Decodes the payload that starts at `*cursor`, and advances `*cursor` to its end marker. The
// payload may be percent-encoded or have escaped slashes, and a space stands for "+". Sets `*text`
// to UTF-8 with a NUL, which the caller frees. The thread must be using a UTF-8 locale.
// Returns NINE_ERROR_FORMAT if the payload is damaged or is not complete before `end`,
// NINE_ERROR_LIMIT if it exceeds MAX_DECOMPRESSED_LENGTH, or NINE_ERROR_MEMORY.
[[nodiscard]] nine_error lz_string_decompress(const char **cursor, const char *end, char **text);

// Writes the payload for the ASCII `text`, which is not empty. Returns false if out of memory.
[[nodiscard]] bool lz_string_compress(const char *text, FILE *stream);

#endif
