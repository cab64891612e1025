// The search for classic rules, for any vector width. The including file defines DIGITS_PER_VECTOR
// and TARGET, the attribute that enables its instruction set.
//
// The possible positions of one digit are a plane: three 32-bit words, one for each band of three
// rows. A row takes ten bits: nine columns, and a guard bit that receives carries. One propagation
// pass applies singles and locked candidates to all 27 words at once, without branches. When a pass
// changes nothing, the search guesses in a cell with two candidates, on a copy of the grid.
#include "core/solver/classic/search.h"

#include <string.h>

#define KERNEL [[gnu::always_inline]] TARGET static inline
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name to declare
#define FOR_VECTORS(i) _Pragma("GCC unroll 9") for (int i = 0; i < VECTOR_COUNT; i++)
#define SHUFFLE(bits, order) __builtin_shufflevector(bits, bits, order)

constexpr int VECTOR_COUNT = (9 + DIGITS_PER_VECTOR - 1) / DIGITS_PER_VECTOR;
constexpr int ROW_STRIDE = 10; // bits
constexpr int PLANE_BITS = 96;

// The terms of the score in choose_guess(), and the positions of the fields of its sort key.
constexpr int PAIR_WEIGHT = 2;
constexpr int FEWER_DIGITS_WEIGHT = 256;
constexpr int BIT_SHIFT = 4;
constexpr int SCORE_SHIFT = 11;

constexpr int SOLUTIONS_PER_CANCELLATION_CHECK = 1 << 14;

// This many guesses without a solution cost a few times as much as probe_candidates().
constexpr int GUESSES_BEFORE_PROBING = 500;

#define IN_EACH_ROW(bits) (0x100401U * (bits))
#define ROW 0x1FFU
#define BAND IN_EACH_ROW(ROW)
#define ROW_STARTS IN_EACH_ROW(1U)
#define GUARDS IN_EACH_ROW(0x200U)
#define TRIAD_STARTS IN_EACH_ROW(0111U) // a triad is the three cells that a row shares with a box
#define EVERY_CELL BAND, BAND, BAND, 0

typedef uint32_t plane __attribute__((vector_size(16)));
typedef uint64_t plane_halves __attribute__((vector_size(16)));
typedef uint32_t vector __attribute__((vector_size(16 * DIGITS_PER_VECTOR)));

typedef union {
    vector vectors[VECTOR_COUNT];
    plane planes[VECTOR_COUNT * DIGITS_PER_VECTOR]; // planes after the ninth stay empty
} search_grid;

#if DIGITS_PER_VECTOR == 1
#define NEXT_BAND 1, 2, 0, 3
static const vector ALL_CELLS = {EVERY_CELL};
static const vector LANE_INDEXES = {0, 1, 2, 3};

KERNEL bool has_any_bit(vector bits)
{
    return ((plane_halves)bits)[0] | ((plane_halves)bits)[1];
}
#elif DIGITS_PER_VECTOR == 2
#include <immintrin.h>
#define NEXT_BAND 1, 2, 0, 3, 5, 6, 4, 7
#define SWAP_PLANES 4, 5, 6, 7, 0, 1, 2, 3
static const vector ALL_CELLS = {EVERY_CELL, EVERY_CELL};
static const vector LANE_INDEXES = {0, 1, 2, 3, 4, 5, 6, 7};

KERNEL bool has_any_bit(vector bits)
{
    return !_mm256_testz_si256((__m256i)bits, (__m256i)bits);
}
#else
#include <immintrin.h>
#define NEXT_BAND 1, 2, 0, 3, 5, 6, 4, 7, 9, 10, 8, 11, 13, 14, 12, 15
#define SWAP_PLANES 4, 5, 6, 7, 0, 1, 2, 3, 12, 13, 14, 15, 8, 9, 10, 11
#define SWAP_PAIRS 8, 9, 10, 11, 12, 13, 14, 15, 0, 1, 2, 3, 4, 5, 6, 7
static const vector ALL_CELLS = {EVERY_CELL, EVERY_CELL, EVERY_CELL, EVERY_CELL};
static const vector LANE_INDEXES = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

KERNEL bool has_any_bit(vector bits)
{
    return _mm512_test_epi32_mask((__m512i)bits, (__m512i)bits);
}
#endif

static const search_grid EMPTY_GRID = {.planes = {{EVERY_CELL},
                                                  {EVERY_CELL},
                                                  {EVERY_CELL},
                                                  {EVERY_CELL},
                                                  {EVERY_CELL},
                                                  {EVERY_CELL},
                                                  {EVERY_CELL},
                                                  {EVERY_CELL},
                                                  {EVERY_CELL}}};

