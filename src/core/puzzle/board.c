// The digits in a puzzle's cells.
#include "core/puzzle/board.h"

#include <string.h>

int board_count_filled(const digit_board *board)
{
    // Byte counters let the loop vectorize. There are two, since one would overflow at 256 cells.
    uint8_t half_counts[2] = {};
    for (int cell = 0; cell < MAX_CELLS / 2; cell++) {
        half_counts[0] += board->digit[cell] != 0;
        half_counts[1] += board->digit[MAX_CELLS / 2 + cell] != 0;
    }
    return half_counts[0] + half_counts[1];
}

cell_set board_get_filled_cells(const digit_board *board)
{
    return board_find_differences(board, &(digit_board){});
}

cell_set board_find_differences(const digit_board *first, const digit_board *second)
{
    cell_set cells = {};
    constexpr int BLOCK_SIZE = 8; // most blocks are equal, such as those beyond a small grid
    for (int start = 0; start < MAX_CELLS; start += BLOCK_SIZE)
        if (memcmp(&first->digit[start], &second->digit[start], BLOCK_SIZE) != 0)
            for (int cell = start; cell < start + BLOCK_SIZE; cell++)
                cells[start / 64] |= (uint64_t)(first->digit[cell] != second->digit[cell])
                                     << cell % 64;
    return cells;
}

digit_board board_merge(const digit_board *givens, const digit_board *entries)
{
    digit_board merged;
    for (int cell = 0; cell < MAX_CELLS; cell++)
        merged.digit[cell] =
            givens->digit[cell] | (entries->digit[cell] & -!givens->digit[cell]); // vectorizes
    return merged;
}

void board_compute_candidates(const constraint_set *constraints, const digit_board *board,
                              digit_set candidates[MAX_CELLS])
{
    for (int cell = 0; cell < constraints->cell_count; cell++)
        candidates[cell] = board->digit[cell] ? 0 : get_all_digits(constraints);
    for (int index = 0; index < constraint_set_get_total(constraints); index++) {
        const constraint_view view = constraint_set_get(constraints, index);
        if (!view.handler->has_distinct_digits)
            continue;
        digit_set used_digits = 0;
        for (int i = 0; i < view.cell_count; i++)
            used_digits |= digit_to_set(board->digit[view.cells[i]]);
        for (int i = 0; i < view.cell_count; i++)
            candidates[view.cells[i]] &= (digit_set)~used_digits;
    }
}
