// Bit sets of cells, digits and units. The operators &, | and ~ work on all three types.
#ifndef NINE_PUZZLE_BITSETS_H
#define NINE_PUZZLE_BITSETS_H

#include <stdint.h>

constexpr int MAX_SIZE = 16; // rows of a grid
constexpr int MAX_CELLS = MAX_SIZE * MAX_SIZE;
constexpr int SET_WORDS = MAX_CELLS / 64;

// The alignment is reduced to 8 bytes, since malloc() does not guarantee that of the vector.
typedef uint64_t cell_set __attribute__((vector_size(MAX_CELLS / 8), aligned(8)));
typedef uint16_t digit_set; // bit 0 is the digit 1
typedef uint64_t unit_set;  // bit i is the unit `groups[i]` of a constraint_set

static inline void add_cell(cell_set *cells, int cell)
{
    (*cells)[cell / 64] |= 1ULL << cell % 64;
}

static inline void remove_cell(cell_set *cells, int cell)
{
    (*cells)[cell / 64] &= ~(1ULL << cell % 64);
}

static inline cell_set cell_to_set(int cell)
{
    const uint64_t bit = 1ULL << cell % 64;
    const int word = cell / 64;
    return (cell_set){word == 0 ? bit : 0, word == 1 ? bit : 0, word == 2 ? bit : 0,
                      word == 3 ? bit : 0};
}

static inline bool has_any_cell(cell_set cells)
{
    return (cells[0] | cells[1] | cells[2] | cells[3]) != 0;
}

static inline bool has_cell(cell_set cells, int cell)
{
    return cells[cell / 64] >> cell % 64 & 1;
}

static inline int count_cells(cell_set cells)
{
    int count = 0;
    for (int word = 0; word < SET_WORDS; word++)
        count += cells[word] ? __builtin_popcountll(cells[word]) : 0;
    return count;
}

// Removes the lowest cell from `cells` and returns it, or returns -1 if the set is empty.
static inline int pop_first_cell(cell_set *cells)
{
#pragma GCC unroll 4
    for (int word = 0; word < SET_WORDS; word++) {
        const uint64_t bits = (*cells)[word];
        if (bits) {
            (*cells)[word] = bits & (bits - 1);
            return 64 * word + __builtin_ctzll(bits);
        }
    }
    return -1;
}

// Returns the lowest cell, or -1 if the set is empty.
static inline int get_first_cell(cell_set cells)
{
    return pop_first_cell(&cells);
}

// Returns `cells` without its lowest cell.
static inline cell_set drop_first_cell(cell_set cells)
{
    pop_first_cell(&cells);
    return cells;
}

static inline bool is_single_cell(cell_set cells)
{
    return pop_first_cell(&cells) >= 0 && !has_any_cell(cells);
}

// Returns the set of only `digit`, or the empty set for 0.
static inline digit_set digit_to_set(int digit)
{
    return (digit_set)((1U << digit) >> 1);
}

// Returns the lowest digit, or 0 if the set is empty.
static inline int get_first_digit(unsigned digits)
{
    return __builtin_ffs((int)digits);
}

// Returns the highest digit of a set that is not empty.
static inline int get_last_digit(unsigned digits)
{
    return 32 - __builtin_clz(digits);
}

// Returns the digits from `min_digit` to `max_digit`, which may be any integers. The result is a
// mask: it may have bits above MAX_SIZE.
static inline unsigned get_digit_range(int min_digit, int max_digit)
{
    const unsigned up_to_max = max_digit >= MAX_SIZE ? ~0U
                               : max_digit > 0       ? (1U << max_digit) - 1
                                                     : 0;
    return min_digit > MAX_SIZE ? 0
           : min_digit > 1      ? up_to_max & ~0U << (min_digit - 1)
                                : up_to_max;
}

// Returns the population count of a 16-bit value. __builtin_popcount() would compile to a library
// call on baseline x86-64.
static inline int count_bits(unsigned bits)
{
    bits -= bits >> 1 & 0x5555;
    bits = (bits & 0x3333) + (bits >> 2 & 0x3333);
    bits = (bits + (bits >> 4)) & 0x0F0F;
    return (int)((bits + (bits >> 8)) & 0x1F);
}

static inline bool is_single_bit(unsigned bits)
{
    return bits && !(bits & (bits - 1));
}

static inline unit_set unit_to_set(int unit)
{
    return 1ULL << unit;
}

// Loop headers that declare `cell` or `digit` and visit each member of `set` in ascending order.
// `set` is evaluated once.
// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare
#define FOR_CELLS(cell, set)                                                \
    for (cell_set cell##_remaining = (set); has_any_cell(cell##_remaining); \
         cell##_remaining = (cell_set){0})                                  \
        for (int cell; (cell = pop_first_cell(&cell##_remaining)) >= 0;)
#define FOR_DIGITS(digit, set)                                                               \
    for (int digit##_remaining = (set), digit; (digit = get_first_digit(digit##_remaining)); \
         digit##_remaining &= digit##_remaining - 1)
// NOLINTEND(bugprone-macro-parentheses)

#endif
