// Proposes meshes from outlines alone, for grids whose inner lines are too faint or too few to form
// a lattice.
#ifndef NINE_DETECTION_OUTLINE_FALLBACK_H
#define NINE_DETECTION_OUTLINE_FALLBACK_H

#include "core/detection/subgrid_selection.h"

// For each large, approximately square foreground component on `level`, appends an evenly divided
// 9 x 9 mesh and a 6 x 6 one, until `subgrids` is full. Returns NINE_ERROR_MEMORY on failure.
[[nodiscard]] nine_error add_outline_subgrids(const image_pyramid *pyramid, int level,
                                              threshold_options options, subgrid_list *subgrids,
                                              error_info *error);

#endif
