// Converts between the library's puzzles and nine_grid, the public view of a 9 x 9 puzzle.
#ifndef NINE_API_GRID_VIEW_H
#define NINE_API_GRID_VIEW_H

#include "job/reader_state.h"

// Sets `flags[cell]` to whether `cells` contains `cell`.
void cell_set_to_flags(cell_set cells, bool flags[NINE_CELLS]);

// Overwrites `view` with one of the 9 x 9 `puzzle`, from which it borrows strings and constraints.
void grid_view_from_puzzle(grid_view *view, const nine_puzzle *puzzle);

// Returns the rules and symbols of `grid`.
puzzle_spec grid_view_to_spec(const nine_grid *grid);

// Returns the part of the state of `grid` that steps and ratings need. It points to `constraints`.
puzzle_state grid_view_to_state(const nine_grid *grid, const constraint_set *constraints);

#endif
