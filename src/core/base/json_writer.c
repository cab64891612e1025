// Writes JSON values to a stream.
#include "core/base/json_writer.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void write_raw(json_writer *writer, const char *text)
{
    while (*text)
        putc_unlocked(*text++, writer->stream);
}

static void start_value(json_writer *writer, const char *key)
{
    write_raw(writer, writer->needs_comma ? ", " : "");
    writer->needs_comma = true;
    if (!key)
        return;
    putc_unlocked('"', writer->stream);
    write_raw(writer, key);
    write_raw(writer, "\": ");
}

void json_begin(json_writer *writer, const char *key, char bracket)
{
    start_value(writer, key);
    putc_unlocked(bracket, writer->stream);
    writer->needs_comma = false;
}

void json_end(json_writer *writer, char bracket)
{
    putc_unlocked(bracket, writer->stream);
    writer->needs_comma = true;
}

void json_write_boolean(json_writer *writer, const char *key, bool value)
{
    start_value(writer, key);
    write_raw(writer, value ? "true" : "false");
}

void json_write_integer(json_writer *writer, const char *key, int64_t value)
{
    start_value(writer, key);
    fprintf(writer->stream, "%" PRId64, value);
}

// Formats two integers, because the decimal separator of "%f" depends on the locale.
void json_write_real(json_writer *writer, const char *key, double value, int decimal_count)
{
    long long scale = llround(pow(10, decimal_count)),
              scaled_value = llround(fabs(value) * (double)scale);
    for (; decimal_count > 1 && scaled_value % 10 == 0; decimal_count--) {
        scaled_value /= 10;
        scale /= 10;
    }
    start_value(writer, key);
    fprintf(writer->stream, "%s%lld.%0*lld", value < 0 ? "-" : "", scaled_value / scale,
            decimal_count, scaled_value % scale);
}

static void write_quoted(FILE *stream, const char *text)
{
    static const char SPECIAL_CHARACTERS[] = "\"\\\b\f\n\r\t", ESCAPE_LETTERS[] = "\"\\bfnrt";
    putc_unlocked('"', stream);
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
        if (*byte >= ' ' && *byte != '"' && *byte != '\\')
            putc_unlocked(*byte, stream);
        else if (strchr(SPECIAL_CHARACTERS, *byte))
            fprintf(stream, "\\%c",
                    ESCAPE_LETTERS[strchr(SPECIAL_CHARACTERS, *byte) - SPECIAL_CHARACTERS]);
        else
            fprintf(stream, "\\u%04X", *byte);
    }
    putc_unlocked('"', stream);
}

static bool is_ascii(const char *text)
{
    while (*text && (unsigned char)*text < 0x80)
        text++;
    return !*text;
}

void json_write_string(json_writer *writer, const char *key, const char *text)
{
    start_value(writer, key);
    char *sanitized = nullptr;
    if (text && !is_ascii(text))
        writer->failed |= !(text = sanitized = utf8_sanitize(text));
    if (text)
        write_quoted(writer->stream, text);
    else
        write_raw(writer, "null");
    free(sanitized);
}
