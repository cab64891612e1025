// Converts cages without a sum between their two forms. A spec lists them as constraints. A record
// and a fix treat them like other cages: as an area inside boundary edges, with a marker cell
// instead of a sum.
#ifndef NINE_FORMATS_SUMLESS_CAGES_H
#define NINE_FORMATS_SUMLESS_CAGES_H

#include "core/puzzle/spec.h"

// Returns the cells that `spec->cage_edges` encloses together with `cell`.
cell_set find_cage_area(const puzzle_spec *spec, int cell);

// Returns the cells of `cells` that hold a sum.
cell_set find_sum_cells(const puzzle_spec *spec, cell_set cells);

// Replaces each listed cage without a sum that has one of `cells` by boundary edges, and returns
// their marker cells. A cage stays listed if it is not connected, or overlaps another.
// `uncertainty` may be nullptr.
cell_set convert_cages_to_edges(puzzle_spec *spec, spec_uncertainty *uncertainty, cell_set cells);

// Lists a cage for each area that has one of `markers` and no sum. Returns false if the list is
// full.
[[nodiscard]] bool list_marked_cages(puzzle_spec *spec, cell_set markers);

#endif
