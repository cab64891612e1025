// Fits a quadrilateral to each background component, and keeps those that are shaped like a cell.
#include "core/detection/seed_quads.h"

#include "core/geometry/point.h"

#include <stdlib.h>

// In pixels of the searched level.
constexpr int MIN_COMPONENT_AREA = 12;
constexpr int MIN_ISOLATED_SIZE = 14;   // a smaller quad must have neighbors
constexpr float HALF_LINE_WIDTH = 0.9F; // from a component's edge to the center of the line

// The shape of a cell, which may be viewed at a steep angle.
constexpr float MAX_ASPECT_RATIO = 2.6F;
constexpr float MIN_ANGLE_SINE = 0.6F; // of the angle between adjacent sides
constexpr float MAX_TAPER = 0.33F; // the difference between opposite sides, relative to the size

// The component's area divided by the quad's.
constexpr float MIN_FILL_RATIO = 0.5F;  // a bold digit may cover the remainder
constexpr float MAX_FILL_RATIO = 1.35F; // with rounded corners, the component exceeds the quad

constexpr float NEIGHBOR_RADIUS = 1.7F; // times the size, which includes diagonal neighbors
constexpr float MAX_NEIGHBOR_SIZE_RATIO = 1.3F;
constexpr int MIN_NEIGHBOR_COUNT = 3;

// Returns the point of a component that is farthest from `origin`. If `direction` is not nullptr,
// returns the point farthest to the left of the line through `origin` in that direction.
static nine_point find_farthest_point(const pixel_run *runs, int root, nine_point origin,
                                      const nine_point *direction)
{
    nine_point farthest = origin;
    float max_distance = -1;
    int i = root;
    do {
        float y = (float)runs[i].y + 0.5F;
        nine_point ends[2] = {{(float)runs[i].left, y}, {(float)runs[i].right, y}};
        for (int end = 0; end < 2; end++) {
            nine_point offset = point_sub(ends[end], origin);
            float distance =
                direction ? point_cross(offset, *direction) : point_dot(offset, offset);
            if (distance > max_distance) {
                max_distance = distance;
                farthest = ends[end];
            }
        }
    } while ((i = runs[i].next));
    return farthest;
}

static float compute_area_and_centroid(const pixel_run *runs, int root, nine_point *centroid)
{
    nine_point moment = {0, 0};
    float area = 0;
    int i = root;
    do {
        float length = (float)(runs[i].right - runs[i].left);
        nine_point middle = {(float)runs[i].left + length / 2, (float)runs[i].y + 0.5F};
        moment = point_add_scaled(moment, middle, length);
        area += length;
    } while ((i = runs[i].next));
    *centroid = point_scale(moment, 1 / area);
    return area;
}

void compute_quad_steps(const nine_point corners[4], nine_point steps[2])
{
    steps[0] =
        point_lerp(point_sub(corners[1], corners[0]), point_sub(corners[2], corners[3]), 0.5F);
    steps[1] =
        point_lerp(point_sub(corners[3], corners[0]), point_sub(corners[2], corners[1]), 0.5F);
}

// Also sets `size`, as in seed_quad, if it returns true.
static bool is_cell_shaped(const nine_point corners[4], float component_area, float *size)
{
    nine_point steps[2];
    compute_quad_steps(corners, steps);
    float width = point_length(steps[0]);
    float height = point_length(steps[1]);
    float area = point_cross(steps[0], steps[1]);
    if (area <= MIN_ANGLE_SINE * width * height)
        return false;
    *size = sqrtf(area);
    float taper =
        point_distance(point_add(corners[0], corners[2]), point_add(corners[1], corners[3]));
    return width < MAX_ASPECT_RATIO * height && height < MAX_ASPECT_RATIO * width &&
           taper < MAX_TAPER * *size + 1 && component_area > MIN_FILL_RATIO * area &&
           component_area < MAX_FILL_RATIO * area + *size;
}

float find_component_corners(const pixel_run *runs, int root, nine_point corners[4])
{
    nine_point centroid;
    const float area = compute_area_and_centroid(runs, root, &centroid);
    if (area < MIN_COMPONENT_AREA)
        return 0;
    corners[0] = find_farthest_point(runs, root, centroid, nullptr);
    corners[2] = find_farthest_point(runs, root, corners[0], nullptr);
    nine_point diagonal = point_sub(corners[2], corners[0]);
    nine_point reversed_diagonal = point_sub(corners[0], corners[2]);
    corners[1] = find_farthest_point(runs, root, corners[0], &diagonal);
    corners[3] = find_farthest_point(runs, root, corners[0], &reversed_diagonal);
    return area;
}

