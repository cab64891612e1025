// Reports the end of a stage to an observer, with a debug image of the mesh or the tiles. The image
// is omitted if the observer does not need it, or if it cannot be allocated.
#ifndef NINE_RECOGNITION_DEBUG_IMAGES_H
#define NINE_RECOGNITION_DEBUG_IMAGES_H

#include "core/base/observer.h"
#include "core/recognition/cell_images.h"

// Reports the stage "find", with `mesh` drawn in red on a reduced copy of the page.
void notify_mesh_stage(const stage_observer *observer, const image_pyramid *pyramid,
                       const grid_mesh *mesh);

// Reports `stage`, with a mosaic of the normalized tiles.
void notify_cells_stage(const stage_observer *observer, const char *stage,
                        const cell_images *images);

#endif
