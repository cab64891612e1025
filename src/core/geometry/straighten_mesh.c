// Fits a plane or a smooth surface to the inliers of a mesh.
#include "core/geometry/straighten_mesh.h"

#include "core/base/order_statistics.h"
#include "core/geometry/homography.h"
#include "core/geometry/point.h"
#include "core/geometry/smooth_mesh.h"

constexpr int MAX_INTERSECTIONS = MAX_LINES * MAX_LINES;
constexpr int ITERATION_COUNT = 4;

constexpr float INLIER_FRACTION = 0.4F;      // of the intersections, assumed to be on their lines
constexpr float INLIER_TOLERANCE = 0.025F;   // cells; a cage outline is farther from its grid line
constexpr float MAX_PLANAR_RESIDUAL = 0.06F; // cells

// The plane is preferred up to this multiple of the smooth surface's residual, because the surface
// has more parameters and always fits slightly better.
constexpr float MAX_PLANE_RESIDUAL_RATIO = 1.5F;

// Returns the INLIER_FRACTION quantile of the distances between the two meshes, in pixels.
static float compute_trimmed_residual(const grid_mesh *measured, const grid_mesh *fitted)
{
    float distances[MAX_INTERSECTIONS];
    int count = 0;
    for (int row = 0; row <= measured->size; row++)
        for (int column = 0; column <= measured->size; column++)
            distances[count++] =
                point_distance(measured->points[row][column], fitted->points[row][column]);
    return compute_quantile(distances, count, INLIER_FRACTION);
}

// Refits `fitted` as a homography, to the intersections of every `stride`-th line that are within
// `max_residual` pixels of it. Leaves it unchanged if they do not determine one.
static void refit_plane(const grid_mesh *measured, int stride, float max_residual,
                        grid_mesh *fitted)
{
    nine_point sources[MAX_INTERSECTIONS], targets[MAX_INTERSECTIONS];
    int count = 0;
    for (int row = 0; row <= measured->size; row += stride)
        for (int column = 0; column <= measured->size; column += stride) {
            sources[count] = (nine_point){(float)column, (float)row};
            targets[count] = measured->points[row][column];
            count += point_distance(targets[count], fitted->points[row][column]) <= max_residual;
        }
    homography transform;
    if (homography_fit(&transform, sources, targets, count))
        homography_project_mesh(&transform, fitted);
}

// Uses least trimmed squares. The first fit is to the box corners, whose bold lines are the most
// reliably detected.
static grid_mesh fit_plane(const grid_mesh *measured)
{
    grid_mesh fitted = *measured;
    refit_plane(measured, measured->size == CLASSIC_SIZE ? 3 : 2, INFINITY, &fitted);
    for (int iteration = 0; iteration < ITERATION_COUNT; iteration++)
        refit_plane(measured, 1, compute_trimmed_residual(measured, &fitted), &fitted);
    return fitted;
}

// Repeats mesh_smooth() with Cauchy weights from the previous residuals.
static grid_mesh fit_smooth_surface(const grid_mesh *measured)
{
    const float tolerance = INLIER_TOLERANCE * mesh_get_cell_size(measured);
    grid_mesh fitted = *measured;
    for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
        mesh_weights weights;
        for (int row = 0; row <= measured->size; row++)
            for (int column = 0; column <= measured->size; column++) {
                const float residual =
                    point_distance(measured->points[row][column], fitted.points[row][column]) /
                    tolerance;
                weights.values[row][column] = 4 / (1 + residual * residual);
            }
        mesh_smooth(measured, &weights, &fitted);
    }
    return fitted;
}

bool mesh_flatten(grid_mesh *mesh)
{
    const grid_mesh measured = *mesh;
    *mesh = fit_plane(&measured);
    return compute_trimmed_residual(&measured, mesh) <=
           MAX_PLANAR_RESIDUAL * mesh_get_cell_size(&measured);
}

void mesh_straighten(grid_mesh *mesh)
{
    const grid_mesh plane = fit_plane(mesh), surface = fit_smooth_surface(mesh);
    const float max_plane_residual =
        fmaxf(MAX_PLANE_RESIDUAL_RATIO * compute_trimmed_residual(mesh, &surface),
              INLIER_TOLERANCE / 2 * mesh_get_cell_size(mesh));
    *mesh = compute_trimmed_residual(mesh, &plane) <= max_plane_residual ? plane : surface;
}
