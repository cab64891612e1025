// Fuzzes the lz-string codec and the f-puzzles reader and writer. The input is read as a payload,
// and as JSON that is first compressed. A puzzle that is read must survive its export.
#include "core/base/utf8.h"
#include "core/formats/lz_string.h"
#include "core/formats/puzzle_export.h"
#include "core/formats/text/fpuzzles.h"

#include <stdlib.h>
#include <string.h>

// Returns the text of the payload from `start` to `end`, which the caller frees, or nullptr.
static char *decompress_payload(const char *start, const char *end)
{
    char *text;
    return lz_string_decompress(&start, end, &text) ? nullptr : text;
}

static bool parse_puzzle(const char *text, text_puzzle *puzzle)
{
    const json_value object = json_scan(text, text + strlen(text));
    *puzzle = (text_puzzle){};
    return is_fpuzzles_object(object) && !parse_fpuzzles_object(object, 0, puzzle, &(error_info){});
}

static void check_codec(const char *text)
{
    char *payload;
    size_t length;
    FILE *stream = open_memstream(&payload, &length);
    if (!lz_string_compress(text, stream) || fclose(stream))
        abort();
    char *copy = decompress_payload(payload, payload + length);
    if (!copy || strcmp(copy, text) != 0)
        abort();
    free(copy);
    free(payload);
}

static void check_export(const text_puzzle *puzzle)
{
    constraint_set constraints, copied_constraints;
    if (!constraint_set_build(&constraints, &puzzle->spec) || spec_count_parts(&puzzle->spec) > 1)
        return;
    const puzzle_state state = {&constraints, puzzle->givens, puzzle->entries,
                                .status = NINE_TOO_HARD};
    char *link;
    size_t length;
    FILE *stream = open_memstream(&link, &length);
    if (!export_puzzle(stream, &state, EXPORT_POSITION, TEXT_FORMAT_FPUZZLES) || fclose(stream))
        abort();
    char *text = decompress_payload(strchr(link, '=') + 1, link + length);
    text_puzzle copy;
    if (!text || !parse_puzzle(text, &copy) ||
        !constraint_set_build(&copied_constraints, &copy.spec) ||
        has_any_cell(board_find_differences(&copy.givens, &puzzle->givens)) ||
        copied_constraints.listed_count != constraints.listed_count)
        abort();
    free(text);
    free(link);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const locale_t locale = utf8_create_locale(), previous_locale = uselocale(locale);
    free(decompress_payload((const char *)bytes, (const char *)bytes + size));
    char *text = calloc(size + 1, 1);
    for (size_t i = 0; i < size; i++)
        text[i] = (char)(bytes[i] & INT8_MAX);
    if (*text && strlen(text) <= MAX_DECOMPRESSED_LENGTH)
        check_codec(text);
    text_puzzle puzzle;
    if (parse_puzzle(text, &puzzle))
        check_export(&puzzle);
    free(text);
    uselocale(previous_locale);
    freelocale(locale);
    return 0;
}
