// Selects the subgrids of a lattice: the square blocks of its cells that may be Sudoku grids.
#ifndef NINE_DETECTION_SUBGRID_SELECTION_H
#define NINE_DETECTION_SUBGRID_SELECTION_H

#include "core/detection/lattice.h"
#include "core/geometry/mesh.h"

constexpr int MAX_SUBGRIDS = 12; // six adjacent grids, other sizes and cut-off grids

typedef struct {
    int count;
    grid_mesh items[MAX_SUBGRIDS];
    bool has_cut_off_grid; // a probable grid extends outside the image
} subgrid_list;

// Appends the refined meshes of the best 9 x 9 subgrid and of one of 8 x 8, 6 x 6 or 4 x 4, where
// they exist. In a lattice of boxes, it looks for the five parts of a samurai or else a 9 x 9
// subgrid. It also appends the mesh of a grid that would be cut off, and adds predicted
// intersections to `lattice`.
void add_subgrids(line_lattice *lattice, subgrid_list *subgrids);

// Like add_subgrids(), for a lattice of LARGE_LATTICE_SIDE. It appends the five parts of a samurai,
// or else adjacent 9 x 9 grids, or else a 16 x 16 subgrid, or else a 12 x 12 one.
void add_large_subgrids(line_lattice *lattice, subgrid_list *subgrids);

#endif
