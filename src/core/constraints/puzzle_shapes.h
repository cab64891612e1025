// The shapes of all constraints of a puzzle, and the space that they need, for the renderers.
#ifndef NINE_CONSTRAINTS_PUZZLE_SHAPES_H
#define NINE_CONSTRAINTS_PUZZLE_SHAPES_H

#include "core/puzzle/constraint_set.h"

// Calls `callback` with `context` for each shape of `role` in the drawing of `constraints`. A
// renderer calls this for each role in ascending order.
void emit_puzzle_shapes(const constraint_set *constraints, shape_role role,
                        shape_callback *callback, void *context);

// The space that the shapes need on each side of the grid, in cells: 0, or 1 for clues.
typedef struct {
    int left, top, right, bottom;
} puzzle_margins;

puzzle_margins get_puzzle_margins(const constraint_set *constraints);

// Returns the side in cells of a square that holds `part_count` parts like `constraints`, with the
// margins.
int get_figure_side(const constraint_set *constraints, int part_count);

#endif
