// Applies the user's fixes and corrections to the puzzles of the current page.
#ifndef NINE_JOB_FIXES_H
#define NINE_JOB_FIXES_H

#include "core/proofread/caption.h"
#include "ninesight.h"

// Overrides one cell, as nine_fix() does. The arguments must be in range.
void puzzle_fix_cell(nine_reader *reader, nine_puzzle *puzzle, int cell, int digit,
                     nine_kind cell_class);

// Applies the job's fixes of all parts of the puzzle whose first part is `first`.
[[nodiscard]] nine_error apply_fixes(nine_reader *reader, nine_puzzle *first);

// After the page's last puzzle: returns NINE_ERROR_USAGE if a fix names a grid that the page lacks.
[[nodiscard]] nine_error check_fix_grid_numbers(nine_reader *reader);

// As apply_fixes(), for the job's corrections, without their captions.
[[nodiscard]] nine_error apply_corrections(nine_reader *reader, nine_puzzle *first);

// Applies the job's corrections of the grid `puzzle` to `caption`, and sets its `is_corrected`.
// Returns whether a correction of any part excludes the puzzle from proofreading.
bool apply_correction_metadata(const nine_reader *reader, nine_puzzle *puzzle,
                               grid_caption *caption);

#endif
