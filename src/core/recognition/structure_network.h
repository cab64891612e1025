// The forward pass of the structure network and of its gate. models/training/structure_network.py
// defines the same layers.
#ifndef NINE_RECOGNITION_STRUCTURE_NETWORK_H
#define NINE_RECOGNITION_STRUCTURE_NETWORK_H

#include "core/base/convolution.h"
#include "core/geometry/mesh.h"
#include "core/geometry/pyramid.h"

typedef enum : uint8_t {
    STRUCTURE_NETWORK_FULL, // its outputs are listed in structure.c
    STRUCTURE_NETWORK_GATE, // small, and detects only whether anything is drawn
} structure_network_id;

// Sets `outputs` to the network's outputs at 2 * mesh->size + 3 sites per row, half a cell apart.
// The first site is the center of the margin's top left cell. The caller frees outputs->values.
// Returns NINE_ERROR_MEMORY on failure, with nothing to free.
[[nodiscard]] nine_error run_structure_network(structure_network_id network,
                                               const image_pyramid *pyramid, const grid_mesh *mesh,
                                               feature_map *outputs, error_info *error);

#endif
