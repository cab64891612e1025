// Splits a line into tokens, normalizing the Unicode variants of digits and punctuation.
#include "core/formats/text/tokenizer.h"

#include "core/base/json_scanner.h"
#include "core/base/utf8.h"

#include <string.h>
#include <strings.h>

constexpr int ZERO_WIDTH_JOINER = 0x200D;
constexpr int EMOJI_VARIATION_SELECTOR = 0xFE0F;
constexpr int TEXT_VARIATION_SELECTOR = 0xFE0E;
constexpr int MIDDLE_DOT = 0xB7;
constexpr int TWO_DOT_LEADER = 0x2025;
constexpr int ELLIPSIS = 0x2026;

static bool is_in_range(uint32_t code, uint32_t first, uint32_t last)
{
    return code >= first && code <= last;
}

// Consumes one UTF-8 sequence and returns its code point. An invalid byte is decoded as Latin-1.
static uint32_t decode_character(text_span *text)
{
    uint32_t code = (uint8_t)*text->start, decoded = 0;
    size_t length =
        code < 0x80 ? 0 : utf8_decode(text->start, (size_t)(text->end - text->start), &decoded);
    text->start += length ? length : 1;
    return length ? decoded : code;
}

// Consumes one code point or escape. Maps full-width characters and typographic dots, dashes and
// quotation marks to ASCII, and the escapes of LF, CR and tab to a space.
static uint32_t read_code_point(text_span *text)
{
    uint32_t code = *text->start == '\\' ? json_parse_unicode_escape(&text->start, text->end) : 0;
    if (code)
        return code;
    code = decode_character(text);
    if (code == '\\' && text->start < text->end && strchr("nrt", *text->start)) {
        text->start++;
        return ' ';
    }
    if (code < 0x80)
        return code;
    if (is_in_range(code, 0xFF01, 0xFF5E)) // full-width ASCII
        return code - 0xFF01 + '!';
    if (code == MIDDLE_DOT || code == 0x2022 || code == 0x2219 || code == 0x22C5 || code == 0x30FB)
        return '.';
    if (is_in_range(code, 0x2010, 0x2015) || code == 0x2212)
        return '-';
    return is_in_range(code, 0x2018, 0x201F) ? '"' : code;
}

static bool is_vertical_bar(uint32_t code)
{
    return code == '|' || code == '!' || code == 0xA6 || code == 0x2502 || code == 0x2503 ||
           code == 0x2506 || code == 0x2507 || code == 0x250A || code == 0x250B || code == 0x2551;
}

static token_type classify_code_point(uint32_t code)
{
    if (is_in_range(code, '0', '9') || code == '.' || is_in_range(code | ' ', 'a', 'z'))
        return TOKEN_WORD;
    if (code == '\t' || code == ',' || code == ';' || is_vertical_bar(code))
        return TOKEN_DELIMITER;
    if (code <= ' ' || is_in_range(code, 0x7F, 0xA0) || is_in_range(code, 0x2000, 0x200F) ||
        is_in_range(code, 0x2028, 0x202F) || code == 0x2060 || code == 0x3000 || code == 0xFEFF)
        return TOKEN_SPACE;
    if (code == '+' || code == '=' || code == '~' || is_in_range(code, 0x2500, 0x257F))
        return TOKEN_DIVIDER;
    if (code >= 0x80 || strchr("_-*?@$%^", (int)code))
        return TOKEN_WORD;
    if (strchr("[{(", (int)code))
        return TOKEN_OPEN;
    return strchr("]})", (int)code) ? TOKEN_CLOSE : TOKEN_OTHER;
}

// Two regional indicators form one flag emoji.
static bool is_regional_indicator(uint32_t code)
{
    return is_in_range(code, 0x1F1E6, 0x1F1FF);
}

// Returns whether `code` extends the preceding character: a combining mark, keycap, joiner,
// variation selector, skin tone or flag tag.
static bool is_modifier(uint32_t code)
{
    return is_in_range(code, 0x300, 0x36F) || is_in_range(code, 0x20D0, 0x20FF) ||
           code == ZERO_WIDTH_JOINER || is_in_range(code, 0xFE00, 0xFE0F) ||
           is_in_range(code, 0x3099, 0x309A) || is_in_range(code, 0x1F3FB, 0x1F3FF) ||
           is_in_range(code, 0xE0020, 0xE007F);
}

