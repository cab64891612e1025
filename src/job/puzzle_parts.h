// Treats the consecutive slots of a reader that hold the parts of one puzzle as a whole.
#ifndef NINE_JOB_PUZZLE_PARTS_H
#define NINE_JOB_PUZZLE_PARTS_H

#include "core/puzzle/whole_puzzle.h"

// Returns the puzzle whose first part is in the slot `first` of `reader`.
whole_puzzle puzzle_get_parts(nine_reader *reader, nine_puzzle *first);

// Evaluates the puzzle whose first part is `first`, and updates the advice of all its parts.
void puzzle_evaluate(nine_reader *reader, nine_puzzle *first);

// Sets `result`, `state` and `repaired_cells` of all parts from the reader's inference results, and
// calls puzzle_evaluate().
void puzzle_load_results(nine_reader *reader, nine_puzzle *first);

#endif
