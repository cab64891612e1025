// An invariant hash and an exact isomorphism test for classic puzzles.
#include "core/proofread/isomorphism.h"

#include <stddef.h>

constexpr int CELL_COUNT = 81;
constexpr int REFINEMENT_ROUNDS = 4;
constexpr int PERMUTATIONS_OF_THREE = 6;
constexpr int COLUMN_PERMUTATION_COUNT = 6 * 6 * 6 * 6;

// The finalizer of SplitMix64.
static uint64_t mix_bits(uint64_t value)
{
    value += UINT64_C(0x9E3779B97F4A7C15);
    value = (value ^ value >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    value = (value ^ value >> 27) * UINT64_C(0x94D049BB133111EB);
    return value ^ value >> 31;
}

// Replaces the sum of each row or column by a hash of it and of the sum of its band or stack.
static void hash_lines(uint64_t lines[9])
{
    for (int first = 0; first < 9; first += 3) {
        const uint64_t band_hash = mix_bits(lines[first] + lines[first + 1] + lines[first + 2]);
        for (int line = first; line < first + 3; line++)
            lines[line] = mix_bits(lines[line] + band_hash);
    }
}

// Color refinement: each round hashes every given with those that share its row, column, band,
// stack, box and digit. Summing makes their order irrelevant, and treats rows and columns alike.
uint64_t compute_isomorphism_invariant(const digit_board *board)
{
    struct {
        uint8_t row, column, box, digit;
        uint64_t hash;
    } givens[CELL_COUNT];
    int given_count = 0;
    for (uint8_t row = 0; row < 9; row++)
        for (uint8_t column = 0; column < 9; column++) {
            givens[given_count] = (typeof(*givens)){row, column, row / 3 * 3 + column / 3,
                                                    board->digit[9 * row + column], 1};
            given_count += givens[given_count].digit != 0;
        }
    uint64_t total = 0;
    for (int round = 0; round < REFINEMENT_ROUNDS; round++) {
        uint64_t rows[9] = {}, columns[9] = {}, boxes[9] = {}, digits[10] = {};
        for (auto given = givens; given < givens + given_count; given++) {
            rows[given->row] += given->hash;
            columns[given->column] += given->hash;
            boxes[given->box] += given->hash;
            digits[given->digit] += given->hash;
        }
        hash_lines(rows);
        hash_lines(columns);
        for (auto given = givens; given < givens + given_count; given++) {
            const uint64_t line_hash = rows[given->row] + columns[given->column];
            given->hash = mix_bits(mix_bits(mix_bits(line_hash + given->hash) + boxes[given->box]) +
                                   digits[given->digit]);
            total += given->hash;
        }
    }
    return total;
}

// A partial bijection between the digits of two boards.
typedef struct {
    uint8_t forward[10], backward[10];
} digit_mapping;

static bool match_row(const uint8_t *first, const uint8_t *second, digit_mapping *mapping)
{
    for (int column = 0; column < 9; column++) {
        const uint8_t source = first[column], target = second[column];
        if (source && target && !mapping->forward[source] && !mapping->backward[target]) {
            mapping->forward[source] = target;
            mapping->backward[target] = source;
        }
        if (mapping->forward[source] != target || mapping->backward[target] != source)
            return false;
    }
    return true;
}

// Backtracks over the rows of `second` to match those of `first` from `row` on. `previous_row` of
// `second` was matched last.
static bool match_rows(const digit_board *first, const digit_board *second, int row,
                       int previous_row, unsigned used_rows, const digit_mapping *mapping)
{
    if (row == 9)
        return true;
    for (int candidate = 0; candidate < 9; candidate++) {
        if (used_rows >> candidate & 1 || (row % 3 != 0 && candidate / 3 != previous_row / 3))
            continue;
        digit_mapping extended = *mapping;
        if (match_row(&first->digit[(size_t)9 * row], &second->digit[(size_t)9 * candidate],
                      &extended) &&
            match_rows(first, second, row + 1, candidate, used_rows | 1U << candidate, &extended))
            return true;
    }
    return false;
}

// The base-6 digits of `permutation` select an order of the stacks, and one within each stack.
static digit_board permute_columns(const digit_board *board, bool is_transposed, int permutation)
{
    static const uint8_t permutations[PERMUTATIONS_OF_THREE][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                                                   {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    const uint8_t *stacks = permutations[permutation % PERMUTATIONS_OF_THREE];
    digit_board result = {};
    for (int column = 0; column < 9; column++) {
        if (column % 3 == 0)
            permutation /= PERMUTATIONS_OF_THREE;
        const int source_column =
            3 * stacks[column / 3] + permutations[permutation % PERMUTATIONS_OF_THREE][column % 3];
        for (int row = 0; row < 9; row++)
            result.digit[9 * row + column] =
                board->digit[is_transposed ? 9 * source_column + row : 9 * row + source_column];
    }
    return result;
}

bool are_isomorphic(const digit_board *first, const digit_board *second)
{
    for (int permutation = 0; permutation < 2 * COLUMN_PERMUTATION_COUNT; permutation++) {
        digit_board arranged = permute_columns(second, permutation % 2, permutation / 2);
        if (match_rows(first, &arranged, 0, 0, 0, &(digit_mapping){}))
            return true;
    }
    return false;
}
