// Measures and uses a grid_appearance, with which a grid is annotated after its image is freed.
#ifndef NINE_RENDER_GRID_APPEARANCE_H
#define NINE_RENDER_GRID_APPEARANCE_H

#include "core/base/image.h"
#include "core/proofread/grid_index.h"
#include "core/render/annotations.h"

// Stores in `appearance` what drawing on the grid needs after `image` is released: its mesh,
// multiplied by `scale` to give page units, `given_height`, and the background color of each cell.
// Fails only if out of memory.
[[nodiscard]] nine_error grid_appearance_measure(grid_appearance *appearance,
                                                 const image_buffer *image, const grid_mesh *mesh,
                                                 float scale, float given_height,
                                                 error_info *error);

// Returns the color for `item` on the grid's background.
paint_color grid_appearance_get_color(const grid_appearance *appearance, const annotation *item);

#endif
