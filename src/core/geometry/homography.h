// A homography: the projective transformation between two views of a plane.
#ifndef NINE_GEOMETRY_HOMOGRAPHY_H
#define NINE_GEOMETRY_HOMOGRAPHY_H

#include "core/geometry/mesh.h"

constexpr int HOMOGRAPHY_COEFFICIENT_COUNT = 8;

typedef struct {
    // The 3 x 3 matrix in row-major order, without its last element, which is 1.
    double coefficients[HOMOGRAPHY_COEFFICIENT_COUNT];
} homography;

// Fits `transform` by linear least squares, so that it maps sources[i] to targets[i] for i <
// `count`. Returns false, and leaves `transform` unchanged, if the points do not determine a
// homography: there are fewer than four, or they are collinear.
bool homography_fit(homography *transform, const nine_point sources[], const nine_point targets[],
                    int count);

// Returns the point to which `transform` maps `point`.
nine_point homography_apply(const homography *transform, nine_point point);

// Sets each intersection of `mesh` to the point to which `transform` maps its (column, row). The
// size of `mesh` must be set.
void homography_project_mesh(const homography *transform, grid_mesh *mesh);

#endif
