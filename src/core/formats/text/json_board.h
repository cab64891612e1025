// Parses a JSON value as a board of digits.
#ifndef NINE_FORMATS_TEXT_JSON_BOARD_H
#define NINE_FORMATS_TEXT_JSON_BOARD_H

#include "core/base/json_scanner.h"
#include "core/puzzle/board.h"

// Parses a string with one character for each cell, or an array of cells or rows, into the first
// cells of `result`. Returns the board's size, or 0 if `value` is not a square board.
int json_parse_board(json_value value, digit_board *result);

// Returns whether `value` is a board of at least 4 x 4 cells.
bool json_is_board(json_value value);

// Returns whether `key` names a solution, as "solution" and "answerGrid" do.
bool json_is_solution_key(json_value key);

// Counts the boards in `value` at any depth, except for solutions and region maps. Stores the last
// one in `last_board`.
int json_count_boards(json_value value, json_value *last_board);

#endif
