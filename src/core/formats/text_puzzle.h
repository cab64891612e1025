// One puzzle as parsed from text.
#ifndef NINE_FORMATS_TEXT_PUZZLE_H
#define NINE_FORMATS_TEXT_PUZZLE_H

#include "core/puzzle/board.h"

constexpr int POSSIBLE_RULE_SIZE = 128;

typedef struct {
    digit_board givens;
    digit_board entries; // the player's digits in a saved game; otherwise empty
    cell_set note_cells;
    digit_set notes[MAX_CELLS]; // valid only for `note_cells`
    uint64_t line;              // the number of the puzzle's first line, from 1

    // False for a classic 9 x 9 board of digits; `spec` is then undefined, except that
    // `symbols.count` is 0. A `box_width` of 0 means that the text does not show the boxes.
    bool has_spec;
    puzzle_spec spec;

    // With `has_spec`: describes a drawing or a sentence that may state an unknown rule, or is
    // empty. It is harmless if the puzzle has a unique solution without it.
    char possible_rule[POSSIBLE_RULE_SIZE];
    // With `possible_rule`: the digits that the setter's pencil marks rule out, which no constraint
    // type can state. They are harmless if that solution avoids them.
    digit_set excluded_digits[MAX_CELLS];
} text_puzzle;

#endif
