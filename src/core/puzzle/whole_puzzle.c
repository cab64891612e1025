// Derives the givens of a whole puzzle from its parts.
#include "core/puzzle/whole_puzzle.h"

void whole_puzzle_merge_givens(const whole_puzzle *puzzle)
{
    if (puzzle->part_count == 1)
        return;
    puzzle_board givens = {};
    for (int part = 0; part < puzzle->part_count; part++)
        puzzle_board_add_part(&givens, part, puzzle->parts[part].state->givens.digit);
    for (const puzzle_part *part = puzzle->parts; part < puzzle->parts + puzzle->part_count;
         part++) {
        if (part->state->constraints != part->storage)
            *part->storage = *part->state->constraints;
        part->state->constraints = part->storage;
        part->storage->spec.puzzle_givens = givens;
    }
}