// Fills `cell` from the code point `first`, and consumes the rest of its grapheme cluster from
// `text`.
static void read_cell(text_span *text, uint32_t first, text_cell *cell)
{
    cell->code = first;
    if (is_in_range(first, '1', '9'))
        cell->type = CELL_DIGIT;
    else
        cell->type = first < 0x80 && strchr(".0_-*? ", (int)first) ? CELL_BLANK : CELL_SYMBOL;

    size_t size = cell->type == CELL_SYMBOL ? utf8_encode(first, cell->text) : 0;
    bool is_incomplete_flag = is_regional_indicator(first);
    for (uint32_t previous = first; text->start < text->end;) {
        if ((uint8_t)*text->start < 0x80 && *text->start != '\\')
            break;
        text_span remaining = *text;
        uint32_t code = read_code_point(&remaining);
        if (!is_modifier(code) && !(previous == ZERO_WIDTH_JOINER && code >= 0x80) &&
            !(is_incomplete_flag && is_regional_indicator(code)))
            break;
        *text = remaining;
        previous = code;
        is_incomplete_flag = false;
        if (size + 4 < SYMBOL_SIZE)
            size += utf8_encode(code, cell->text + size);
        // Hash the code points, except for variation selectors, which change only the rendering.
        if (cell->type == CELL_SYMBOL && code != EMOJI_VARIATION_SELECTOR &&
            code != TEXT_VARIATION_SELECTOR)
            cell->code = (cell->code * 0x9E3779B1U + code) | 1U << 31;
    }
    cell->text[size] = '\0';
}

void statistics_add_cell(cell_statistics *statistics, const text_cell *cell)
{
    if (cell->type == CELL_DIGIT || cell->type == CELL_NOTES) {
        statistics->digit_count++;
    } else if (cell->type == CELL_SYMBOL) {
        statistics->symbol_count++;
        statistics->symbol_mask |= 1ULL << cell->code % 64;
    } else if (cell->type == CELL_BLANK) {
        const uint32_t code = cell->code == NULL_CELL_CODE ? '0' : cell->code;
        statistics->has_mixed_blanks |=
            statistics->blank_count++ > 0 && statistics->blank_code != code;
        statistics->blank_code = code;
    } else if (cell->type == CELL_INVALID) {
        statistics->invalid_count++;
    }
}

static void make_one_cell_word(text_token *word, text_cell_type type, uint32_t code)
{
    word->cells[0].type = type;
    word->cells[0].code = code;
    word->length = 1;
    word->statistics = (cell_statistics){};
    statistics_add_cell(&word->statistics, &word->cells[0]);
}

bool is_null_word(text_span word)
{
    const ptrdiff_t size = word.end - word.start;
    if (size >= 2 && memcmp(word.start, "-1", 2) == 0) {
        const char *cursor = word.start + 2;
        if (cursor < word.end && *cursor == '.')
            for (cursor++; cursor < word.end && *cursor == '0';)
                cursor++;
        return cursor == word.end;
    }
    return (size == 4 && (text_contains(word, "null") || text_contains(word, "none"))) ||
           (size == 3 && (memcmp(word.start, "NaN", 3) == 0 || memcmp(word.start, "nan", 3) == 0));
}

// Reduces `word` to one cell if it is a value printed by a program: a null word, or a digit such as
// 5., 5.0 or 5.000e+00. Consumes the rest of an exponent from `remaining`.
static void normalize_numeric_word(text_span *remaining, text_token *word)
{
    const text_span text = word->source;
    const ptrdiff_t size = text.end - text.start;
    if (is_null_word(text))
        make_one_cell_word(word, CELL_BLANK, NULL_CELL_CODE);
    if (size < 2 || !is_in_range((uint8_t)*text.start, '0', '9') || text.start[1] != '.')
        return;
    const char *cursor = text.start + 2;
    while (cursor < text.end && *cursor == '0')
        cursor++;
    const bool has_exponent = remaining->end - cursor >= 4 && strncasecmp(cursor, "e+00", 4) == 0;
    if (has_exponent)
        remaining->start = cursor + 4;
    if (has_exponent || cursor == text.end)
        make_one_cell_word(word, word->cells[0].type, word->cells[0].code);
}