// Returns false if the component is not shaped like a cell. `scale` converts its pixels to those of
// the page.
static bool fit_seed_quad(const pixel_run *runs, int root, float scale, seed_quad *seed)
{
    nine_point corners[4] = {};
    const float area = find_component_corners(runs, root, corners);
    if (area == 0 || !is_cell_shaped(corners, area, &seed->size))
        return false;
    nine_point center = point_lerp(point_lerp(corners[0], corners[2], 0.5F),
                                   point_lerp(corners[1], corners[3], 0.5F), 0.5F);
    float expansion = 1 + 2 * HALF_LINE_WIDTH / seed->size;
    for (int i = 0; i < 4; i++)
        seed->corners[i] = point_scale(point_lerp(center, corners[i], expansion), scale);
    seed->center = point_scale(center, scale);
    seed->size *= expansion * scale;
    return true;
}

static int compare_centers(const void *left, const void *right)
{
    const nine_point first = ((const seed_quad *)left)->center;
    const nine_point second = ((const seed_quad *)right)->center;
    return first.y != second.y ? (first.y > second.y) - (first.y < second.y)
                               : (first.x > second.x) - (first.x < second.x);
}

int find_next_seed_near(const seed_list *seeds, nine_point point, float radius, int previous_index)
{
    int i = previous_index + 1;
    // The first call finds the top of the range by binary search.
    for (int end = seeds->count; previous_index < 0 && i < end;) {
        const int middle = (i + end) / 2;
        if (seeds->items[middle].center.y < point.y - radius)
            i = middle + 1;
        else
            end = middle;
    }
    for (; i < seeds->count && seeds->items[i].center.y <= point.y + radius; i++)
        if (fabsf(seeds->items[i].center.x - point.x) <= radius)
            return i;
    return -1;
}

// Counts the adjacent seeds of a similar size.
static int count_neighbors(const seed_list *seeds, const seed_quad *seed)
{
    const float radius = NEIGHBOR_RADIUS * seed->size;
    int count = 0;
    for (int i = -1; (i = find_next_seed_near(seeds, seed->center, radius, i)) >= 0;) {
        const seed_quad *other = &seeds->items[i];
        count += other != seed && seed->size < MAX_NEIGHBOR_SIZE_RATIO * other->size &&
                 other->size < MAX_NEIGHBOR_SIZE_RATIO * seed->size &&
                 point_distance(seed->center, other->center) < radius;
    }
    return count;
}

// Most small, isolated quads are the enclosed parts of letters.
static void remove_isolated_small_seeds(seed_list *seeds, float scale)
{
    bool is_kept[MAX_SEEDS];
    const float min_isolated_size = MIN_ISOLATED_SIZE * scale;
    for (int i = 0; i < seeds->count; i++)
        is_kept[i] = seeds->items[i].size >= min_isolated_size ||
                     count_neighbors(seeds, &seeds->items[i]) >= MIN_NEIGHBOR_COUNT;
    int kept_count = 0;
    for (int i = 0; i < seeds->count; i++)
        if (is_kept[i])
            seeds->items[kept_count++] = seeds->items[i];
    seeds->count = kept_count;
}

nine_error find_seed_quads(const image_pyramid *pyramid, int level, threshold_options options,
                           seed_list *seeds, error_info *error)
{
    const float scale = (float)(1 << level);
    run_list runs = {};
    *seeds = (seed_list){malloc(MAX_SEEDS * sizeof(seed_quad)), 0};
    if (!seeds->items)
        return set_allocation_error(error, MAX_SEEDS * sizeof(seed_quad), "%d seed quads",
                                    MAX_SEEDS);
    nine_error error_code =
        find_connected_components(&pyramid->levels[level], options, &runs, error);
    for (int i = 0; !error_code && i < runs.count && seeds->count < MAX_SEEDS; i++)
        if (runs.items[i].root == i && runs.items[i].next) // a root with more than one run
            seeds->count += fit_seed_quad(runs.items, i, scale, &seeds->items[seeds->count]);
    free(runs.items);
    qsort(seeds->items, (size_t)seeds->count, sizeof *seeds->items, compare_centers);
    remove_isolated_small_seeds(seeds, scale);
    return error_code;
}
