// Writes a puzzle in the JSON format of f-puzzles, which SudokuPad also reads.
#ifndef NINE_FORMATS_FPUZZLES_WRITER_H
#define NINE_FORMATS_FPUZZLES_WRITER_H

#include "core/base/json_writer.h"
#include "core/puzzle/state.h"

// Writes the rules, givens, entries and notes of `state` as an object in ASCII. The solution is
// included if it is unique and certain, so that a player's answer can be checked. `state` must be a
// single grid without a spec error.
void write_fpuzzles_json(json_writer *writer, const puzzle_state *state);

#endif
