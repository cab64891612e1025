// Proposes the mesh of a grid that runs off the image, from the part of its lattice that is
// visible.
#ifndef NINE_DETECTION_CUT_OFF_SUBGRID_H
#define NINE_DETECTION_CUT_OFF_SUBGRID_H

#include "core/detection/lattice.h"
#include "core/geometry/mesh.h"

// Returns whether too many cells of `mesh` are outside the image for it to be read.
bool is_mesh_cut_off(const image_pyramid *pyramid, const grid_mesh *mesh);

// If the cells of `lattice` end at the border of the image on one side or on two adjacent sides,
// and a whole grid would be cut off there, sets `mesh` to that grid and returns true.
bool extrapolate_cut_off_mesh(const line_lattice *lattice, grid_mesh *mesh);

#endif
