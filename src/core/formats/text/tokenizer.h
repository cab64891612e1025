// The second stage of text parsing: splits a line into words and punctuation, and each word into
// the cells that its characters would represent.
#ifndef NINE_FORMATS_TEXT_TOKENIZER_H
#define NINE_FORMATS_TEXT_TOKENIZER_H

#include "core/formats/text/line_reader.h"
#include "core/puzzle/constraint_set.h"

// The order matters: the types from CELL_DIGIT on are givens.
typedef enum : uint8_t {
    CELL_ABSENT,  // an empty field of a table
    CELL_INVALID, // a field of a table that holds something other than one cell
    CELL_BLANK,   // a placeholder for an empty cell, such as '.' or '0'
    CELL_NOTES,   // several candidates; the code is their digit_set
    CELL_DIGIT,   // '1' to '9'
    CELL_SYMBOL   // a letter or an emoji
} text_cell_type;

// The code of a blank that is written as null, None, NaN or -1. Beside those, 0 may be a digit.
constexpr int NULL_CELL_CODE = 1;

// One cell as written: a grapheme cluster, which may consist of several code points.
typedef struct {
    text_cell_type type;
    uint32_t code;          // its code point, or a hash of several; equal for equal cells
    char text[SYMBOL_SIZE]; // in UTF-8, for CELL_SYMBOL only
} text_cell;

constexpr text_cell ABSENT_CELL = {.type = CELL_ABSENT};

typedef enum : uint8_t {
    TOKEN_END, // the end of the line, or the start of a comment
    TOKEN_WORD,
    TOKEN_SPACE,     // whitespace other than a tab, or a quotation mark
    TOKEN_DELIMITER, // a tab, comma, semicolon or vertical bar
    TOKEN_OPEN,      // an opening bracket of any type
    TOKEN_CLOSE,     // a closing bracket of any type
    TOKEN_DIVIDER,   // a character of a horizontal divider line, such as '+' or '='
    TOKEN_OTHER
} token_type;

// Counts of the cells in a word, run or row, by type.
typedef struct {
    int digit_count; // includes CELL_NOTES
    int blank_count, symbol_count, invalid_count;
    uint64_t symbol_mask;  // has bit `code % 64` set for each symbol
    uint32_t blank_code;   // of the last blank
    bool has_mixed_blanks; // different blanks occur, as in the date 2024-05-01 but in no puzzle
} cell_statistics;

typedef struct {
    token_type type;
    uint32_t code;    // the code point of punctuation; '|' for every type of vertical bar
    text_span source; // the token's text in the line
    int length;       // of a word, in cells; only the first NINE_CELLS are stored
    cell_statistics statistics;
    bool is_label; // a colon or an equals sign follows the word
    text_cell cells[NINE_CELLS];
} text_token;

// To start, set `remaining` to a line and zero the other field.
typedef struct {
    text_span remaining;
    bool is_after_word;
} text_tokenizer;

// Reads the next token into `token`, and returns its type. The thread must be using a locale from
// utf8_create_locale().
token_type read_token(text_tokenizer *tokenizer, text_token *token);

void statistics_add_cell(cell_statistics *statistics, const text_cell *cell);

static inline int count_givens(const cell_statistics *statistics)
{
    return statistics->digit_count + statistics->symbol_count;
}

// Counts the cells for which is_written_cell() is true.
static inline int count_written_cells(const cell_statistics *statistics)
{
    return count_givens(statistics) + statistics->blank_count;
}

// Returns a lower bound, since two symbols may share a bit of `symbol_mask`.
static inline int count_distinct_symbols(const cell_statistics *statistics)
{
    return __builtin_popcountll(statistics->symbol_mask);
}

// Returns whether the blanks are characters such as '-' or '*', which also draw divider lines.
static inline bool has_divider_blanks(const cell_statistics *statistics)
{
    return statistics->blank_count > 0 && statistics->blank_code != '.' &&
           statistics->blank_code != '0';
}

// Returns the cell for the pencil marks `digits`. A single candidate counts as a given.
static inline text_cell make_candidate_cell(digit_set digits)
{
    return is_single_bit(digits)
               ? (text_cell){CELL_DIGIT, '0' + (uint32_t)get_first_digit(digits), ""}
               : (text_cell){CELL_NOTES, digits, ""};
}

// Returns whether `cell` is a blank, notes, a digit or a symbol.
static inline bool is_written_cell(const text_cell *cell)
{
    return cell->type != CELL_ABSENT && cell->type != CELL_INVALID;
}

// Returns whether `word` is null, None, NaN or -1, as programs write an empty cell.
bool is_null_word(text_span word);

// Returns whether a board's digits run from 0 to `size` - 1: its empty cells are nulls, 0 occurs no
// more often than a digit can, and `size` does not occur.
static inline bool is_zero_based(int size, int zero_count, int null_count, int max_digit)
{
    return null_count > 0 && zero_count > 0 && zero_count <= size && max_digit < size;
}

#endif
