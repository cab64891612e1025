// Measures the lines that an image shows along the edges of a mesh, and one cell beyond its border.
//
// Lines of `axis` 0 are horizontal. `line` numbers the lines of an axis from 0 to the mesh's size,
// and `position` the edges along one line from 0 to the size minus 1. Each may be one further out.
#ifndef NINE_DETECTION_MESH_LINES_H
#define NINE_DETECTION_MESH_LINES_H

#include "core/geometry/mesh.h"
#include "core/geometry/pyramid.h"

#include <math.h>

// A contrast is a difference of two gray levels, relative to the lighter one.
typedef struct {
    bool is_visible; // its middle is inside the image; otherwise the other fields are 0
    bool is_light;   // its line is lighter than the background
    float support;   // as in line_evidence
    float contrast;  // between the line and its flanks
    float weight;    // the integral of the contrast across the line, in cells
    float step;      // the contrast between the two flanks
    float offset;    // the distance from the edge to the center of the line, in cells
} edge_measurement;

typedef struct {
    int size;
    edge_measurement edges[2][MAX_LINES + 2][MAX_SIZE + 2];
} mesh_lines;

// Fills `lines` for any `mesh`, which may extend outside the image.
void measure_mesh_lines(const image_pyramid *pyramid, const grid_mesh *mesh, mesh_lines *lines);

static inline const edge_measurement *get_mesh_edge(const mesh_lines *lines, int axis, int line,
                                                    int position)
{
    return &lines->edges[axis][line + 1][position + 1];
}

// Returns the contrast of two gray levels. The offset keeps noise small in a dark image.
static inline float compute_gray_contrast(float difference, float lighter_gray)
{
    constexpr float dark_offset = 16;
    return difference / (lighter_gray + dark_offset);
}

// The offset is the contrast of noise, and keeps the logarithm finite.
static inline float compute_log_contrast(float contrast)
{
    return logf(contrast + 0.01F);
}

#endif