KERNEL vector rotate_rows(vector bits)
{
    return bits >> ROW_STRIDE | bits << 2 * ROW_STRIDE;
}

KERNEL vector rotate_bands(vector bits)
{
    return SHUFFLE(bits, NEXT_BAND);
}

KERNEL vector expand_guards_to_rows(vector guards)
{
    return guards - (guards >> 9);
}

// Keeps a triad only if the band's other two rows can hold the digit in its other two boxes, in
// either order. This applies pointing and claiming together. The shifts also produce stray bits,
// but never at the start of a triad, so the final mask removes them.
KERNEL vector apply_locked_rows(vector positions)
{
    vector triads = (positions | positions >> 1 | positions >> 2) & TRIAD_STARTS;
    vector second = triads >> 3 | triads << 6, third = triads >> 6 | triads << 3;
    vector viable =
        rotate_rows((second & rotate_rows(third)) | (third & rotate_rows(second))) & triads;
    return positions & ((viable << 3) - viable);
}

// As apply_locked_rows(), for the columns of each stack of boxes.
KERNEL vector apply_locked_columns(vector positions)
{
    vector columns = positions | positions >> ROW_STRIDE | positions >> 2 * ROW_STRIDE;
    vector second = (columns >> 1 & 0333) | (columns << 2 & 0444);
    vector third = (columns >> 2 & 0111) | (columns << 1 & 0666);
    vector viable = rotate_bands((second & rotate_bands(third)) | (third & rotate_bands(second)));
    return positions & (viable | viable << ROW_STRIDE | viable << 2 * ROW_STRIDE);
}

// Returns the positions that are alone in their row. After locked candidates, the hidden singles of
// boxes and columns are among these.
KERNEL vector find_row_singles(vector positions)
{
    vector non_first_positions = positions & (positions - ROW_STARTS);
    return positions & ~expand_guards_to_rows((non_first_positions + BAND) & GUARDS);
}

// In each row that has a cell with only this digit, keeps just the first such cell. A second one is
// left without candidates, which is a contradiction.
KERNEL vector place_naked_singles(vector positions, vector unsolved_cells)
{
    vector singles = positions & ~unsolved_cells;
    vector decremented = singles + (GUARDS - ROW_STARTS);
    return (positions & ~expand_guards_to_rows(decremented & GUARDS)) | (singles & ~decremented);
}

// The cells with at least one, two and three candidates, repeated in every plane of a vector.
typedef struct {
    vector at_least_one, at_least_two, at_least_three;
} candidate_counts;

KERNEL candidate_counts add_counts(candidate_counts first, candidate_counts second)
{
    return (candidate_counts){
        first.at_least_one | second.at_least_one,
        first.at_least_two | second.at_least_two | (first.at_least_one & second.at_least_one),
        first.at_least_three | second.at_least_three | (first.at_least_two & second.at_least_one) |
            (first.at_least_one & second.at_least_two)};
}

KERNEL candidate_counts count_candidates(const vector positions[VECTOR_COUNT])
{
    candidate_counts total = {};
    FOR_VECTORS (i)
        total = add_counts(total, (candidate_counts){.at_least_one = positions[i]});
#ifdef SWAP_PLANES
    total = add_counts(total, (candidate_counts){SHUFFLE(total.at_least_one, SWAP_PLANES),
                                                 SHUFFLE(total.at_least_two, SWAP_PLANES),
                                                 SHUFFLE(total.at_least_three, SWAP_PLANES)});
#endif
#ifdef SWAP_PAIRS
    total = add_counts(total, (candidate_counts){SHUFFLE(total.at_least_one, SWAP_PAIRS),
                                                 SHUFFLE(total.at_least_two, SWAP_PAIRS),
                                                 SHUFFLE(total.at_least_three, SWAP_PAIRS)});
#endif
    return total;
}

