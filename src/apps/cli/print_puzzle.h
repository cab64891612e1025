// Prints boards, and sentences about puzzles. Functions without a `stream` use standard output.
#ifndef NINE_APPS_CLI_PRINT_PUZZLE_H
#define NINE_APPS_CLI_PRINT_PUZZLE_H

#include "core/formats/puzzle_export.h"
#include "job/puzzle.h"

#include <stdio.h>

// Prints `content` of `state` in `format`. If that loses the puzzle's rules, says so on standard
// error.
void print_in_format(const puzzle_state *state, export_content content, text_format format);

// Prints a line such as "Killer Sudoku"; nothing for classic rules.
void print_variant_name(const constraint_set *constraints);

// Prints the board with grid lines: the solution if `shows_solution`, else the givens and entries.
// A ? follows each uncertain cell, and a ! each cell that is wrong or in conflict.
void print_board(const puzzle_state *state, bool shows_solution);

// Prints a list such as "r1c2, r3c4 and r9c9", without a newline.
void print_cell_names(FILE *stream, const constraint_set *constraints, cell_set cells);

// Prints a line for each violated constraint, such as "row 9 has 9 twice: r9c8, r9c9".
void print_conflicts(const puzzle_state *state);

// Prints `verdict`, such as "Invalid", and that `constraints` have a spec error.
void print_spec_error(const char *verdict, const constraint_set *constraints);

// Prints why the givens have no unique solution; nothing if they have one.
void print_unsolved_reason(const nine_puzzle *puzzle);

// Prints a line for each wrong entry, with the correct digit.
void print_corrections(const puzzle_state *state);

// Prints which cells were repaired, which cells and constraints are uncertain, the --fix for each,
// and the puzzle's advice.
void print_remarks(FILE *stream, const nine_puzzle *puzzle);

#endif
