// Straightens a mesh in which many intersections are outliers, as when they have snapped to the
// dashed cage outlines of a killer Sudoku.
#ifndef NINE_GEOMETRY_STRAIGHTEN_MESH_H
#define NINE_GEOMETRY_STRAIGHTEN_MESH_H

#include "core/geometry/mesh.h"

// Replaces `mesh` with the homography that fits its best 40% of intersections, or with a smooth
// surface if that fits them clearly better.
void mesh_straighten(grid_mesh *mesh);

// Always replaces `mesh` with that homography. Returns whether it fits those intersections closely,
// which means that the grid is planar.
bool mesh_flatten(grid_mesh *mesh);

#endif
