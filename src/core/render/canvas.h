// Paints annotations onto an RGB image, anti-aliased and warped by a grid's mesh.
#ifndef NINE_RENDER_CANVAS_H
#define NINE_RENDER_CANVAS_H

#include "core/base/image.h"
#include "core/geometry/mesh.h"
#include "core/render/annotations.h"

// Returns a view that borrows the pixels of `image`.
static inline nine_pixels image_to_pixels(const image_buffer *image)
{
    return (nine_pixels){image->pixels, image->width, image->height, image->channels,
                         (size_t)image->width * (size_t)image->channels};
}

// Allocates `canvas` as an RGB copy of `pixels`. The caller releases it with image_free().
[[nodiscard]] nine_error canvas_from_pixels(image_buffer *canvas, const nine_pixels *pixels,
                                            error_info *error);

// Returns the color for `item` on the background that `image`, gray or RGB, has in its cell.
paint_color choose_annotation_paint(const image_buffer *image, const grid_mesh *mesh,
                                    const annotation *item);

// Paints `annotations` in the colors of choose_annotation_paint(), clipped to `canvas`. Fails only
// if out of memory.
[[nodiscard]] nine_error canvas_paint(image_buffer *canvas, const grid_mesh *mesh,
                                      const annotation_list *annotations, error_info *error);

#endif
