// Writes the grids and text of a booklet page as PDF operators. Lengths are integers in tenths of a
// point, with y pointing up. The page's resources must name the font of font.h /F.
#ifndef NINE_HOST_PDF_BOOKLET_GRID_H
#define NINE_HOST_PDF_BOOKLET_GRID_H

#include "core/puzzle/board.h"

#include <stdio.h>

// Writes `text`, in Windows-1252, with its baseline starting at (`x`, `y`).
void booklet_write_text(FILE *stream, int x, int y, int font_size, const char *text);

// Returns the width of `text` if every character were as wide as a digit.
int booklet_estimate_text_width(const char *text, int font_size);

// The content stream and the position of one grid.
typedef struct {
    FILE *stream;
    int left, top, cell_side;
} booklet_grid;

// Writes the shapes of `constraints`, and the digits of `board` that are not in `skipped_cells`.
void booklet_write_grid(const booklet_grid *grid, const constraint_set *constraints,
                        const digit_board *board, cell_set skipped_cells);

#endif
