// Completes a detected mesh, and corrects intersections that have snapped to digits or other marks.
#ifndef NINE_DETECTION_REFINE_MESH_H
#define NINE_DETECTION_REFINE_MESH_H

#include "core/detection/line_probe.h"
#include "core/geometry/mesh.h"

// Interpolates the other intersections of a 9 x 9 mesh in which only the box corners are set.
void mesh_divide_boxes(grid_mesh *mesh);

// Moves outliers onto the grid lines, positions the lines that are not drawn, and makes the mesh
// planar if the image supports that. `detection_probe` is the probe that produced the mesh. If its
// line_spacing is greater than 1, every intersection is first snapped to its lines.
void mesh_refine(grid_mesh *mesh, const line_probe *detection_probe);

#endif
