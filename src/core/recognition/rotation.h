// The eight symmetries of a square, applied to tiles, meshes and cell indexes.
//
// A `rotation` is from 0 to 7. It is `rotation` % 4 quarter turns counterclockwise, followed by a
// left-right reflection if it is at least FIRST_MIRRORED_ROTATION. Rotation 0 is the identity.
#ifndef NINE_RECOGNITION_ROTATION_H
#define NINE_RECOGNITION_ROTATION_H

#include "core/recognition/cell_images.h"

constexpr int ROTATION_COUNT = 8;
constexpr int FIRST_MIRRORED_ROTATION = 4;

// `source` and `target` must not be the same tile.
void rotate_tile(const cell_tile *source, int rotation, cell_tile *target);

// Returns the row-major index to which `rotation` moves `cell`, in a grid of `size` x `size`.
int rotate_cell_index(int size, int cell, int rotation);

// Reorders the intersections of `mesh`. Their positions in the image do not change.
void rotate_mesh(grid_mesh *mesh, int rotation);

// Rotates the mesh, the order of the cells, and each tile.
void rotate_cell_images(cell_images *images, int rotation);

// Returns the rotation after which the rows of `mesh` run most nearly from left to right in the
// image, and its columns from top to bottom.
int find_levelling_rotation(const grid_mesh *mesh);

#endif
