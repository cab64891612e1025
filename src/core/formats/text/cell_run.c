// Groups the words of a line into runs of cells.
#include "core/formats/text/cell_run.h"

#include <string.h>

constexpr int MIN_BOARD_WORD_LENGTH = 65; // longer than a SHA-256 hash in hexadecimal
constexpr int MAX_DISTINCT_SYMBOLS = 12;  // 9 symbols, a blank and 2 typos; prose has more
// A fragment of a puzzle is at least one third blanks, unlike a long number.
constexpr int MAX_CELLS_PER_BLANK = 3;

void run_clear(cell_run *run)
{
    memset(run, 0, offsetof(cell_run, cells));
}

void run_append_cell(cell_run *run, const text_cell *cell)
{
    if (run->count < NINE_CELLS)
        run->cells[run->count] = *cell;
    run->count++;
    statistics_add_cell(&run->statistics, cell);
}

// Returns whether `word` has the length of a cell, of a box's width or of a row.
static bool has_regular_length(const text_token *word)
{
    return word->length == 1 || word->length == 3 || word->length == 9;
}

static void add_word(cell_run *run, const text_token *word)
{
    run->has_uneven_words |=
        !has_regular_length(word) || run->count != run->word_count * word->length;
    run->word_count++;
    run->two_cell_word_count += word->length == 2;
    for (int i = 0; i < word->length; i++)
        run_append_cell(run, i < NINE_CELLS ? &word->cells[i] : &ABSENT_CELL);
}

bool is_row_label(const text_token *word)
{
    if (word->length == 2)
        return ((word->cells[0].code | ' ') == 'r' && word->cells[1].type == CELL_DIGIT) ||
               (word->cells[0].type == CELL_SYMBOL && word->cells[1].code == '.');
    return word->length == 3 + word->statistics.digit_count && text_contains(word->source, "row");
}

typedef enum : uint8_t {
    WORD_CELLS,   // part of a run
    WORD_BOARD,   // a whole board, or a long part of one
    WORD_DIVIDER, // a divider line, such as "------"
    WORD_LABEL,   // a row label
    WORD_PROSE
} word_role;

static word_role classify_word(const text_token *word)
{
    const cell_statistics *statistics = &word->statistics;
    int distinct_symbol_count = count_distinct_symbols(statistics);
    bool is_row_sized = word->length >= 8 && word->length <= 10;
    // A word of only dashes or the like is a divider, except for a row of underscores.
    if (statistics->blank_count == word->length && !has_regular_length(word) &&
        (statistics->has_mixed_blanks || has_divider_blanks(statistics)))
        return is_row_sized && statistics->blank_code == '_' ? WORD_CELLS : WORD_DIVIDER;
    // A long word is a board unless it resembles a number, a hash, prose or a line such as "xxxx".
    if (word->length > MAX_ROW_CELLS) {
        bool is_sparse = statistics->blank_count * MAX_CELLS_PER_BLANK >= word->length &&
                         !statistics->has_mixed_blanks;
        bool is_repeated_symbol =
            statistics->symbol_count == word->length && distinct_symbol_count == 1;
        bool is_board_sized = word->length >= MIN_BOARD_WORD_LENGTH || is_sparse ||
                              (word->length == 27 && !distinct_symbol_count);
        return is_board_sized && distinct_symbol_count <= MAX_DISTINCT_SYMBOLS &&
                       !is_repeated_symbol
                   ? WORD_BOARD
                   : WORD_PROSE;
    }
    if (is_row_label(word) || (word->is_label && word->length == 1))
        return WORD_LABEL;
    if (word->is_label)
        return WORD_PROSE;
    return distinct_symbol_count <= 1 || has_regular_length(word) ||
                   (is_row_sized && statistics->blank_count > 1)
               ? WORD_CELLS
               : WORD_PROSE;
}

// Removes up to three '.' or '?' after a board's 81 cells if they end a sentence. Otherwise they
// remain, and the board is reported as too long.
static void strip_sentence_punctuation(const run_scanner *scanner, text_token *word)
{
    const text_span remaining = scanner->tokenizer.remaining;
    const ptrdiff_t excess_count = word->length - NINE_CELLS;
    if (excess_count < 1 || excess_count > 3 || !strchr(".?", word->source.end[-1]))
        return;
    const bool is_followed_by_sentence = remaining.end - remaining.start > 2 &&
                                         remaining.start[0] == ' ' && remaining.start[1] >= 'A' &&
                                         remaining.start[1] <= 'Z';
    bool is_used_as_cell = false;
    for (ptrdiff_t i = 1; i <= excess_count; i++)
        if (!strchr(".?", word->source.end[-i]))
            return;
    for (int i = 0; i < NINE_CELLS; i++)
        is_used_as_cell |= word->cells[i].code == (uint8_t)word->source.end[-excess_count];
    if (!is_used_as_cell ||
        (excess_count != 2 && (scanner->prose_word_count > 1 || is_followed_by_sentence)))
        word->length = NINE_CELLS;
}

void scanner_start_line(run_scanner *scanner, text_span line)
{
    *scanner = (run_scanner){.tokenizer = {.remaining = line}, .list_depth = scanner->list_depth};
}

// Updates `scanner` and `run` for a token that is not a word. Returns whether it ends the run.
static bool handle_punctuation(run_scanner *scanner, const text_token *token, cell_run *run)
{
    scanner->has_divider |= token->type == TOKEN_DIVIDER;
    scanner->has_bracket |= token->type == TOKEN_OPEN || token->type == TOKEN_CLOSE;
    scanner->has_other_punctuation |= token->type == TOKEN_OTHER;
    if (token->type == TOKEN_OPEN) {
        if (run->count > 0 && !run->has_open_bracket && !run->is_in_list) // discard the list's name
            run_clear(run);
        run->has_open_bracket |= run->count == 0;
        scanner->list_depth += token->code == '[' && scanner->list_depth < NINE_CELLS;
    } else if (token->type == TOKEN_CLOSE) {
        scanner->list_depth -= token->code == ']' && scanner->list_depth > 0;
        run->has_close_bracket = run->count > 0;
        run->has_open_bracket &= run->has_close_bracket;
        // End the run even if the board lacks two cells, so that it does not join the next board.
        return run->count >= NINE_CELLS - 2 ||
               (run->has_close_bracket && run->is_in_list && scanner->list_depth == 0);
    }
    return false;
}

bool scan_run(run_scanner *scanner, cell_run *run)
{
    run_clear(run);
    const char *start = scanner->tokenizer.remaining.start;
    text_token token;
    for (text_tokenizer previous_state = scanner->tokenizer;
         read_token(&scanner->tokenizer, &token) != TOKEN_END;
         previous_state = scanner->tokenizer) {
        if (token.type != TOKEN_WORD) {
            if (handle_punctuation(scanner, &token, run))
                break;
            continue;
        }
        strip_sentence_punctuation(scanner, &token);
        word_role role = classify_word(&token);
        scanner->prose_word_count += role == WORD_PROSE;
        scanner->has_divider |= role == WORD_DIVIDER;
        scanner->has_label |= role == WORD_LABEL;
        if (role != WORD_CELLS && run->count > 0) {
            scanner->tokenizer = previous_state;
            break;
        }
        if (role != WORD_CELLS && role != WORD_BOARD) {
            run->has_open_bracket = false;
            continue;
        }
        if (run->count == 0) {
            run->preceding_text = (text_span){start, token.source.start};
            run->is_in_list = scanner->list_depth > 0;
        }
        run->has_close_bracket = false;
        add_word(run, &token);
        if (role == WORD_BOARD)
            break;
    }
    return run->count > 0;
}
