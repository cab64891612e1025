// The first stage of text parsing: decodes a byte stream and splits it into UTF-8 lines.
#ifndef NINE_FORMATS_TEXT_LINE_READER_H
#define NINE_FORMATS_TEXT_LINE_READER_H

#include "core/base/error.h"
#include "core/formats/text/text_span.h"

#include <iconv.h>

constexpr int MAX_LINE_SIZE = 1 << 20;   // in bytes
constexpr int TEXT_CHUNK_SIZE = 1 << 16; // bytes requested from the callback at a time

typedef struct {
    const char *name;      // for iconv; nullptr for UTF-8 and 8-bit code pages, which are copied
    size_t unit_size;      // bytes in a code unit; 0 until the encoding is detected
    size_t low_byte_index; // of the least significant byte in a code unit
    const char *byte_order_mark;
} text_encoding;

// Reads up to `capacity` bytes into `buffer`, and sets `*count` to their number, or to 0 at the end
// of the input.
typedef nine_error text_read_callback(void *context, void *buffer, size_t capacity, size_t *count,
                                      error_info *error);

// The "current line" is the one that line_reader_next() returned last.
typedef struct {
    text_read_callback *read_bytes;
    void *context;
    text_encoding encoding;
    iconv_t converter;    // open only if the encoding has a name
    uint64_t line_number; // of the current line, from 1
    uint64_t text_offset; // of `text[0]` in the whole decoded input
    bool continues_line;  // the next line is the remainder of the current one, with its number
    bool is_at_end;       // the callback has no more bytes, or has failed
    bool is_after_carriage_return; // so a following line feed belongs to the current line
    size_t raw_size;               // undecoded bytes in `raw`
    size_t start, end;             // the unread range of `text`
    uint8_t raw[TEXT_CHUNK_SIZE];
    char text[MAX_LINE_SIZE + 2 * TEXT_CHUNK_SIZE];
} line_reader;

// Initializes `reader` to call `read_bytes` with `context`. Release it with line_reader_close().
void line_reader_init(line_reader *reader, text_read_callback *read_bytes, void *context);
void line_reader_close(line_reader *reader);

// Sets `line` to the next line, without its LF, CRLF or CR. It is valid until the next call of this
// function or of line_reader_peek(). Returns NINE_END at the end of the input, and NINE_ERROR_LIMIT
// after skipping a line of more than MAX_LINE_SIZE bytes. After any other error, the input ends.
[[nodiscard]] nine_error line_reader_next(line_reader *reader, text_span *line, error_info *error);

// Makes the remainder of the current line, from `position`, the next line, with the same number.
void line_reader_unread(line_reader *reader, const char *position);

// Like line_reader_unread(), for a caller that is still parsing the text before `position`:
// `line_number` remains valid until the next line is read.
void line_reader_split(line_reader *reader, const char *position);

// Like line_reader_unread(), for a `position` anywhere in the text from line_reader_peek().
// `line_start` is the start of the current line.
void line_reader_skip_to(line_reader *reader, const char *line_start, const char *position);

// Sets `lookahead` to the current `line` and the next `size` bytes, limited by the end of the input
// and by MAX_LINE_SIZE in total, without consuming them. Updates `line`, since the text may move.
[[nodiscard]] nine_error line_reader_peek(line_reader *reader, text_span *line, size_t size,
                                          text_span *lookahead, error_info *error);

// Returns the offset of `position` in the whole decoded input, which stays valid if the text moves.
uint64_t line_reader_get_offset(const line_reader *reader, const char *position);

// Overwrites the buffered range [start, end) with spaces, except for its line endings.
void line_reader_erase(line_reader *reader, const char *start, const char *end);

#endif
