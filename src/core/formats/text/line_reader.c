// Detects the encoding of a byte stream, converts it to UTF-8 and splits it into lines.
#include "core/formats/text/line_reader.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

constexpr int MAX_CODE_UNIT_SIZE = 4;
constexpr int SAMPLE_UNIT_COUNT = 512; // code units that looks_like_text() examines
constexpr int MIN_UNITS_PER_CONTROL_CHARACTER = 64;
constexpr int SEARCH_BLOCK_SIZE = 256;

static const text_encoding WIDE_ENCODINGS[] = {{"UTF-32LE", 4, 0, "\xFF\xFE\0"},
                                               {"UTF-32BE", 4, 3, "\0\0\xFE\xFF"},
                                               {"UTF-16LE", 2, 0, "\xFF\xFE"},
                                               {"UTF-16BE", 2, 1, "\xFE\xFF"}};
static const text_encoding BYTE_ENCODING = {nullptr, 1, 0, "\xEF\xBB\xBF"};

void line_reader_init(line_reader *reader, text_read_callback *read_bytes, void *context)
{
    memset(reader, 0, offsetof(line_reader, raw)); // untouched buffer pages use no memory
    reader->read_bytes = read_bytes;
    reader->context = context;
}

void line_reader_close(line_reader *reader)
{
    if (reader->encoding.name)
        iconv_close(reader->converter);
}

// Returns the code unit at `unit` if it is ASCII, and otherwise -1.
static int decode_ascii(const uint8_t *unit, const text_encoding *encoding)
{
    for (size_t i = 0; i < encoding->unit_size; i++)
        if (unit[i] >= (i == encoding->low_byte_index ? 0x80 : 1))
            return -1;
    return unit[encoding->low_byte_index];
}

// Returns the size of the byte order mark of `encoding` if the input starts with it, or 0.
static size_t get_byte_order_mark_size(const line_reader *reader, const text_encoding *encoding)
{
    const size_t size = encoding->name ? encoding->unit_size : strlen(encoding->byte_order_mark);
    return reader->raw_size >= size && !memcmp(reader->raw, encoding->byte_order_mark, size) ? size
                                                                                             : 0;
}

// Returns whether the input has few control characters in `encoding`. UTF-16 or UTF-32 without a
// byte order mark must also be at least a quarter ASCII.
static bool looks_like_text(const line_reader *reader, const text_encoding *encoding)
{
    size_t unit_count = 0, control_count = 0, ascii_count = 0;
    for (; (unit_count + 1) * encoding->unit_size <= reader->raw_size &&
           unit_count < SAMPLE_UNIT_COUNT;
         unit_count++) {
        const int unit = decode_ascii(reader->raw + unit_count * encoding->unit_size, encoding);
        control_count += unit >= 0 && (unit < '\t' || (unit > '\r' && unit < ' '));
        ascii_count += unit >= 0;
    }
    const bool is_guessed = encoding->name && !get_byte_order_mark_size(reader, encoding);
    return control_count <= unit_count / MIN_UNITS_PER_CONTROL_CHARACTER &&
           (!is_guessed || ascii_count >= unit_count / 4);
}

// Detects UTF-16 and UTF-32 by a byte order mark or a zero-padded ASCII character. Returns
// NINE_ERROR_FORMAT for binary input.
static nine_error detect_encoding(line_reader *reader, error_info *error)
{
    const text_encoding *encoding = &BYTE_ENCODING;
    for (size_t i = sizeof WIDE_ENCODINGS / sizeof *WIDE_ENCODINGS;
         reader->raw_size >= MAX_CODE_UNIT_SIZE && i-- > 0;)
        if (get_byte_order_mark_size(reader, &WIDE_ENCODINGS[i]) ||
            decode_ascii(reader->raw, &WIDE_ENCODINGS[i]) > 0)
            encoding = &WIDE_ENCODINGS[i];
    if (!looks_like_text(reader, encoding))
        return set_error(
            error, NINE_ERROR_FORMAT,
            "not a supported image, PDF or text format: save it as JPEG, PNG, PDF or plain text");
    if (encoding->name && (intptr_t)(reader->converter = iconv_open("UTF-8", encoding->name)) == -1)
        return set_error(error, NINE_ERROR_MISSING,
                         "iconv cannot convert from %s on this system: save the file as UTF-8",
                         encoding->name);
    reader->encoding = *encoding;
    return NINE_OK;
}

// Appends the raw bytes from `offset` to the text as UTF-8. Returns the offset after the last
// complete character.
static size_t transcode(line_reader *reader, size_t offset)
{
    char *input = (char *)reader->raw + offset, *output = reader->text + reader->end;
    size_t remaining_size = reader->raw_size - offset,
           output_capacity = sizeof reader->text - reader->end;
    if (!reader->encoding.name) {
        memcpy(output, input, remaining_size);
        reader->end += remaining_size;
        return reader->raw_size;
    }
    while (iconv(reader->converter, &input, &remaining_size, &output, &output_capacity) ==
               (size_t)-1 &&
           errno == EILSEQ) {
        output = stpcpy(output, "\xEF\xBF\xBD"); // U+FFFD replaces an unpaired surrogate
        input += reader->encoding.unit_size;
        remaining_size -= reader->encoding.unit_size;
    }
    reader->end = (size_t)(output - reader->text);
    return reader->raw_size - remaining_size;
}

