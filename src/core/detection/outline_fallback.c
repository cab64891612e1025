// Finds large, approximately square outlines, and divides them into cells with a homography.
#include "core/detection/outline_fallback.h"

#include "core/detection/refine_mesh.h"
#include "core/geometry/homography.h"
#include "core/geometry/point.h"

#include <stdlib.h>

constexpr float MIN_SIDE_FRACTION = 0.36F; // of the shorter side of the image
constexpr float MAX_ASPECT_RATIO = 1.4F;
constexpr float HALF_BORDER_WIDTH = 0.005F; // as a fraction of the outline's side

static bool is_large_square(const nine_point corners[4], float min_side)
{
    float shortest = INFINITY, longest = 0;
    for (int i = 0; i < 4; i++) {
        const float side = point_distance(corners[i], corners[(i + 1) % 4]);
        shortest = fminf(shortest, side);
        longest = fmaxf(longest, side);
    }
    const float area =
        point_cross(point_sub(corners[2], corners[0]), point_sub(corners[3], corners[1])) / 2;
    return shortest > min_side && longest < MAX_ASPECT_RATIO * shortest &&
           area > longest * shortest / MAX_ASPECT_RATIO;
}

// `corners` are on the outer edge of the border, and `scale` converts them to pixels of the page.
// Returns false if they do not determine a homography.
static bool divide_outline(const nine_point corners[4], float scale, int size, grid_mesh *mesh)
{
    const float low = -HALF_BORDER_WIDTH * (float)size, high = (float)size - low;
    homography transform;
    if (!homography_fit(&transform,
                        (nine_point[]){{low, low}, {high, low}, {high, high}, {low, high}}, corners,
                        4))
        return false;
    *mesh = (grid_mesh){.size = size};
    homography_project_mesh(&transform, mesh);
    mesh_scale(mesh, scale);
    return true;
}

nine_error add_outline_subgrids(const image_pyramid *pyramid, int level, threshold_options options,
                                subgrid_list *subgrids, error_info *error)
{
    static const int sizes[] = {CLASSIC_SIZE, 6};
    const image_buffer *gray = &pyramid->levels[level];
    const float min_side = MIN_SIDE_FRACTION * fminf((float)gray->width, (float)gray->height);
    // A line spacing above 1 makes mesh_refine() snap every intersection.
    const line_probe probe = {pyramid, options.has_light_lines, 3};
    run_list runs;
    options.selects_foreground = true;
    const nine_error error_code = find_connected_components(gray, options, &runs, error);
    for (int i = 0; !error_code && i < runs.count; i++) {
        nine_point corners[4] = {};
        if (runs.items[i].root != i ||
            find_component_corners(runs.items, i, corners) < 4 * min_side ||
            !is_large_square(corners, min_side))
            continue;
        for (size_t j = 0; j < sizeof sizes / sizeof *sizes && subgrids->count < MAX_SUBGRIDS; j++)
            if (divide_outline(corners, (float)(1 << level), sizes[j],
                               &subgrids->items[subgrids->count]))
                mesh_refine(&subgrids->items[subgrids->count++], &probe);
    }
    free(runs.items);
    return error_code;
}
