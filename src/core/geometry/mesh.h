// A mesh: the image positions of the intersections of a grid's lines. Unlike a homography, it can
// describe curved or creased paper.
//
// Grid coordinates (`column`, `row`) are in cells from the outer corner of r1c1, so the center of
// r1c1 is (0.5, 0.5). Image coordinates are in pixels, and pixel (0, 0) spans 0 to 1 on each axis.
#ifndef NINE_GEOMETRY_MESH_H
#define NINE_GEOMETRY_MESH_H

#include "core/puzzle/bitsets.h"
#include "ninesight.h"

constexpr int CLASSIC_SIZE = 9;         // cells per row of a classic grid
constexpr int MAX_LINES = MAX_SIZE + 1; // lines per axis of the largest grid

// If the cells of a grid are sorted by contrast, the one at this quantile has a digit, even in a
// puzzle with only 17 givens.
constexpr float GIVEN_QUANTILE = 0.88F;

typedef struct {
    int size;                                // cells per row
    nine_point points[MAX_LINES][MAX_LINES]; // [row][column], each from 0 to `size`
} grid_mesh;

// Converts grid coordinates to image coordinates by bilinear interpolation within a cell.
// Coordinates outside the grid are extrapolated from the nearest cell.
nine_point mesh_get_point(const grid_mesh *mesh, float column, float row);

// Returns the center of the cell with the row-major index `cell`, in image coordinates.
nine_point mesh_get_cell_center(const grid_mesh *mesh, int cell);

// Returns the center of the grid, in image coordinates.
nine_point mesh_get_center(const grid_mesh *mesh);

// Returns an outer corner. `index` 0 to 3 selects the grid's top left, top right, bottom right or
// bottom left corner, where the top left one belongs to r1c1.
nine_point mesh_get_corner(const grid_mesh *mesh, int index);

// Multiplies every image coordinate by `factor`.
void mesh_scale(grid_mesh *mesh, float factor);

// Returns the image vector that spans one cell at (`column`, `row`), towards the next column
// (`axis` 0) or the next row (`axis` 1).
nine_point mesh_get_step(const grid_mesh *mesh, float column, float row, int axis);

// Returns whether `point` is inside the quadrilateral of the four outer corners.
bool mesh_contains(const grid_mesh *mesh, nine_point point);

// Returns the side in pixels of a square with the mean area of a cell.
float mesh_get_cell_size(const grid_mesh *mesh);

static inline int mesh_get_cell_count(const grid_mesh *mesh)
{
    return mesh->size * mesh->size;
}

#endif
