// Fits a plane to a lattice, which extrapolates further than its local steps do.
#ifndef NINE_DETECTION_LATTICE_PLANE_H
#define NINE_DETECTION_LATTICE_PLANE_H

#include "core/detection/lattice.h"
#include "core/geometry/homography.h"

// Sets `transform` to the map from (column, row) to the image that fits the better half of the
// detected intersections. Returns false if they do not determine one.
bool lattice_fit_plane(const line_lattice *lattice, homography *transform);

// Moves the intersections onto that plane, and keeps or predicts exactly those that are
// within `radius` of the center of the detected ones. Returns false if there is no such plane.
bool lattice_flatten(line_lattice *lattice, int radius);

#endif
