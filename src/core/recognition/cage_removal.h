// Erases the cage outlines and sums from the tiles of a killer Sudoku, so that empty cells are
// blank.
#ifndef NINE_RECOGNITION_CAGE_REMOVAL_H
#define NINE_RECOGNITION_CAGE_REMOVAL_H

#include "core/recognition/cell_images.h"

// Returns the contrast of a typical sum in `sum_cells`. It replaces that of a given, since a killer
// may have no givens.
float measure_sum_contrast(const cell_images *images, cell_set sum_cells);

// `sums` has the sum printed in each cell, or 0. Sets each cell's `sum_right` and `sum_bottom`, and
// raises images->contrast to that of the sums. A tile with a tall glyph is not erased, because the
// glyph overlaps the cage marks and the networks are trained to ignore them.
void erase_cage_marks(cell_images *images, const uint8_t sums[]);

#endif
