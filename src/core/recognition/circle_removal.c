// Traces a circle in polar coordinates around the center of a tile, by dynamic programming.
#include "core/recognition/circle_removal.h"

#include <math.h>

// In pixels of a tile.
constexpr int MIN_RADIUS = 10;
constexpr int MAX_RADIUS = 21;
constexpr int GRID_LINE_DISTANCE = 18; // from the center; nothing is erased beyond it
constexpr int HALF_STROKE_WIDTH = 3;

constexpr int RAY_COUNT = 32;
constexpr int MAX_GAP_RAYS = 2;       // on which the circle is missing
constexpr int MAX_TOUCHING_RAYS = 12; // on which there is foreground just inside the circle
constexpr float RAY_ANGLE = 2 * (float)M_PI / RAY_COUNT;

constexpr float MIN_CONTRAST_RATIO = 0.35F; // of the circle to a typical given

static float get_contrast_on_ray(const cell_image *cell, nine_point direction, int radius)
{
    const float center = TILE_SIZE / 2.0F;
    return get_foreground_contrast(cell,
                                   cell->gray.pixels[(int)(center + direction.y * (float)radius)]
                                                    [(int)(center + direction.x * (float)radius)]);
}

// Sets `radii` to the darkest path whose radius changes by at most one pixel from ray to ray.
static void find_darkest_path(const cell_image *cell, const nine_point directions[RAY_COUNT],
                              int radii[RAY_COUNT])
{
    float scores[RAY_COUNT + 1][MAX_RADIUS + 2] = {};
    for (int ray = 0; ray < RAY_COUNT; ray++)
        for (int radius = MIN_RADIUS; radius <= MAX_RADIUS; radius++) {
            const float *previous = &scores[ray][radius];
            const float adjacent = previous[-1] > previous[1] ? previous[-1] : previous[1];
            scores[ray + 1][radius] = (adjacent > *previous ? adjacent : *previous) + 1 +
                                      get_contrast_on_ray(cell, directions[ray], radius);
        }
    for (int ray = RAY_COUNT - 1, low = MIN_RADIUS, high = MAX_RADIUS; ray >= 0; ray--) {
        int best_radius = low;
        for (int radius = low; radius <= high; radius++)
            best_radius =
                scores[ray + 1][radius] > scores[ray + 1][best_radius] ? radius : best_radius;
        radii[ray] = best_radius;
        low = best_radius - (best_radius > MIN_RADIUS);
        high = best_radius + (best_radius < MAX_RADIUS);
    }
}

// Returns whether the darkest path is a circle: nearly continuous, with background inside it.
static bool trace_circle(const cell_image *cell, float min_contrast, int radii[RAY_COUNT])
{
    nine_point directions[RAY_COUNT];
    for (int ray = 0; ray < RAY_COUNT; ray++)
        directions[ray] = (nine_point){cosf(RAY_ANGLE * (float)ray), sinf(RAY_ANGLE * (float)ray)};
    find_darkest_path(cell, directions, radii);
    int gap_count = 0;
    int touching_count = 0;
    for (int ray = 0; ray < RAY_COUNT; ray++) {
        gap_count += get_contrast_on_ray(cell, directions[ray], radii[ray]) < min_contrast;
        touching_count += get_contrast_on_ray(cell, directions[ray],
                                              radii[ray] - HALF_STROKE_WIDTH - 1) > min_contrast;
    }
    return gap_count <= MAX_GAP_RAYS && touching_count <= MAX_TOUCHING_RAYS;
}

bool erase_circle(cell_image *cell, float given_contrast)
{
    int radii[RAY_COUNT];
    if (cell->interior_contrast < MIN_CONTRAST_RATIO * given_contrast ||
        !trace_circle(cell, MIN_CONTRAST_RATIO * given_contrast, radii))
        return false;
    for (int y = -GRID_LINE_DISTANCE; y < GRID_LINE_DISTANCE; y++)
        for (int x = -GRID_LINE_DISTANCE; x < GRID_LINE_DISTANCE; x++) {
            const float center_x = (float)x + 0.5F;
            const float center_y = (float)y + 0.5F;
            const long ray =
                (lroundf(atan2f(center_y, center_x) / RAY_ANGLE) + RAY_COUNT) % RAY_COUNT;
            if (hypotf(center_x, center_y) > (float)(radii[ray] - HALF_STROKE_WIDTH) + 0.5F)
                cell->gray.pixels[TILE_SIZE / 2 + y][TILE_SIZE / 2 + x] = (uint8_t)cell->background;
        }
    return true;
}
