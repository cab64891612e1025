// Lists the pairs of cells that are a chess move apart.
#include "core/constraints/chess_move.h"

static void add_offset_pairs(constraint_set *constraints, const constraint_handler *handler,
                             int row_step, int column_step)
{
    const int size = constraints->size;
    for (int cell = 0; cell < (size - row_step) * size; cell++) {
        const int column = cell % size + column_step;
        if (column >= 0 && column < size)
            constraint_set_add_pair(constraints, handler, cell,
                                    cell + row_step * size + column_step);
    }
}

void add_move_pairs(constraint_set *constraints, const constraint_handler *handler, int short_step,
                    int long_step)
{
    for (int sign = -1; sign <= 1; sign += 2)
        add_offset_pairs(constraints, handler, short_step, sign * long_step);
    for (int sign = -1; sign <= 1 && long_step != short_step; sign += 2)
        add_offset_pairs(constraints, handler, long_step, sign * short_step);
}
