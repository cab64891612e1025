// Draws a board that does not have classic rules as inline SVG, for the report.
#ifndef NINE_REPORT_FIGURE_H
#define NINE_REPORT_FIGURE_H

#include "core/puzzle/state.h"

#include <stdio.h>

// Writes an <svg> element for one grid, or for all `part_count` parts of a puzzle. `marked_cells`
// are highlighted as faults. report.css has the styles. Returns false if out of memory.
[[nodiscard]] bool write_svg_figure(FILE *stream, const puzzle_state *const parts[], int part_count,
                                    cell_set marked_cells);

#endif