// Repeats propagation passes until nothing changes. Returns false at a contradiction.
KERNEL bool propagate_to_fixpoint(search_grid *grid)
{
    vector positions[VECTOR_COUNT], solved[VECTOR_COUNT];
    FOR_VECTORS (i)
        positions[i] = grid->vectors[i];
    vector unsolved_cells = count_candidates(positions).at_least_two;
    for (;;) {
        FOR_VECTORS (i) {
            positions[i] = apply_locked_columns(
                apply_locked_rows(place_naked_singles(positions[i], unsolved_cells)));
            solved[i] = find_row_singles(positions[i]);
        }
        vector solved_cells = count_candidates(solved).at_least_one, changed = {}, empty_bands = {};
        FOR_VECTORS (i) {
            positions[i] &= ~solved_cells | solved[i];
            changed |= positions[i] ^ grid->vectors[i];
            empty_bands |= (vector)(positions[i] == 0) & EMPTY_GRID.vectors[i];
            grid->vectors[i] = positions[i];
        }
        candidate_counts counts = count_candidates(positions);
        unsolved_cells = counts.at_least_two;
        if (has_any_bit(empty_bands | (ALL_CELLS ^ counts.at_least_one) |
                        (unsolved_cells & solved_cells)))
            return false;
        if (!has_any_bit(changed))
            return true;
    }
}

// `bit` is the index of a cell in a plane, from 0 to PLANE_BITS - 1.
typedef struct {
    int digit_index, bit;
} candidate;

KERNEL plane get_first_plane(vector bits)
{
    return (plane){bits[0], bits[1], bits[2], bits[3]};
}

KERNEL int count_plane_bits(plane cells)
{
    plane_halves halves = (plane_halves)cells;
    return __builtin_popcountll(halves[0]) + __builtin_popcountll(halves[1]);
}

// The masks of the units that contain `bit`, within its band's word.
#define COLUMN_AT(bit) (ROW_STARTS << (bit) % 32 % ROW_STRIDE)
#define ROW_AT(bit) (ROW << (bit) % 32 / ROW_STRIDE * ROW_STRIDE)
#define BOX_AT(bit) (IN_EACH_ROW(7U) << (bit) % 32 % ROW_STRIDE / 3 * 3)

#define PEERS_IN_BAND(bit, band) \
    (COLUMN_AT(bit) | ((bit) / 32 == (band) ? ROW_AT(bit) | BOX_AT(bit) : 0))
#define PEERS_1(bit) {PEERS_IN_BAND(bit, 0), PEERS_IN_BAND(bit, 1), PEERS_IN_BAND(bit, 2)}
#define PEERS_4(bit) PEERS_1(bit), PEERS_1((bit) + 1), PEERS_1((bit) + 2), PEERS_1((bit) + 3)
#define PEERS_16(bit) PEERS_4(bit), PEERS_4((bit) + 4), PEERS_4((bit) + 8), PEERS_4((bit) + 12)
static const plane PEERS_BY_BIT[PLANE_BITS] = {PEERS_16(0),  PEERS_16(16), PEERS_16(32),
                                               PEERS_16(48), PEERS_16(64), PEERS_16(80)};

KERNEL unsigned get_cell_candidates(const search_grid *grid, int bit)
{
    unsigned digits = 0;
#pragma GCC unroll 9
    for (int i = 8; i >= 0; i--)
        digits = 2 * digits + (grid->planes[i][bit / 32] >> bit % 32 & 1);
    return digits;
}

// Chooses the cell whose two digits eliminate the most candidates, with extra weight for other
// cells with two candidates. This needs a third of the guesses of choosing the first such cell.
KERNEL candidate choose_guess(const search_grid *grid, candidate_counts counts)
{
    plane unsolved = get_first_plane(counts.at_least_two),
          pairs = unsolved & ~get_first_plane(counts.at_least_three);
    plane choices = count_plane_bits(pairs) ? pairs : unsolved;
    int best_key = 0; // packs score, bit and digit, so that the maximum needs no branch
    for (int band = 0; band < 3; band++) {
        for (uint32_t remaining = choices[band]; remaining; remaining &= remaining - 1) {
            int bit = 32 * band + __builtin_ctz(remaining);
            unsigned cell_digits = get_cell_candidates(grid, bit);
            int low = __builtin_ctz(cell_digits), high = 31 - __builtin_clz(cell_digits);
            plane peers = PEERS_BY_BIT[bit], low_peers = grid->planes[low] & peers,
                  high_peers = grid->planes[high] & peers;
            int score = count_plane_bits(unsolved & peers) + count_plane_bits(low_peers) +
                        count_plane_bits(high_peers) +
                        PAIR_WEIGHT * (count_plane_bits(low_peers & pairs) +
                                       count_plane_bits(high_peers & pairs)) +
                        FEWER_DIGITS_WEIGHT * (9 - __builtin_popcount(cell_digits));
            int sort_key = score << SCORE_SHIFT | bit << BIT_SHIFT | low;
            best_key = sort_key > best_key ? sort_key : best_key;
        }
    }
    return (candidate){best_key % (1 << BIT_SHIFT), best_key % (1 << SCORE_SHIFT) >> BIT_SHIFT};
}

