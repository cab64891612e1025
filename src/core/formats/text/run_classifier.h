// Heuristics that classify a run of cells as a board, a row, a list fragment or a divider line.
// Where `scanner` is a parameter, it has scanned the whole line, and `run` is the line's longest.
#ifndef NINE_FORMATS_TEXT_RUN_CLASSIFIER_H
#define NINE_FORMATS_TEXT_RUN_CLASSIFIER_H

#include "core/formats/text/cell_run.h"

// Returns whether `run` is a whole board, possibly with a wrong cell count, and not rows or prose.
bool is_board_run(const cell_run *run);

// Returns whether `run` is a row, possibly malformed, and not a title or a date. The test is more
// lenient if `is_mid_grid`, that is, if the preceding rows form an incomplete grid.
bool is_row_run(const run_scanner *scanner, const cell_run *run, bool is_mid_grid);

// Returns whether the line breaks around `run` need not be row boundaries: it is part of a list,
// which may be broken after any cell, or it has the 27 cells of three rows.
bool is_list_fragment(const run_scanner *scanner, const cell_run *run);

// Returns whether the line is a horizontal divider, such as "+---+---+".
bool is_divider_line(const run_scanner *scanner, const cell_run *run);

#endif
