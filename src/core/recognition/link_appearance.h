// Measures the color and width of a line that joins the centers of two neighboring cells.
#ifndef NINE_RECOGNITION_LINK_APPEARANCE_H
#define NINE_RECOGNITION_LINK_APPEARANCE_H

#include "core/base/image.h"
#include "core/geometry/mesh.h"
#include "core/recognition/structure_sites.h"

// Sets the width, color and background of `link`, which leaves `cell` in `direction`.
void measure_link(const image_buffer *page, const grid_mesh *mesh, int cell,
                  site_direction direction, link_site *link);

#endif