// Writes a whole vector, since loading it after a narrower store would stall the next pass.
KERNEL void remove_positions(search_grid *grid, int digit_index, int band, uint32_t word)
{
    uint32_t lane = (uint32_t)(digit_index % DIGITS_PER_VECTOR * 4 + band);
    grid->vectors[digit_index / DIGITS_PER_VECTOR] &= ~((vector)(LANE_INDEXES == lane) & word);
}

KERNEL void assign_candidate(search_grid *grid, candidate choice)
{
    remove_positions(grid, choice.digit_index, choice.bit / 32,
                     ROW_AT(choice.bit) ^ 1U << choice.bit % 32);
}

KERNEL void eliminate_candidate(search_grid *grid, candidate choice)
{
    remove_positions(grid, choice.digit_index, choice.bit / 32, 1U << choice.bit % 32);
}

typedef struct {
    uint64_t count, limit;
    digit_board *solutions;
    uint64_t guess_count; // since the last solution
    const cancellation_token *cancellation;
} search_state;

KERNEL void record_solution(const search_grid *grid, search_state *search)
{
    search->guess_count = 0;
    if (++search->count % SOLUTIONS_PER_CANCELLATION_CHECK == 0 &&
        is_cancelled(search->cancellation))
        search->limit = search->count;
    if (search->count > 2 || !search->solutions)
        return;
    uint8_t *cells = search->solutions[search->count - 1].digit;
    for (int i = 0; i < 9; i++)
#pragma GCC unroll 9
        for (int row = 0; row < 9; row++)
            cells[row * 9 + __builtin_ctz(grid->planes[i][row / 3] >> row % 3 * ROW_STRIDE)] =
                (uint8_t)(i + 1);
}

// Tries every candidate, and removes those for which propagation fails. This finds a contradiction
// that is independent of the guessed cells, which plain search would find again in every branch.
// Returns false at a contradiction.
TARGET static bool probe_candidates(search_grid *grid)
{
    for (candidate choice = {}; choice.digit_index < 9; choice.digit_index++) {
        for (choice.bit = 0; choice.bit < PLANE_BITS; choice.bit++) {
            if (!(grid->planes[choice.digit_index][choice.bit / 32] >> choice.bit % 32 & 1))
                continue;
            search_grid trial = *grid;
            assign_candidate(&trial, choice);
            if (propagate_to_fixpoint(&trial))
                continue;
            eliminate_candidate(grid, choice);
            if (!propagate_to_fixpoint(grid))
                return false;
        }
    }
    return true;
}

TARGET static void search_recursively(search_grid *grid, search_state *search)
{
    while (propagate_to_fixpoint(grid)) {
        candidate_counts counts = count_candidates(grid->vectors);
        if (!has_any_bit(counts.at_least_two)) {
            record_solution(grid, search);
            return;
        }
        candidate choice = choose_guess(grid, counts);
        uint64_t previous_guess_count = search->guess_count++;
        search_grid trial = *grid;
        assign_candidate(&trial, choice);
        search_recursively(&trial, search);
        eliminate_candidate(grid, choice);
        if (search->count == search->limit ||
            (search->guess_count > previous_guess_count + GUESSES_BEFORE_PROBING &&
             !probe_candidates(grid)))
            return;
    }
}

KERNEL uint64_t count_solutions(const digit_board *givens, uint64_t limit, digit_board solutions[2],
                                const cancellation_token *cancellation)
{
    // Empty cells are collected at index 0 like a digit, which avoids a branch.
    uint32_t cells_by_digit[10][4] = {};
    for (int band = 0; band < 3; band++)
#pragma GCC unroll 27
        for (int i = 0; i < 27; i++)
            cells_by_digit[givens->digit[band * 27 + i]][band] |= 1U
                                                                  << (i / 9 * ROW_STRIDE + i % 9);
    search_grid grid = EMPTY_GRID;
    plane empty, given_cells;
    memcpy(&empty, cells_by_digit[0], sizeof empty);
    for (int i = 0; i < 9; i++) {
        memcpy(&given_cells, cells_by_digit[i + 1], sizeof given_cells);
        grid.planes[i] = given_cells | empty;
    }
    search_state search = {.limit = limit, .solutions = solutions, .cancellation = cancellation};
    search_recursively(&grid, &search);
    return search.count;
}
