// An LZW codec in which a character is sent as a literal when it first occurs. A base64 character
// holds 6 bits, most significant first, and the bits of an integer come least significant first.
// Each code has as many bits as the size of the decoder's dictionary.
#include "core/formats/lz_string.h"

#include "core/base/array.h"
#include "core/base/utf8.h"

#include <ctype.h>
#include <limits.h>

static constexpr char BASE64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr int BASE64_BITS = 6;
constexpr int MAX_UTF8_BYTES_PER_UNIT = 3;

enum : uint32_t { CODE_BYTE_LITERAL, CODE_WIDE_LITERAL, CODE_END, RESERVED_CODE_COUNT };

static int get_code_width(size_t dictionary_size)
{
    return 32 - __builtin_clz((unsigned)dictionary_size);
}

// A dictionary entry is a range of the output.
typedef struct {
    uint32_t offset, length;
} phrase;

typedef struct {
    const char *cursor, *end;
    int bits, bit_count; // the current base64 character, and the number of its unread bits
    bool has_failed;     // the payload has ended, or has a character outside base64
    struct {
        uint16_t *items;
        size_t count, capacity;
    } output;
    struct {
        phrase *items; // index 0 has the code RESERVED_CODE_COUNT
        size_t count, capacity;
    } dictionary;
} lz_decoder;

// Returns the value of the next base64 character, or -1.
static int read_base64_character(lz_decoder *decoder)
{
    decoder->cursor += decoder->cursor < decoder->end && *decoder->cursor == '\\';
    if (decoder->cursor == decoder->end)
        return -1;
    const char *start = decoder->cursor;
    int character = (unsigned char)*start, length = 1;
    if (character == '%' && decoder->end - start >= 3 && isxdigit((unsigned char)start[1]) &&
        isxdigit((unsigned char)start[2])) {
        character = (int)strtol((char[]){start[1], start[2], '\0'}, nullptr, 16);
        length = 3;
    }
    const char *match = memchr(BASE64, character == ' ' ? '+' : character, sizeof BASE64 - 1);
    decoder->cursor += match ? length : 0;
    return match ? (int)(match - BASE64) : -1;
}

static uint32_t read_integer(lz_decoder *decoder, int width)
{
    uint32_t value = 0;
    for (int i = 0; i < width && !decoder->has_failed; i++) {
        if (!decoder->bit_count) {
            decoder->bits = read_base64_character(decoder);
            decoder->bit_count = BASE64_BITS;
            decoder->has_failed = decoder->bits < 0;
        }
        value |= ((uint32_t)decoder->bits >> --decoder->bit_count & 1) << i;
    }
    return value;
}

[[nodiscard]] static nine_error append_unit(lz_decoder *decoder, uint16_t unit)
{
    if (decoder->output.count == MAX_DECOMPRESSED_LENGTH)
        return NINE_ERROR_LIMIT;
    uint16_t *item = ARRAY_APPEND(&decoder->output);
    if (!item)
        return NINE_ERROR_MEMORY;
    *item = unit;
    return NINE_OK;
}

[[nodiscard]] static nine_error add_phrase(lz_decoder *decoder, phrase entry)
{
    phrase *item = ARRAY_APPEND(&decoder->dictionary);
    if (!item)
        return NINE_ERROR_MEMORY;
    *item = entry;
    return NINE_OK;
}

// Outputs the phrase of `code`. `extended` is the previous phrase followed by the first unit of
// this one, which is also the entry that is about to be added to the dictionary.
[[nodiscard]] static nine_error output_phrase(lz_decoder *decoder, uint32_t code, phrase extended)
{
    if (code < CODE_END) {
        const uint16_t unit = (uint16_t)read_integer(decoder, CHAR_BIT << code);
        const nine_error error_code =
            add_phrase(decoder, (phrase){(uint32_t)decoder->output.count, 1});
        return error_code ? error_code : unit ? append_unit(decoder, unit) : NINE_ERROR_FORMAT;
    }
    const size_t index = code - RESERVED_CODE_COUNT;
    if (index > decoder->dictionary.count || !decoder->output.count)
        return NINE_ERROR_FORMAT;
    const phrase entry =
        index < decoder->dictionary.count ? decoder->dictionary.items[index] : extended;
    nine_error error_code = NINE_OK;
    for (uint32_t i = 0; i < entry.length && !error_code; i++)
        error_code = append_unit(decoder, decoder->output.items[entry.offset + i]);
    return error_code;
}

