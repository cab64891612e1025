// Fetches what the image of a grid shows of its rules: the sites, and the numbers at them.
#ifndef NINE_PIPELINE_STRUCTURE_EVIDENCE_H
#define NINE_PIPELINE_STRUCTURE_EVIDENCE_H

#include "core/recognition/grid_observation.h"

// Sets all fields of `structure` from `has_sites` on. If the grid has cages, `images` are extracted
// again, upright by the sums, and the cage marks are erased from them. Returns NINE_ERROR_MEMORY,
// or any error of the classifier.
[[nodiscard]] nine_error observe_structure(const cell_classifier *classifier, cell_images *images,
                                           structure_observation *structure, error_info *error);

#endif
