// Decoder for the Netpbm formats PBM, PGM and PPM, in ASCII and binary form.
#include "host/image/format.h"
#include "host/image/page_builder.h"

#include <stdckdint.h>

constexpr int MAX_DIGITS = 8; // a longer number is more likely a row of a puzzle titled "P1"

typedef struct {
    const uint8_t *next, *end;
    stored_layout layout;
    bool is_ascii, is_bilevel;
    int max_value; // the sample value of white; 1 for PBM, where 1 is black
} pnm_decoder;

static bool is_space(int character)
{
    return character == ' ' || (character >= '\t' && character <= '\r');
}

// Skips whitespace and comments, and parses up to `max_digits` digits. Returns -1 if there are
// none.
static int parse_number(pnm_decoder *decoder, int max_digits)
{
    for (bool is_in_comment = false; decoder->next < decoder->end; decoder->next++) {
        is_in_comment = *decoder->next == '#' ||
                        (is_in_comment && *decoder->next != '\n' && *decoder->next != '\r');
        if (!is_in_comment && !is_space(*decoder->next))
            break;
    }
    int value = 0, digit_count = 0;
    for (; digit_count < max_digits && decoder->next < decoder->end && *decoder->next >= '0' &&
           *decoder->next <= '9';
         digit_count++)
        value = value * 10 + (*decoder->next++ - '0');
    return digit_count ? value : -1;
}

// Returns -1 unless the number is followed by whitespace.
static int parse_header_field(pnm_decoder *decoder)
{
    int value = parse_number(decoder, MAX_DIGITS);
    return decoder->next < decoder->end && is_space(*decoder->next) ? value : -1;
}

static bool parse_header(pnm_decoder *decoder, const uint8_t *bytes, size_t size)
{
    if (size < 3 || bytes[0] != 'P' || bytes[1] < '1' || bytes[1] > '6' || !is_space(bytes[2]))
        return false;
    int format_index = (bytes[1] - '1') % 3; // 0 for PBM, 1 for PGM, 2 for PPM
    *decoder = (pnm_decoder){bytes + 2, bytes + size, .is_ascii = bytes[1] <= '3',
                             .is_bilevel = format_index == 0};
    decoder->layout.channels = format_index == 2 ? 3 : 1;
    decoder->layout.width = parse_header_field(decoder);
    decoder->layout.height = parse_header_field(decoder);
    decoder->max_value = decoder->is_bilevel ? 1 : parse_header_field(decoder);
    if (decoder->layout.width <= 0 || decoder->layout.height <= 0 || decoder->max_value <= 0 ||
        decoder->max_value > UINT16_MAX)
        return false;
    decoder->next++;
    return true;
}

static uint8_t scale_sample(const pnm_decoder *decoder, int sample)
{
    if (decoder->is_bilevel)
        return sample ? 0 : UINT8_MAX;
    return sample >= decoder->max_value
               ? UINT8_MAX
               : (uint8_t)((sample * UINT8_MAX + decoder->max_value / 2) / decoder->max_value);
}

static bool read_ascii_row(pnm_decoder *decoder, size_t sample_count, uint8_t *row)
{
    for (size_t i = 0; i < sample_count; i++) {
        int sample = parse_number(decoder, decoder->is_bilevel ? 1 : MAX_DIGITS);
        if (sample < 0)
            return false;
        row[i] = scale_sample(decoder, sample);
    }
    return true;
}

static bool read_binary_row(pnm_decoder *decoder, size_t sample_count, uint8_t *row)
{
    int sample_size = decoder->max_value > UINT8_MAX ? 2 : 1;
    size_t size = (sample_count + 7) / 8; // if bilevel
    if ((!decoder->is_bilevel && ckd_mul(&size, sample_count, sample_size)) ||
        size > (size_t)(decoder->end - decoder->next))
        return false;
    if (decoder->is_bilevel)
        unpack_bilevel_row(decoder->next, sample_count, true, row);
    else if (decoder->max_value == UINT8_MAX)
        memcpy(row, decoder->next, sample_count);
    else
        for (size_t i = 0; i < sample_count; i++)
            row[i] = scale_sample(
                decoder, (int)read_unsigned(decoder->next + i * sample_size, sample_size, true));
    decoder->next += size;
    return true;
}

[[nodiscard]] static nine_error load_page(input_file *file, [[maybe_unused]] int page_number,
                                          load_purpose purpose, loaded_page *page,
                                          error_info *error)
{
    pnm_decoder decoder;
    if (!parse_header(&decoder, file->bytes, file->size))
        return set_error(error, NINE_ERROR_FORMAT, "the PNM header is corrupt");
    page_builder builder = {};
    nine_error error_code = page_builder_begin(&builder, &decoder.layout, purpose, page, error);
    const size_t sample_count = builder.row_size;
    while (builder.input_row_count < builder.height &&
           (decoder.is_ascii ? read_ascii_row : read_binary_row)(&decoder, sample_count,
                                                                 page_builder_get_row(&builder)))
        page_builder_commit_row(&builder);
    return page_builder_finish(&builder, error_code, error);
}

static bool has_signature(const uint8_t *header, size_t size)
{
    pnm_decoder decoder;
    return parse_header(&decoder, header, size);
}

const format_loader pnm_format = {
    .input_type = NINE_INPUT_PICTURE, .has_signature = has_signature, .load_page = load_page};
