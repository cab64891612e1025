// Decides whether a grid shows any drawings, and in which cells, without assembling constraints.
#ifndef NINE_INFERENCE_DRAWINGS_DRAWING_PRESENCE_H
#define NINE_INFERENCE_DRAWINGS_DRAWING_PRESENCE_H

#include "core/recognition/structure_sites.h"

// Returns whether the sites of supported constraints outweigh the prior of the commonest one.
bool has_probable_drawings(const structure_sites *sites);

// Returns whether they are too clear to be errors of the network, even if they form no constraint.
bool has_clear_drawings(const structure_sites *sites);

// Returns the cells that probably have a shape or a part of a path.
cell_set find_drawn_cells(const structure_sites *sites);

// Returns the cells at which `sites` probably show constraints that are not supported.
cell_set find_unknown_drawings(const structure_sites *sites);

#endif
