// Least trimmed squares over the intersections of a lattice.
#include "core/detection/lattice_plane.h"

#include "core/base/order_statistics.h"
#include "core/geometry/mesh.h"
#include "core/geometry/point.h"

#include <stdlib.h>

constexpr int MAX_POINT_COUNT = MAX_LINES * MAX_LINES; // any others are ignored
constexpr int ITERATION_COUNT = 4;

bool lattice_fit_plane(const line_lattice *lattice, homography *transform)
{
    nine_point sources[MAX_POINT_COUNT], targets[MAX_POINT_COUNT];
    int count = 0;
    for (int row = 0; row < lattice->side; row++)
        for (int column = 0; column < lattice->side && count < MAX_POINT_COUNT; column++)
            if (lattice->states[row][column] == INTERSECTION_DETECTED) {
                sources[count] = (nine_point){(float)column, (float)row};
                targets[count++] = lattice->points[row][column];
            }
    if (!homography_fit(transform, sources, targets, count))
        return false;
    for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
        float residuals[MAX_POINT_COUNT];
        int order[MAX_POINT_COUNT];
        for (int i = 0; i < count; i++)
            residuals[i] = point_distance(homography_apply(transform, sources[i]), targets[i]);
        sort_indexes_by_key(residuals, count, order);
        nine_point inlier_sources[MAX_POINT_COUNT], inlier_targets[MAX_POINT_COUNT];
        const int inlier_count = count / 2 + 2; // at most `count`, which is at least 4
        for (int i = 0; i < inlier_count; i++) {
            inlier_sources[i] = sources[order[i]];
            inlier_targets[i] = targets[order[i]];
        }
        homography_fit(transform, inlier_sources, inlier_targets, inlier_count);
    }
    return true;
}

static lattice_index find_center(const line_lattice *lattice)
{
    lattice_index sum = {0, 0};
    for (int row = 0; row < lattice->side; row++)
        for (int column = 0; column < lattice->side; column++)
            if (lattice->states[row][column] == INTERSECTION_DETECTED) {
                sum.row += row;
                sum.column += column;
            }
    return (lattice_index){sum.row / lattice->detected_count, sum.column / lattice->detected_count};
}

bool lattice_flatten(line_lattice *lattice, int radius)
{
    homography transform;
    if (!lattice_fit_plane(lattice, &transform))
        return false;
    const lattice_index center = find_center(lattice);
    for (int row = 0; row < lattice->side; row++)
        for (int column = 0; column < lattice->side; column++) {
            const bool is_near =
                abs(row - center.row) <= radius && abs(column - center.column) <= radius;
            const nine_point point =
                homography_apply(&transform, (nine_point){(float)column, (float)row});
            // The plane's horizon may be nearby.
            const bool is_valid =
                is_near && pyramid_contains(lattice->probe.pyramid, point,
                                            -point_length(lattice->seed_steps[0]));
            lattice->points[row][column] = point;
            if (!is_valid || lattice->states[row][column] == INTERSECTION_UNKNOWN)
                lattice->states[row][column] =
                    is_valid ? INTERSECTION_PREDICTED : INTERSECTION_UNKNOWN;
        }
    return true;
}
