// Classifies runs of cells by their length, word structure and punctuation.
#include "core/formats/text/run_classifier.h"

constexpr int BAND_CELLS = 27; // in three rows

bool is_board_run(const cell_run *run)
{
    const cell_statistics *statistics = &run->statistics;
    if (run->count <= MAX_ROW_CELLS ||
        (count_givens(statistics) == 0 && has_divider_blanks(statistics)))
        return false;
    if (run->count == NINE_CELLS)
        return true;
    bool is_column_header = run->two_cell_word_count * 2 > run->word_count ||
                            (count_distinct_symbols(statistics) == 1 &&
                             statistics->symbol_count == run->word_count && run->word_count > 9);
    bool is_sentence = run->has_uneven_words && run->word_count > 1 &&
                       (count_distinct_symbols(statistics) > 2 || statistics->has_mixed_blanks);
    if (is_column_header || is_sentence || run->count == BAND_CELLS)
        return false;
    bool list_continues =
        run->is_in_list && run->word_count > 1 &&
        !(run->has_open_bracket && run->has_close_bracket && run->count > BAND_CELLS);
    return run->count > NINE_CELLS || !list_continues;
}

bool is_row_run(const run_scanner *scanner, const cell_run *run, bool is_mid_grid)
{
    const cell_statistics *statistics = &run->statistics;
    bool is_regular_row = !run->has_uneven_words && run->count == 9;
    if (run->has_open_bracket && run->word_count >= MIN_ROW_CELLS && !run->has_uneven_words)
        return true;
    // In a word of several digits, 0 may be part of an ordinary number.
    bool has_puzzle_blanks = statistics->blank_count > 0 &&
                             (statistics->blank_code != '0' || run->word_count == 9) &&
                             !statistics->has_mixed_blanks;
    if (scanner->prose_word_count) {
        return (is_regular_row &&
                (has_puzzle_blanks || (run->has_open_bracket && run->is_in_list))) ||
               (is_mid_grid && run->word_count > 3 && !statistics->symbol_count);
    }
    if (is_mid_grid && (statistics->symbol_count <= 1 || is_regular_row))
        return true;
    if (run->count < MIN_ROW_CELLS || run->two_cell_word_count > 1)
        return false;
    if (statistics->has_mixed_blanks || (scanner->has_other_punctuation && !scanner->has_label))
        return is_regular_row && run->word_count > 1;
    if (count_distinct_symbols(statistics) <= 1 || run->word_count == run->count)
        return true;
    return has_puzzle_blanks ? run->word_count == 1 || !run->has_uneven_words
                             : is_regular_row && statistics->digit_count == 0;
}

bool is_list_fragment(const run_scanner *scanner, const cell_run *run)
{
    if (run->count == BAND_CELLS)
        return !run->has_uneven_words || run->word_count == 1;
    bool starts_list = run->has_open_bracket && !run->has_close_bracket;
    if (!run->is_in_list || run->has_uneven_words || (scanner->prose_word_count && !starts_list))
        return false;
    return !run->has_open_bracket || run->count % 3 == 0 || (starts_list && run->count > 9);
}

bool is_divider_line(const run_scanner *scanner, const cell_run *run)
{
    if (count_givens(&run->statistics) > 0 || scanner->prose_word_count)
        return false;
    bool has_dashes = has_divider_blanks(&run->statistics);
    if (run->count == 9)
        return scanner->has_divider && has_dashes;
    return scanner->has_divider || (has_dashes && !run->is_in_list);
}
