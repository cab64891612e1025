// Draws the debug images of the mesh and the tiles.
#include "core/recognition/debug_images.h"

#include "core/geometry/point.h"

#include <string.h>

constexpr int MIN_DEBUG_IMAGE_WIDTH = 700; // pixels, unless the page is narrower

static void draw_line(image_buffer *image, nine_point start, nine_point end)
{
    static const uint8_t red[3] = {255, 0, 0};
    const int step_count = (int)point_distance(start, end) + 1;
    for (int i = 0; i <= step_count; i++) {
        const nine_point point = point_lerp(start, end, (float)i / (float)step_count);
        if (point.x >= 0 && point.y >= 0 && point.x < (float)image->width &&
            point.y < (float)image->height)
            memcpy(image_get_row(image, (int)point.y) + sizeof red * (size_t)point.x, red,
                   sizeof red);
    }
}

// Copies `gray` to the RGB `image` of the same size, and draws `mesh` on it, scaled by `scale`.
static void draw_mesh(image_buffer *image, const image_buffer *gray, const grid_mesh *mesh,
                      float scale)
{
    for (size_t i = 0; i < (size_t)3 * (size_t)gray->width * (size_t)gray->height; i++)
        image->pixels[i] = gray->pixels[i / 3];
    for (int line = 0; line <= mesh->size; line++)
        for (int i = 1; i <= mesh->size; i++) {
            draw_line(image, point_scale(mesh->points[line][i - 1], scale),
                      point_scale(mesh->points[line][i], scale));
            draw_line(image, point_scale(mesh->points[i - 1][line], scale),
                      point_scale(mesh->points[i][line], scale));
        }
}

void notify_mesh_stage(const stage_observer *observer, const image_pyramid *pyramid,
                       const grid_mesh *mesh)
{
    const int level =
        pyramid_select_level(pyramid, (float)pyramid->page->width, MIN_DEBUG_IMAGE_WIDTH);
    const image_buffer *gray = &pyramid->levels[level];
    image_buffer image = {};
    error_info ignored_error;
    if (observer->needs_images &&
        !image_create(&image, gray->width, gray->height, 3, &ignored_error))
        draw_mesh(&image, gray, mesh, 1 / (float)(1 << level));
    notify_observer(observer, "find", image.pixels ? &image : nullptr);
    image_free(&image);
}

void notify_cells_stage(const stage_observer *observer, const char *stage,
                        const cell_images *images)
{
    const int size = images->mesh.size;
    image_buffer image = {};
    error_info ignored_error;
    if (observer->needs_images &&
        !image_create(&image, size * TILE_SIZE, size * TILE_SIZE, 1, &ignored_error))
        for (int cell = 0; cell < size * size; cell++) {
            cell_tile normalized;
            normalize_tile(images, cell, &normalized);
            for (int y = 0; y < TILE_SIZE; y++)
                memcpy(image_get_row(&image, cell / size * TILE_SIZE + y) +
                           (ptrdiff_t)(cell % size) * TILE_SIZE,
                       normalized.pixels[y], TILE_SIZE);
        }
    notify_observer(observer, stage, image.pixels ? &image : nullptr);
    image_free(&image);
}
