// Robust fitting of a smooth surface to a mesh. The surface may be flat, in perspective or curved.
#ifndef NINE_GEOMETRY_SMOOTH_MESH_H
#define NINE_GEOMETRY_SMOOTH_MESH_H

#include "core/geometry/mesh.h"

// The relative weight of each intersection of a mesh, where a reliable one has about 1.
typedef struct {
    float values[MAX_LINES][MAX_LINES]; // [row][column]
} mesh_weights;

// Sets `smooth` to the surface that best fits `measured`. Intersections with a low prior weight,
// and outliers, have almost no influence. The two meshes must not be the same object.
void mesh_smooth(const grid_mesh *measured, const mesh_weights *prior_weights, grid_mesh *smooth);

#endif