[[nodiscard]] static nine_error decode_units(lz_decoder *decoder)
{
    for (uint32_t previous_offset = 0;;) {
        const uint32_t code =
            read_integer(decoder, get_code_width(decoder->dictionary.count + RESERVED_CODE_COUNT));
        if (decoder->has_failed || code == CODE_END)
            return decoder->has_failed ? NINE_ERROR_FORMAT : NINE_OK;
        const uint32_t offset = (uint32_t)decoder->output.count;
        const phrase extended = {previous_offset, offset - previous_offset + 1};
        nine_error error_code = output_phrase(decoder, code, extended);
        if (error_code || (offset && (error_code = add_phrase(decoder, extended))))
            return error_code;
        previous_offset = offset;
    }
}

nine_error lz_string_decompress(const char **cursor, const char *end, char **text)
{
    lz_decoder decoder = {.cursor = *cursor, .end = end};
    nine_error error_code = decode_units(&decoder);
    *cursor = decoder.cursor;
    *text = error_code ? nullptr : calloc(decoder.output.count + 1, MAX_UTF8_BYTES_PER_UNIT);
    if (!error_code && !*text)
        error_code = NINE_ERROR_MEMORY;
    // A surrogate becomes U+FFFD, since no rule depends on a character outside the basic plane.
    for (size_t i = 0, length = 0; *text && i < decoder.output.count; i++)
        length += utf8_encode(decoder.output.items[i], *text + length);
    free(decoder.output.items);
    free(decoder.dictionary.items);
    return error_code;
}

// A phrase in the encoder's trie. Its index is its code, and node 0 is the root.
typedef struct {
    uint32_t first_child, next_sibling; // 0 for none
    char last_character;
    bool needs_literal; // a single character that has not been written yet
} trie_node;

typedef struct {
    FILE *stream;
    int bits;
    size_t bit_count;
    trie_node *nodes;
    uint32_t node_count;
    uint32_t decoder_dictionary_size;
} lz_encoder;

static void write_integer(lz_encoder *encoder, uint32_t value, int width)
{
    for (int i = 0; i < width; i++) {
        encoder->bits = encoder->bits << 1 | (int)(value >> i & 1);
        if (++encoder->bit_count % BASE64_BITS == 0) {
            fputc(BASE64[encoder->bits], encoder->stream);
            encoder->bits = 0;
        }
    }
}

static void write_code(lz_encoder *encoder, uint32_t code)
{
    trie_node *node = &encoder->nodes[code];
    const bool is_first = encoder->bit_count == 0;
    write_integer(encoder, node->needs_literal ? CODE_BYTE_LITERAL : code,
                  get_code_width(encoder->decoder_dictionary_size));
    if (node->needs_literal)
        write_integer(encoder, (uint8_t)node->last_character, CHAR_BIT);
    encoder->decoder_dictionary_size += node->needs_literal + !is_first;
    node->needs_literal = false;
}

static uint32_t find_child(const lz_encoder *encoder, uint32_t parent, char character)
{
    uint32_t child = encoder->nodes[parent].first_child;
    while (child && encoder->nodes[child].last_character != character)
        child = encoder->nodes[child].next_sibling;
    return child;
}

static uint32_t add_child(lz_encoder *encoder, uint32_t parent, char character)
{
    encoder->nodes[encoder->node_count] =
        (trie_node){0, encoder->nodes[parent].first_child, character, parent == 0};
    return encoder->nodes[parent].first_child = encoder->node_count++;
}

bool lz_string_compress(const char *text, FILE *stream)
{
    lz_encoder encoder = {.stream = stream,
                          .nodes =
                              calloc(RESERVED_CODE_COUNT + 2 * strlen(text), sizeof(trie_node)),
                          .node_count = RESERVED_CODE_COUNT,
                          .decoder_dictionary_size = RESERVED_CODE_COUNT};
    if (!encoder.nodes)
        return false;
    uint32_t current = 0;
    for (; *text; text++) {
        uint32_t single = find_child(&encoder, 0, *text);
        single = single ? single : add_child(&encoder, 0, *text);
        const uint32_t extended = find_child(&encoder, current, *text);
        if (!extended) {
            write_code(&encoder, current);
            add_child(&encoder, current, *text);
        }
        current = extended ? extended : single;
    }
    write_code(&encoder, current);
    write_code(&encoder, CODE_END);
    // Like lz-string, write at least one bit of padding, and then complete a group of 4 characters.
    write_integer(&encoder, 0, BASE64_BITS - (int)(encoder.bit_count % BASE64_BITS));
    for (size_t length = encoder.bit_count / BASE64_BITS; length % 4; length++)
        fputc('=', stream);
    free(encoder.nodes);
    return true;
}
