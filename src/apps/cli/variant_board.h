// Prints a board that does not have classic rules to the terminal, with its regions or cages.
#ifndef NINE_APPS_CLI_VARIANT_BOARD_H
#define NINE_APPS_CLI_VARIANT_BOARD_H

#include "apps/cli/terminal.h"
#include "job/puzzle.h"

// Prints the digits of `board` within the borders of `state->constraints`, styled by `state`.
void print_variant_board(const puzzle_state *state, const digit_board *board);

// Returns the style of `cell`, for a board of any rules.
text_style get_cell_style(const puzzle_state *state, int cell);

// Returns the character after a digit that conveys `style` without color: '?', '!' or a space.
static inline char get_style_marker(text_style style)
{
    return (char)(style == TEXT_UNCERTAIN ? '?' : style == TEXT_ERROR ? '!' : ' ');
}

#endif
