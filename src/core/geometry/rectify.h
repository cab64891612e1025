// Rectification: resamples a grid or its surroundings so that its lines are straight and upright.
#ifndef NINE_GEOMETRY_RECTIFY_H
#define NINE_GEOMETRY_RECTIFY_H

#include "core/base/image.h"
#include "core/geometry/mesh.h"

typedef struct {
    float left, top, right, bottom; // in grid coordinates, which may be outside the grid
    float pixels_per_cell;          // in the rectified image
} rectify_area;

// Creates `rectified` from `area` of `page`, with the same channels. Points outside the page take
// the value of its nearest pixel. The caller frees `rectified`. Returns an error of image_create().
[[nodiscard]] nine_error rectify_image(const image_buffer *page, const grid_mesh *mesh,
                                       const rectify_area *area, image_buffer *rectified,
                                       error_info *error);

// Resamples `image` to `width` x `height` pixels, unless it is within a pixel of that size. Returns
// false, and leaves it unchanged, if a side has fewer than two pixels or allocation fails.
[[nodiscard]] bool resize_image(image_buffer *image, float width, float height);

#endif
