// Determines the alphabet of a grid, and maps its symbols to digits.
#include "core/formats/text/alphabet.h"

#include <inttypes.h>
#include <string.h>

// A symbol that occurs this often cannot be a digit, which occurs at most nine times.
constexpr int MIN_BLANK_SYMBOL_COUNT = 15;

// The distinct digits and symbols of a grid, in order of first appearance.
typedef struct {
    int count;
    struct {
        int first_cell, use_count;
    } entries[NINE_CELLS];
    int entry_indexes[NINE_CELLS]; // each cell's index in `entries`, or -1 for an empty cell
} grid_alphabet;

// Fills `alphabet` from `cells`, treating the symbol with `blank_code` as empty; pass 0 for none.
static void build_alphabet(const text_cell cells[NINE_CELLS], uint32_t blank_code,
                           grid_alphabet *alphabet)
{
    alphabet->count = 0;
    for (int cell = 0; cell < NINE_CELLS; cell++) {
        alphabet->entry_indexes[cell] = -1;
        if (cells[cell].type < CELL_DIGIT || cells[cell].code == blank_code)
            continue;
        int index = 0;
        while (index < alphabet->count &&
               cells[alphabet->entries[index].first_cell].code != cells[cell].code)
            index++;
        if (index == alphabet->count) {
            alphabet->entries[alphabet->count].first_cell = cell;
            alphabet->entries[alphabet->count++].use_count = 0;
        }
        alphabet->entries[index].use_count++;
        alphabet->entry_indexes[cell] = index;
    }
}

// If no cell is empty, returns the code of a frequent symbol, such as x, that marks the empty
// cells. Otherwise returns 0.
static uint32_t find_blank_symbol(const text_cell cells[NINE_CELLS], const grid_alphabet *alphabet)
{
    uint32_t blank_code = 0;
    for (int cell = 0; cell < NINE_CELLS; cell++) {
        if (alphabet->entry_indexes[cell] < 0)
            return 0;
        if (cells[cell].type == CELL_SYMBOL &&
            alphabet->entries[alphabet->entry_indexes[cell]].use_count >= MIN_BLANK_SYMBOL_COUNT)
            blank_code = cells[cell].code;
    }
    return blank_code;
}

// Reports the least frequent symbol, as the most likely typo.
static nine_error set_tenth_symbol_error(const text_grid *grid, const grid_alphabet *alphabet,
                                         error_info *error)
{
    int rarest_cell = 0, min_use_count = NINE_CELLS;
    for (int index = 0; index < alphabet->count; index++) {
        int cell = alphabet->entries[index].first_cell;
        if (grid->cells[cell].type == CELL_SYMBOL &&
            alphabet->entries[index].use_count <= min_use_count) {
            min_use_count = alphabet->entries[index].use_count;
            rarest_cell = cell;
        }
    }
    return set_error(error, NINE_ERROR_FORMAT,
                     "line %" PRIu64 ": \"%s\" in %s is a tenth symbol; a 9 x 9 puzzle has at most "
                     "9 symbols, and . or 0 for an empty cell",
                     grid->line_numbers[rarest_cell / 9], grid->cells[rarest_cell].text,
                     get_cell_name(&classic_constraints, rarest_cell));
}

// Copies the notes of `grid` to `puzzle`, and rejects invalid cells. Several digits in only one
// cell, or in a grid of symbols, are rejected as a typo.
static nine_error extract_notes(const text_grid *grid, text_puzzle *puzzle, error_info *error)
{
    cell_set invalid_cells = {};
    bool has_symbols = false;
    puzzle->note_cells = (cell_set){};
    for (int cell = 0; cell < NINE_CELLS; cell++) {
        const text_cell_type type = grid->cells[cell].type;
        if (type == CELL_INVALID || type == CELL_NOTES)
            add_cell(type == CELL_INVALID ? &invalid_cells : &puzzle->note_cells, cell);
        puzzle->notes[cell] = (digit_set)grid->cells[cell].code;
        has_symbols |= type == CELL_SYMBOL;
    }
    const int cell = get_first_cell(has_symbols || is_single_cell(puzzle->note_cells)
                                        ? invalid_cells | puzzle->note_cells
                                        : invalid_cells);
    if (cell < 0)
        return NINE_OK;
    return set_error(error, NINE_ERROR_FORMAT,
                     "line %" PRIu64 ": %s should hold one digit or nothing",
                     grid->line_numbers[cell / 9], get_cell_name(&classic_constraints, cell));
}

// Adds 1 to every digit, including 0, if the grid's digits run from 0 to 8.
static void convert_zero_based(const text_cell cells[NINE_CELLS], text_puzzle *puzzle)
{
    uint8_t *digits = puzzle->givens.digit;
    int zero_count = 0, null_count = 0, max_digit = 0;
    for (int cell = 0; cell < NINE_CELLS; cell++) {
        zero_count += cells[cell].type == CELL_BLANK && cells[cell].code == '0';
        null_count += cells[cell].type == CELL_BLANK && cells[cell].code == NULL_CELL_CODE;
        max_digit = digits[cell] > max_digit ? digits[cell] : max_digit;
    }
    if (!is_zero_based(9, zero_count, null_count, max_digit))
        return;
    for (int cell = 0; cell < NINE_CELLS; cell++)
        if (digits[cell] || (cells[cell].type == CELL_BLANK && cells[cell].code == '0'))
            digits[cell]++;
}

nine_error convert_text_grid(const text_grid *grid, text_puzzle *puzzle, error_info *error)
{
    const text_cell *cells = grid->cells;
    nine_error error_code = extract_notes(grid, puzzle, error);
    if (error_code)
        return error_code;
    grid_alphabet alphabet;
    build_alphabet(cells, 0, &alphabet);
    uint32_t blank_code = find_blank_symbol(cells, &alphabet);
    if (blank_code)
        build_alphabet(cells, blank_code, &alphabet);
    if (alphabet.count > 9)
        return set_tenth_symbol_error(grid, &alphabet, error);

    bool has_only_digits = true;
    for (int index = 0; index < alphabet.count; index++) {
        const text_cell *first_occurrence = &cells[alphabet.entries[index].first_cell];
        bool is_digit = first_occurrence->type == CELL_DIGIT;
        const char *text =
            is_digit ? get_symbol_text(&classic_constraints, (int)first_occurrence->code - '0')
                     : first_occurrence->text;
        memcpy(puzzle->spec.symbols.text[index], text, strlen(text) + 1);
        has_only_digits &= is_digit;
    }
    puzzle->spec.symbols.count = has_only_digits ? 0 : alphabet.count;
    puzzle->line = grid->line_numbers[0];
    puzzle->givens = puzzle->entries = (digit_board){};
    for (int cell = 0; cell < NINE_CELLS; cell++) {
        int symbol_number = alphabet.entry_indexes[cell] + 1;
        puzzle->givens.digit[cell] =
            (uint8_t)(symbol_number && has_only_digits ? (int)cells[cell].code - '0'
                                                       : symbol_number);
    }
    if (has_only_digits)
        convert_zero_based(cells, puzzle);
    return NINE_OK;
}
