// Finds the block of detected intersections, and extends it with a homography.
#include "core/detection/cut_off_subgrid.h"

#include "core/detection/lattice_plane.h"

#include <math.h>

// A few cells at a corner of the grid may have their centers slightly outside the image.
constexpr int MAX_OUTSIDE_CELLS = 3;
constexpr float MAX_OUTSIDE_DISTANCE = 0.1F; // cells

constexpr int MIN_VISIBLE_CELLS = 9;
constexpr int MAX_DEPTH_RATIO = 3;      // between the lines of two bands of one grid
constexpr int DETECTED_PER_MISSING = 5; // the least ratio of intersections in the visible block

bool is_mesh_cut_off(const image_pyramid *pyramid, const grid_mesh *mesh)
{
    const float cell_size = mesh_get_cell_size(mesh);
    int outside_count = 0;
    for (int cell = 0; cell < mesh_get_cell_count(mesh); cell++) {
        const nine_point center = mesh_get_cell_center(mesh, cell);
        if (!pyramid_contains(pyramid, center, -MAX_OUTSIDE_DISTANCE * cell_size))
            return true;
        outside_count += !pyramid_contains(pyramid, center, 0);
    }
    return outside_count > MAX_OUTSIDE_CELLS;
}

// Removes the outer bands whose lines are much fainter than the others, as are those of a grid that
// shows through from the back of the page.
static void trim_faint_bands(const line_lattice *lattice, int axis, line_range ranges[2])
{
    float depths[LARGE_LATTICE_SIDE] = {};
    float max_depth = 0;
    line_range *range = &ranges[axis];
    for (int band = range->first; band < range->last; band++) {
        for (int line = ranges[1 - axis].first; line <= ranges[1 - axis].last; line++) {
            const lattice_index start = {axis ? band : line, axis ? line : band};
            const lattice_index end = offset_index(start, axis, 1);
            if (lattice_is_detected(lattice, start) && lattice_is_detected(lattice, end))
                depths[band] +=
                    probe_edge(&lattice->probe, lattice->points[start.row][start.column],
                               lattice->points[end.row][end.column],
                               lattice_estimate_step(lattice, start, 1 - axis))
                        .depth;
        }
        max_depth = fmaxf(max_depth, depths[band]);
    }
    while (range->first < range->last && MAX_DEPTH_RATIO * depths[range->first] < max_depth)
        range->first++;
    while (range->first < range->last && MAX_DEPTH_RATIO * depths[range->last - 1] < max_depth)
        range->last--;
}

static bool is_block_mostly_detected(const line_lattice *lattice, const line_range ranges[2])
{
    int balance = 0;
    for (int row = ranges[1].first; row <= ranges[1].last; row++)
        for (int column = ranges[0].first; column <= ranges[0].last; column++)
            balance +=
                lattice->states[row][column] == INTERSECTION_DETECTED ? 1 : -DETECTED_PER_MISSING;
    return balance >= 0;
}

// For each axis, finds the end of its range that is nearer to the border of the image: 0 for the
// first line and 1 for the last. It is -1 beyond two cells, within which a line may be undetected.
static void find_open_ends(const image_pyramid *pyramid, const homography *transform,
                           const line_range ranges[2], int open_ends[2])
{
    constexpr int steps_per_cell = 8;
    for (int axis = 0; axis < 2; axis++) {
        const line_range *range = &ranges[axis];
        const float middle = (float)(ranges[1 - axis].first + ranges[1 - axis].last) / 2;
        open_ends[axis] = -1;
        for (int i = 0; i < 4 * steps_per_cell && open_ends[axis] < 0; i++) {
            const int end = i % 2, step = i / 2;
            const float distance = (float)step / steps_per_cell;
            const float line = end ? (float)range->last + distance : (float)range->first - distance;
            const nine_point point = axis ? (nine_point){middle, line} : (nine_point){line, middle};
            if (!pyramid_contains(pyramid, homography_apply(transform, point), 0))
                open_ends[axis] = end;
        }
    }
}

static bool is_grid_size(int size)
{
    return size == 4 || size == 6 || size == 8 || size == CLASSIC_SIZE || size == 12 || size == 16;
}

bool extrapolate_cut_off_mesh(const line_lattice *lattice, grid_mesh *mesh)
{
    line_range ranges[2] = {lattice_find_line_range(lattice, 0),
                            lattice_find_line_range(lattice, 1)};
    homography transform;
    int open_ends[2];
    if (!lattice_fit_plane(lattice, &transform))
        return false;
    find_open_ends(lattice->probe.pyramid, &transform, ranges, open_ends);
    if (open_ends[0] < 0 && open_ends[1] < 0)
        return false;
    for (int axis = 0; axis < 2; axis++)
        trim_faint_bands(lattice, axis, ranges);
    find_open_ends(lattice->probe.pyramid, &transform, ranges, open_ends);
    const int spans[2] = {ranges[0].last - ranges[0].first, ranges[1].last - ranges[1].first};
    const int long_axis = spans[1] > spans[0];
    if (spans[0] * spans[1] < MIN_VISIBLE_CELLS || !is_block_mostly_detected(lattice, ranges))
        return false;
    const bool is_size_known = spans[long_axis] >= CLASSIC_SIZE || open_ends[long_axis] < 0;
    mesh->size = is_size_known ? spans[long_axis] : CLASSIC_SIZE;
    int origins[2];
    for (int axis = 0; axis < 2; axis++) {
        if (spans[axis] < mesh->size && open_ends[axis] < 0)
            return false;
        origins[axis] = open_ends[axis] ? ranges[axis].first : ranges[axis].last - mesh->size;
    }
    if (!is_grid_size(mesh->size))
        return false;
    for (int row = 0; row <= mesh->size; row++)
        for (int column = 0; column <= mesh->size; column++) {
            const lattice_index index = {origins[1] + row, origins[0] + column};
            mesh->points[row][column] =
                lattice_is_detected(lattice, index)
                    ? lattice->points[index.row][index.column]
                    : homography_apply(&transform,
                                       (nine_point){(float)index.column, (float)index.row});
        }
    return is_mesh_cut_off(lattice->probe.pyramid, mesh);
}
