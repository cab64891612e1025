// Draws clean grids on a white raster image.
#ifndef NINE_RENDER_SHEET_H
#define NINE_RENDER_SHEET_H

#include "core/base/image.h"
#include "core/geometry/mesh.h"
#include "core/render/annotations.h"

// Allocates a white RGB `canvas` for `figure_count` figures, each of at most `figure_side` cells in
// a row. A figure is one grid with its margin clues, or all parts of a puzzle. The caller releases
// it with image_free().
[[nodiscard]] nine_error sheet_create(image_buffer *canvas, int figure_count, int figure_side,
                                      error_info *error);

// Draws the lines and shading of `constraints` in figure `figure_index`, from 0, and writes the
// grid's position to `mesh`. `figure_side` is as in sheet_create(), and `offset` is the grid's
// position in the figure, in cell units, to which it adds the puzzle's margins.
void sheet_draw_grid(image_buffer *canvas, int figure_index, int figure_side, nine_point offset,
                     const constraint_set *constraints, grid_mesh *mesh);

// Adds to `list` the text that a photo would already show: labels, givens, entries and, if
// `includes_notes`, notes.
void sheet_add_digits(annotation_list *list, const puzzle_state *state, bool includes_notes);

// Adds to `list` the names of the puzzle's TEXT_ONLY_RULES, in the margin below it.
void sheet_add_rule_names(annotation_list *list);

#endif
