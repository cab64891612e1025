// Stores the puzzles of the current page in a grid_index.
#ifndef NINE_JOB_GRID_RECORDS_H
#define NINE_JOB_GRID_RECORDS_H

#include "core/proofread/grid_index.h"

// Measures what is needed to annotate `puzzle` after the page's pixels are freed: its mesh, its
// digit height and its background colors. The current page must be an image.
[[nodiscard]] nine_error measure_puzzle_appearance(nine_reader *reader, const nine_puzzle *puzzle,
                                                   grid_appearance *appearance);

// Returns whether `puzzle` runs off the current page, so that it cannot be proofread.
bool is_puzzle_cut_off(const nine_reader *reader, const nine_puzzle *puzzle);

// Appends a record of `puzzle` to `grids`. With `needs_appearance`, the record of a puzzle from an
// image also gets its appearance. Fails only with NINE_ERROR_MEMORY.
[[nodiscard]] nine_error add_puzzle_to_index(nine_reader *reader, grid_index *grids,
                                             const nine_puzzle *puzzle, bool needs_appearance);

#endif
