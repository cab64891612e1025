// Samples and normalizes the input of the structure network and of its gate: the rectified grid
// with a margin of one cell. After any change, both must be retrained.
#ifndef NINE_RECOGNITION_STRUCTURE_INPUT_H
#define NINE_RECOGNITION_STRUCTURE_INPUT_H

#include "core/geometry/mesh.h"
#include "core/geometry/pyramid.h"

// Pixels per cell.
constexpr int STRUCTURE_LUMA_RESOLUTION = 32;
constexpr int STRUCTURE_CHROMA_RESOLUTION = 16;
constexpr int STRUCTURE_GATE_RESOLUTION = 16;

// A plane is square, with (mesh->size + 2) * resolution pixels per row. Each value is the
// difference from the grid's median, on a curve that amplifies small differences.

// Sets the luma `plane`, which is scaled by the contrast of the grid's ink.
void sample_structure_luma(const image_pyramid *pyramid, const grid_mesh *mesh, int resolution,
                           int8_t plane[]);

// Sets two consecutive `planes` of STRUCTURE_CHROMA_RESOLUTION: blue and red minus luma.
void sample_structure_chroma(const image_pyramid *pyramid, const grid_mesh *mesh, int8_t planes[]);

#endif