// Discards the consumed text, and then reads and decodes one chunk.
static nine_error refill_buffer(line_reader *reader, error_info *error)
{
    reader->text_offset += reader->start;
    reader->end -= reader->start;
    memmove(reader->text, reader->text + reader->start, reader->end);
    reader->start = 0;

    size_t size = 0, consumed_size = 0;
    nine_error error_code = reader->read_bytes(reader->context, reader->raw + reader->raw_size,
                                               sizeof reader->raw - reader->raw_size, &size, error);
    reader->is_at_end = error_code || size == 0;
    if (error_code) {
        reader->end = 0;
        return error_code;
    }
    reader->raw_size += size;

    if (reader->encoding.unit_size == 0) {
        if (reader->raw_size < MAX_CODE_UNIT_SIZE && !reader->is_at_end)
            return NINE_OK;
        error_code = detect_encoding(reader, error);
        if (error_code) {
            reader->is_at_end = true;
            return error_code;
        }
        consumed_size = get_byte_order_mark_size(reader, &reader->encoding);
    }
    consumed_size = transcode(reader, consumed_size);
    reader->raw_size -= consumed_size;
    memmove(reader->raw, reader->raw + consumed_size, reader->raw_size);
    return NINE_OK;
}

// Returns the first CR or LF in [cursor, end), or nullptr. Searches in blocks, so that a file with
// only CR endings is not searched to its end for an LF on every line.
static const char *find_line_end(const char *cursor, const char *end)
{
    for (size_t size; cursor < end; cursor += size) {
        size = end - cursor < SEARCH_BLOCK_SIZE ? (size_t)(end - cursor) : SEARCH_BLOCK_SIZE;
        const char *line_feed = memchr(cursor, '\n', size);
        const char *carriage_return =
            memchr(cursor, '\r', line_feed ? (size_t)(line_feed - cursor) : size);
        if (carriage_return || line_feed)
            return carriage_return ? carriage_return : line_feed;
    }
    return nullptr;
}

nine_error line_reader_next(line_reader *reader, text_span *line, error_info *error)
{
    bool is_too_long = false;
    const char *ending = nullptr;
    for (size_t searched_size = 0;;) {
        if (reader->is_after_carriage_return && reader->start < reader->end) {
            reader->start += reader->text[reader->start] == '\n';
            reader->is_after_carriage_return = false;
        }
        ending =
            find_line_end(reader->text + reader->start + searched_size, reader->text + reader->end);
        if (ending || reader->is_at_end)
            break;
        if (reader->end - reader->start > MAX_LINE_SIZE) {
            is_too_long = true;
            reader->start = reader->end;
        }
        searched_size = reader->end - reader->start;
        nine_error error_code = refill_buffer(reader, error);
        if (error_code)
            return error_code;
    }
    if (reader->start == reader->end && !is_too_long)
        return NINE_END;

    *line = (text_span){reader->text + reader->start, ending ? ending : reader->text + reader->end};
    reader->start = (size_t)(line->end - reader->text) + (ending != nullptr);
    reader->is_after_carriage_return = ending && *ending == '\r';
    reader->line_number += !reader->continues_line;
    reader->continues_line = false;
    if (is_too_long || line->end - line->start > MAX_LINE_SIZE)
        return set_error(error, NINE_ERROR_LIMIT,
                         "line %" PRIu64
                         ": longer than the limit of 1 MB; put each puzzle on a separate line",
                         reader->line_number);
    return NINE_OK;
}

void line_reader_unread(line_reader *reader, const char *position)
{
    reader->start = (size_t)(position - reader->text);
    reader->is_after_carriage_return = false;
    reader->line_number--;
}

void line_reader_split(line_reader *reader, const char *position)
{
    line_reader_unread(reader, position);
    reader->line_number++;
    reader->continues_line = true;
}

uint64_t line_reader_get_offset(const line_reader *reader, const char *position)
{
    return reader->text_offset + (uint64_t)(position - reader->text);
}

void line_reader_erase(line_reader *reader, const char *start, const char *end)
{
    for (char *cursor = reader->text + (start - reader->text); cursor < end; cursor++)
        if (*cursor != '\n' && *cursor != '\r')
            *cursor = ' ';
}

void line_reader_skip_to(line_reader *reader, const char *line_start, const char *position)
{
    for (const char *cursor = line_start; cursor < position; cursor++)
        reader->line_number += *cursor == '\n' || (*cursor == '\r' && cursor[1] != '\n');
    line_reader_unread(reader, position);
}

nine_error line_reader_peek(line_reader *reader, text_span *line, size_t size, text_span *lookahead,
                            error_info *error)
{
    size += (size_t)(line->end - line->start);
    size = size < MAX_LINE_SIZE ? size : MAX_LINE_SIZE;
    line_reader_unread(reader, line->start);
    while (reader->end - reader->start < size && !reader->is_at_end) {
        nine_error error_code = refill_buffer(reader, error);
        if (error_code)
            return error_code;
    }
    const size_t remaining_size = reader->end - reader->start;
    lookahead->start = reader->text + reader->start;
    lookahead->end = lookahead->start + (remaining_size < size ? remaining_size : size);
    return line_reader_next(reader, line, error);
}
