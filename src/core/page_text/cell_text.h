// Compares the cells of a grid with the visible text layer of a digital PDF.
#ifndef NINE_PAGE_TEXT_CELL_TEXT_H
#define NINE_PAGE_TEXT_CELL_TEXT_H

#include "core/geometry/mesh.h"
#include "core/page_text/text_layer.h"
#include "core/puzzle/state.h"

// Returns the digit whose symbol is `text`, in either letter case, or 0.
int parse_cell_symbol(const constraint_set *constraints, const char *text);

// The sets are disjoint.
typedef struct {
    cell_set confirmed_cells; // the text has the digit that was recognized
    cell_set disputed_cells;  // the text has another digit, or none for a given
    cell_set invalid_cells;   // the text has a character that is not a symbol of the puzzle
    cell_set filler_cells;    // the text has the character that marks every empty cell, such as 0
} cell_text_comparison;

// Compares `state`, as recognized in `mesh`, with the words of `page`. All sets are empty unless
// most of the digits in the text agree, since a font may map its glyphs to arbitrary characters.
cell_text_comparison compare_cells_with_text(const text_page *page, const grid_mesh *mesh,
                                             const puzzle_state *state);

#endif