// Returns whether the text after a word starts with a colon or an equals sign.
static bool starts_with_label_suffix(text_span remaining)
{
    const char *cursor = remaining.start;
    cursor += cursor < remaining.end && (*cursor == '"' || *cursor == '\'');
    if (cursor < remaining.end && *cursor == ':') // unless colons separate cells, as in 5:3:0
        return remaining.end - cursor < 2 || cursor[1] == ' ' ||
               (remaining.end - cursor > 2 && cursor[2] != ':' && cursor[2] != ' ');
    cursor += cursor < remaining.end && *cursor == ' ';
    return cursor < remaining.end && *cursor == '=';
}

static void read_word(text_span *text, text_token *word)
{
    text_cell overflow_cell; // cells after the first NINE_CELLS are only counted
    while (text->start < text->end) {
        text_span remaining = *text;
        uint32_t code = read_code_point(&remaining);
        if (classify_code_point(code) != TOKEN_WORD)
            break;
        // Expand an ellipsis, which editors substitute for three dots.
        const int dot_count = code == ELLIPSIS ? 3 : code == TWO_DOT_LEADER ? 2 : 0;
        for (int i = 0; i == 0 || i < dot_count; i++) {
            text_cell *cell =
                word->length < NINE_CELLS ? &word->cells[word->length] : &overflow_cell;
            read_cell(&remaining, dot_count ? '.' : code, cell);
            statistics_add_cell(&word->statistics, cell);
            word->length++;
        }
        *text = remaining;
    }
    word->source.end = text->start;
    normalize_numeric_word(text, word);
}

// Parses the text after an opening `quote` as one cell. An empty string or a space is a blank, and
// some punctuation marks are symbols. Returns false for anything else.
static bool read_quoted_cell(text_span *text, char quote, text_token *word)
{
    const char *cursor = text->start;
    if (cursor < text->end && *cursor == quote) {
        make_one_cell_word(word, CELL_BLANK, '.');
        text->start++;
        return true;
    }
    if (text->end - cursor < 2 || cursor[1] != quote || !*cursor || !strchr(" !#&+/<=>~", *cursor))
        return false;
    text->start += 2;
    read_cell(&(text_span){cursor, cursor}, (uint8_t)*cursor, &word->cells[0]);
    make_one_cell_word(word, word->cells[0].type, word->cells[0].code);
    return true;
}

static token_type scan_token(text_tokenizer *tokenizer, text_token *token)
{
    text_span remaining = tokenizer->remaining;
    if (remaining.start == remaining.end)
        return TOKEN_END;
    uint32_t code = read_code_point(&remaining);
    token_type type = classify_code_point(code);
    if (type == TOKEN_WORD) {
        read_word(&tokenizer->remaining, token);
        return type;
    }
    tokenizer->remaining = remaining;
    token->code = is_vertical_bar(code) ? '|' : code;
    bool is_quote = code == '"' || code == '\'';
    if (is_quote && !tokenizer->is_after_word &&
        read_quoted_cell(&tokenizer->remaining, (char)code, token))
        return TOKEN_WORD;
    return is_quote || code == '`' ? TOKEN_SPACE : type;
}

// A comment starts with "# ". The space excludes the '#' of a URL or a puzzle number such as "#12".
static bool is_at_comment(const text_tokenizer *tokenizer)
{
    text_span remaining = tokenizer->remaining;
    return !tokenizer->is_after_word && remaining.end - remaining.start >= 2 &&
           memcmp(remaining.start, "# ", 2) == 0;
}

token_type read_token(text_tokenizer *tokenizer, text_token *token)
{
    token->source = (text_span){tokenizer->remaining.start, tokenizer->remaining.start};
    token->code = 0;
    token->length = 0;
    token->statistics = (cell_statistics){};
    token->type = is_at_comment(tokenizer) ? TOKEN_END : scan_token(tokenizer, token);
    token->source.end = tokenizer->remaining.start;
    tokenizer->is_after_word = token->type == TOKEN_WORD;
    token->is_label = tokenizer->is_after_word && starts_with_label_suffix(tokenizer->remaining);
    return token->type;
}
