// Parses rows of pencil marks, and distinguishes them from cells that are typed in groups.
#include "core/formats/text/pencil_mark_row.h"

// Authors annotate a cell with letters and signs, as in a12, 12* or 1-2.
constexpr int MAX_ANNOTATION_LENGTH = 2;

// Values of `separator` that stand for a class of tokens, not for one delimiter.
constexpr uint32_t SEPARATOR_SPACES = ' ';
constexpr uint32_t SEPARATOR_BRACKETS = ')';

// The text between two separators.
typedef struct {
    int length;
    text_cell first_cell;
    digit_set digits;
    bool is_unordered; // the digits are not in ascending order
    bool is_invalid;   // cannot be candidates: it has a repeated digit, a dot or a 0
    bool is_label;
} candidate_field;

// Statistics that distinguish a row of candidates from cells typed in groups of three or nine.
typedef struct {
    int length, max_length; // total and maximum length of the fields
    bool has_notes, is_unordered;
    int digit_counts[MAX_SIZE + 1]; // indexed by digit
} row_statistics;

static void add_word(candidate_field *field, const text_token *word)
{
    if (field->length == 0)
        field->first_cell = word->cells[0];
    field->length += word->length;
    field->is_label |= word->is_label || is_row_label(word);
    for (int i = 0; i < word->length && !field->is_invalid; i++) {
        const text_cell *cell = &word->cells[i];
        const digit_set digit = cell->type == CELL_DIGIT ? digit_to_set((int)cell->code - '0') : 0;
        field->is_invalid = (field->digits & digit) || cell->code == '.' || cell->code == '0' ||
                            cell->code == NULL_CELL_CODE || field->length > MAX_ROW_CELLS;
        field->is_unordered |= digit && digit < field->digits;
        field->digits |= digit;
    }
}

static bool is_separator(const text_token *token, uint32_t separator)
{
    if (separator == SEPARATOR_SPACES)
        return token->type == TOKEN_SPACE || token->type == TOKEN_DELIMITER;
    if (separator == SEPARATOR_BRACKETS)
        return token->type == TOKEN_OPEN || token->type == TOKEN_CLOSE;
    return token->type == TOKEN_DELIMITER && token->code == separator;
}

// Reads the text up to the next `separator` into `field`. Returns whether more fields follow.
static bool read_field(text_tokenizer *tokenizer, uint32_t separator, candidate_field *field)
{
    *field = (candidate_field){.first_cell.type = CELL_ABSENT};
    text_token token;
    while (read_token(tokenizer, &token) != TOKEN_END && !is_separator(&token, separator))
        if (token.type == TOKEN_WORD)
            add_word(field, &token);
    return token.type != TOKEN_END;
}

// Returns the cell that `field` represents, which has the type CELL_INVALID if there is none.
static text_cell convert_field(const candidate_field *field)
{
    if (field->length <= 1)
        return field->first_cell;
    if (!field->digits || field->is_invalid ||
        field->length - count_bits(field->digits) > MAX_ANNOTATION_LENGTH)
        return (text_cell){.type = CELL_INVALID};
    return make_candidate_cell(field->digits);
}

static void update_statistics(row_statistics *statistics, const candidate_field *field)
{
    statistics->length += field->length;
    statistics->max_length =
        field->length > statistics->max_length ? field->length : statistics->max_length;
    statistics->has_notes |= count_bits(field->digits) > 1;
    statistics->is_unordered |= field->is_unordered;
    FOR_DIGITS (digit, field->digits)
        statistics->digit_counts[digit]++;
}

static bool is_pencil_mark_row(const cell_run *row, const row_statistics *statistics)
{
    bool is_balanced = true; // all digits are equally frequent, as in the rows of a solution
    for (int digit = 2; digit <= 9; digit++)
        is_balanced &= statistics->digit_counts[digit] == statistics->digit_counts[1];
    const bool is_grouped = statistics->length == row->count * statistics->max_length &&
                            (statistics->is_unordered || is_balanced);
    const int min_cell_count = statistics->length > MAX_ROW_CELLS ? MIN_ROW_CELLS : 9;
    return statistics->has_notes && !is_grouped &&
           row->statistics.symbol_count <= 2 * (row->count / 9) + 1 &&
           row->count >= min_cell_count && row->count <= NINE_CELLS;
}

static bool parse_separated_row(text_span line, uint32_t separator, cell_run *row)
{
    run_clear(row);
    text_tokenizer tokenizer = {.remaining = line};
    row_statistics statistics = {};
    for (bool is_first = true, has_more = true; has_more; is_first = false) {
        candidate_field field;
        has_more = read_field(&tokenizer, separator, &field);
        const text_cell cell = convert_field(&field);
        const bool is_inside_frame = separator != '|' || (!is_first && has_more);
        const bool keeps_empty_field =
            separator != SEPARATOR_SPACES && separator != SEPARATOR_BRACKETS && is_inside_frame;
        if ((field.length == 0 && !keeps_empty_field) || (field.is_label && row->count == 0))
            continue;
        if (cell.type != CELL_INVALID) {
            run_append_cell(row, &cell);
            update_statistics(&statistics, &field);
        } else if (field.is_invalid && field.digits &&
                   (row->count < 9 || field.length > MAX_ROW_CELLS)) {
            return false;
        } else if (row->count > 0) {
            break; // a remark follows the row
        }
    }
    return is_pencil_mark_row(row, &statistics);
}

// Counts the occurrences in `line` of the three bytes at `characters`.
static int count_characters(text_span line, const char *characters)
{
    int count = 0;
    for (const char *cursor = line.start; cursor < line.end; cursor++)
        count += *cursor == characters[0] || *cursor == characters[1] || *cursor == characters[2];
    return count;
}

// A fast check that avoids tokenizing most lines.
static bool has_digits_in_one_word(text_span line)
{
    int digits = 0;
    for (const char *cursor = line.start; cursor < line.end && digits < 2; cursor++)
        digits = *cursor == ' ' || *cursor == ',' || *cursor == '\t'
                     ? 0
                     : digits + (*cursor >= '1' && *cursor <= '9');
    return digits == 2;
}

bool parse_pencil_mark_row(text_span line, cell_run *row)
{
    const bool has_brackets = count_characters(line, "]})") > 0;
    for (const char *delimiter = "|\t;,"; *delimiter && !has_brackets; delimiter++)
        if (count_characters(line, (char[3]){*delimiter}) >= 8) {
            if (parse_separated_row(line, (uint32_t)*delimiter, row) && row->count >= 9)
                return true;
            break;
        }
    return (has_digits_in_one_word(line) && parse_separated_row(line, SEPARATOR_SPACES, row)) ||
           (has_brackets && parse_separated_row(line, SEPARATOR_BRACKETS, row));
}
