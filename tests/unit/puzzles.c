// Seeded puzzle generators for the tests, and a reference solver.
#include "puzzles.h"

#include "core/solver/solver.h"

int random_below(uint64_t *seed, int bound)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (int)((*seed >> 33) % (uint64_t)bound);
}

static void make_permutation(uint64_t *seed, int *order, int count)
{
    for (int i = 0; i < count; i++) {
        int other = random_below(seed, i + 1);
        order[i] = i;
        order[i] = order[other];
        order[other] = i;
    }
}

void build_box_constraints(constraint_set *constraints, int box_width, int box_height)
{
    constraint_set_build(constraints,
                         &(puzzle_spec){.size = box_width * box_height, .box_width = box_width});
}

digit_board parse_board_line(const char *line)
{
    digit_board board = {};
    for (int cell = 0; cell < NINE_CELLS; cell++)
        board.digit[cell] = (uint8_t)(line[cell] == '.' ? 0 : line[cell] - '0');
    return board;
}

digit_board make_random_solution(uint64_t *seed)
{
    digit_board board = {};
    for (int cell = 0; cell < NINE_CELLS; cell++) {
        do
            board.digit[cell] = (uint8_t)(1 + random_below(seed, 9));
        while (count_puzzle_solutions(&classic_constraints, &board, 1, nullptr) == 0);
    }
    return board;
}

digit_board make_minimal_puzzle(uint64_t *seed, const digit_board *solution)
{
    digit_board board = *solution;
    int order[NINE_CELLS];
    make_permutation(seed, order, NINE_CELLS);
    for (int i = 0; i < NINE_CELLS; i++) {
        board.digit[order[i]] = 0;
        if (count_puzzle_solutions(&classic_constraints, &board, 2, nullptr) > 1)
            board.digit[order[i]] = solution->digit[order[i]];
    }
    return board;
}

static void make_line_permutation(uint64_t *seed, int lines[9])
{
    int bands[3], lines_in_band[3];
    make_permutation(seed, bands, 3);
    for (int band = 0; band < 3; band++) {
        make_permutation(seed, lines_in_band, 3);
        for (int i = 0; i < 3; i++)
            lines[band * 3 + i] = bands[band] * 3 + lines_in_band[i];
    }
}

digit_board make_isomorph(uint64_t seed, const digit_board *board)
{
    int digits[9], rows[9], columns[9];
    make_permutation(&seed, digits, 9);
    make_line_permutation(&seed, rows);
    make_line_permutation(&seed, columns);
    bool is_transposed = random_below(&seed, 2);
    digit_board result = {};
    for (int cell = 0; cell < NINE_CELLS; cell++) {
        int row = rows[cell / 9], column = columns[cell % 9];
        int digit = board->digit[is_transposed ? column * 9 + row : row * 9 + column];
        result.digit[cell] = (uint8_t)(digit ? digits[digit - 1] + 1 : 0);
    }
    return result;
}

nine_status solve_puzzle(const constraint_set *constraints, const digit_board *givens,
                         digit_board *solution)
{
    return solve_with_budget(constraints, givens, &(int64_t){DEFAULT_SEARCH_BUDGET}, solution);
}

uint64_t count_by_backtracking(const constraint_set *constraints, digit_board board, uint64_t limit)
{
    if (has_any_cell(find_conflicting_cells(constraints, &board)))
        return 0;
    digit_set candidates[MAX_CELLS];
    board_compute_candidates(constraints, &board, candidates);
    int best_cell = -1;
    for (int cell = 0; cell < constraints->cell_count; cell++)
        if (!board.digit[cell] &&
            (best_cell < 0 || count_bits(candidates[cell]) < count_bits(candidates[best_cell])))
            best_cell = cell;
    if (best_cell < 0)
        return 1;
    uint64_t count = 0;
    FOR_DIGITS (digit, candidates[best_cell]) {
        board.digit[best_cell] = (uint8_t)digit;
        count += count < limit ? count_by_backtracking(constraints, board, limit - count) : 0;
    }
    return count;
}
