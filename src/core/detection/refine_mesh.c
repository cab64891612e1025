// Proposes more regular positions for a mesh's intersections, and accepts those with line support.
//
// Lines of `axis` 0 are horizontal, and those of `axis` 1 are vertical. `line` numbers the lines of
// an axis, and `position` the intersections along one line, each from 0 to the grid's size.
#include "core/detection/refine_mesh.h"

#include "core/geometry/point.h"
#include "core/geometry/smooth_mesh.h"
#include "core/geometry/straighten_mesh.h"

// The distances, in cells, beyond which an intersection is an outlier.
constexpr float MAX_LOCAL_RESIDUAL = 0.07F;   // from its neighbors' prediction, or the plane
constexpr float MAX_SURFACE_RESIDUAL = 0.13F; // from the smooth surface of the whole mesh

constexpr float SNAP_SEARCH_FRACTION = 0.4F;
constexpr int PLANE_ROUND_COUNT = 3;
constexpr float WEAK_INTERSECTION_WEIGHT = 0.5F; // see measure_support()

// In units of line support.
constexpr float REGULARITY_BONUS = 0.05F; // added for the more regular of two alternatives
constexpr float STRONG_SUPPORT = 0.65F;
constexpr float MIN_WEIGHT_SUPPORT = 0.1F; // so that a grid with few lines has nonzero weights

// Evaluates the Lagrange cubic that passes through points[i] at `parameter` i. A cubic is needed
// for perspective and page curvature.
static nine_point interpolate_cubic(const nine_point points[4], float parameter)
{
    nine_point sum = {0, 0};
    for (int i = 0; i < 4; i++) {
        float weight = 1;
        for (int j = 0; j < 4; j++)
            weight *= i == j ? 1 : (parameter - (float)j) / (float)(i - j);
        sum = point_add_scaled(sum, points[i], weight);
    }
    return sum;
}

static nine_point *get_intersection(grid_mesh *mesh, int axis, int line, int position)
{
    return axis ? &mesh->points[position][line] : &mesh->points[line][position];
}

// Positions a thin line of a 9 x 9 grid from the four parallel box lines.
static void interpolate_line(grid_mesh *mesh, int axis, int line)
{
    for (int position = 0; position <= mesh->size; position++) {
        nine_point box_points[4];
        for (int box = 0; box < 4; box++)
            box_points[box] = *get_intersection(mesh, axis, 3 * box, position);
        *get_intersection(mesh, axis, line, position) =
            interpolate_cubic(box_points, (float)line / 3);
    }
}

void mesh_divide_boxes(grid_mesh *mesh)
{
    for (int axis = 0; axis < 2; axis++)
        for (int line = 0; line <= mesh->size; line++)
            if (line % 3)
                interpolate_line(mesh, axis, line);
}

// Completes each adjacent cell as a parallelogram, and returns the mean of the resulting corners.
static nine_point predict_from_neighbors(const grid_mesh *mesh, int row, int column)
{
    nine_point sum = {0, 0};
    float count = 0;
    for (int other_row = row - 1; other_row <= row + 1; other_row += 2)
        for (int other_column = column - 1; other_column <= column + 1; other_column += 2)
            if (other_row >= 0 && other_row <= mesh->size && other_column >= 0 &&
                other_column <= mesh->size) {
                sum = point_add(sum, point_sub(point_add(mesh->points[other_row][column],
                                                         mesh->points[row][other_column]),
                                               mesh->points[other_row][other_column]));
                count++;
            }
    return point_scale(sum, 1 / count);
}

// Returns `point` snapped to the lines of the intersection (`row`, `column`), where they are found.
static nine_point snap_intersection(const line_probe *probe, const grid_mesh *mesh, int row,
                                    int column, nine_point point)
{
    const nine_point column_step = mesh_get_step(mesh, (float)column, (float)row, 0);
    const nine_point row_step = mesh_get_step(mesh, (float)column, (float)row, 1);
    snap_to_line(probe, &point, column_step, row_step, SNAP_SEARCH_FRACTION);
    snap_to_line(probe, &point, row_step, column_step, SNAP_SEARCH_FRACTION);
    return point;
}

// Snaps every intersection, with the steps that `mesh` had before any of them moved.
static void snap_mesh(const line_probe *probe, grid_mesh *mesh)
{
    const grid_mesh initial = *mesh;
    for (int row = 0; row <= mesh->size; row++)
        for (int column = 0; column <= mesh->size; column++)
            mesh->points[row][column] =
                snap_intersection(probe, &initial, row, column, initial.points[row][column]);
}

// Returns the mean support of the edges of the intersection (`row`, `column`) if it were at
// `point`.
static float measure_point_support(const line_probe *probe, const grid_mesh *mesh, int row,
                                   int column, nine_point point)
{
    float support = 0;
    float count = 0;
    for (int direction = 0; direction < 4; direction++) {
        const int axis = direction / 2;
        const int other_row = row + axis * (direction % 2 ? 1 : -1);
        const int other_column = column + (1 - axis) * (direction % 2 ? 1 : -1);
        if (other_row < 0 || other_row > mesh->size || other_column < 0 ||
            other_column > mesh->size)
            continue;
        const nine_point cross_step = mesh_get_step(mesh, (float)column, (float)row, 1 - axis);
        support +=
            probe_edge(probe, point, mesh->points[other_row][other_column], cross_step).support;
        count++;
    }
    return support / count;
}

// An intersection that disagrees with its neighbors has either snapped to a pen stroke, or lies on
// a crease. It is kept only if its support is clearly greater than that of the predicted position.
static void correct_local_outliers(grid_mesh *mesh, const line_probe *probe)
{
    const float max_residual = MAX_LOCAL_RESIDUAL * mesh_get_cell_size(mesh);
    for (int row = 0; row <= mesh->size; row++)
        for (int column = 0; column <= mesh->size; column++) {
            nine_point *point = &mesh->points[row][column];
            nine_point predicted = predict_from_neighbors(mesh, row, column);
            if (point_distance(predicted, *point) < max_residual)
                continue;
            predicted = snap_intersection(probe, mesh, row, column, predicted);
            if (measure_point_support(probe, mesh, row, column, predicted) + REGULARITY_BONUS >
                measure_point_support(probe, mesh, row, column, *point))
                *point = predicted;
        }
}

// Returns the support of the edge from `position` to `position` + 1.
static float measure_edge_support(const line_probe *probe, grid_mesh *mesh, int axis, int line,
                                  int position)
{
    const float middle = (float)position + 0.5F;
    const nine_point cross_step = axis ? mesh_get_step(mesh, (float)line, middle, 0)
                                       : mesh_get_step(mesh, middle, (float)line, 1);
    const nine_point start = *get_intersection(mesh, axis, line, position);
    return probe_edge(probe, start, *get_intersection(mesh, axis, line, position + 1), cross_step)
        .support;
}

// Returns the mean support of the mesh. Sets each intersection's weight to the cube of the mean
// support of its edges.
static float measure_support(const line_probe *probe, grid_mesh *mesh, mesh_weights *weights)
{
    mesh_weights sums = {};
    for (int axis = 0; axis < 2; axis++)
        for (int line = 0; line <= mesh->size; line++)
            for (int position = 0; position < mesh->size; position++) {
                const float support = measure_edge_support(probe, mesh, axis, line, position);
                for (int end = position; end <= position + 1; end++)
                    sums.values[axis ? end : line][axis ? line : end] += support;
            }
    float total = 0;
    for (int row = 0; row <= mesh->size; row++)
        for (int column = 0; column <= mesh->size; column++) {
            const int edge_count =
                (row > 0) + (row < mesh->size) + (column > 0) + (column < mesh->size);
            const float support = sums.values[row][column] / (float)edge_count;
            weights->values[row][column] = powf(fmaxf(support, MIN_WEIGHT_SUPPORT), 3);
            total += support;
        }
    return total / (float)((mesh->size + 1) * (mesh->size + 1));
}

// Aligned digits can displace a group of intersections together, so that none is a local outlier.
// Moves those that are far from the smooth surface, and whose weight is at most `max_weight`, onto
// it, unless that lowers the support.
static void correct_surface_outliers(grid_mesh *mesh, const line_probe *probe, float max_weight)
{
    mesh_weights weights;
    grid_mesh smooth;
    const float support = measure_support(probe, mesh, &weights);
    mesh_smooth(mesh, &weights, &smooth);
    grid_mesh corrected = *mesh;
    // The bonus grows with the residuals, because a crease cannot displace a line very far.
    float bonus = 0;
    for (int row = 0; row <= mesh->size; row++)
        for (int column = 0; column <= mesh->size; column++) {
            const float residual =
                point_distance(mesh->points[row][column], smooth.points[row][column]) /
                (MAX_SURFACE_RESIDUAL * mesh_get_cell_size(mesh));
            if (residual > 1 && weights.values[row][column] <= max_weight) {
                corrected.points[row][column] =
                    snap_intersection(probe, &smooth, row, column, smooth.points[row][column]);
                bonus += REGULARITY_BONUS * residual / (float)((mesh->size + 1) * (mesh->size + 1));
            }
        }
    if (bonus > 0 && measure_support(probe, &corrected, &weights) + bonus > support)
        *mesh = corrected;
}

static bool has_outliers(const grid_mesh *mesh, const grid_mesh *fitted)
{
    const float max_residual = MAX_LOCAL_RESIDUAL * mesh_get_cell_size(mesh);
    for (int row = 0; row <= mesh->size; row++)
        for (int column = 0; column <= mesh->size; column++)
            if (point_distance(mesh->points[row][column], fitted->points[row][column]) >
                max_residual)
                return true;
    return false;
}

// If the lines are faint, rows of notes displace many intersections slightly, and a dark surround
// displaces the border outwards. Alternately snapping the mesh and refitting a plane removes those
// errors progressively.
static void try_planar_mesh(grid_mesh *mesh, const line_probe *probe)
{
    grid_mesh planar = *mesh;
    if (!mesh_flatten(&planar) || !has_outliers(mesh, &planar))
        return;
    mesh_weights weights;
    const float support = measure_support(probe, mesh, &weights);
    for (int round = 0; round < PLANE_ROUND_COUNT && support < STRONG_SUPPORT; round++) {
        snap_mesh(probe, &planar);
        mesh_flatten(&planar);
    }

    // The unconstrained mesh overfits clutter, so the bonus is larger if its support is weak.
    const float bonus = REGULARITY_BONUS + fmaxf(STRONG_SUPPORT - support, 0) / 3;
    if (measure_support(probe, &planar, &weights) + bonus > support)
        *mesh = planar;
}

// Returns whether more than half of the line's edges are detected.
static bool is_line_drawn(const line_probe *probe, grid_mesh *mesh, int axis, int line)
{
    int detected_count = 0;
    for (int position = 0; position < mesh->size; position++)
        detected_count +=
            measure_edge_support(probe, mesh, axis, line, position) > MIN_LINE_SUPPORT;
    return 2 * detected_count > mesh->size;
}

// Positions a border of a 9 x 9 grid. If the thin lines 1, 4 and 7 cells from it are drawn, it
// extrapolates from them, and their spacing gives the perspective. Otherwise it extrapolates from
// the two inner box lines.
static void extrapolate_classic_border(grid_mesh *mesh, int axis, int line, bool has_thin_lines)
{
    const int inward = line ? -1 : 1;
    for (int position = 0; position <= mesh->size; position++) {
        const nine_point near =
            *get_intersection(mesh, axis, line + inward * (has_thin_lines ? 1 : 3), position);
        const nine_point middle =
            *get_intersection(mesh, axis, line + inward * (has_thin_lines ? 4 : 6), position);
        const nine_point far = *get_intersection(mesh, axis, line + inward * 7, position);
        const float spacing_ratio =
            point_distance(near, middle) / fmaxf(point_distance(middle, far), 1);
        const float distance_in_boxes =
            has_thin_lines ? powf(fminf(spacing_ratio, 2), 2.0F / 3) / 3 : 1;
        *get_intersection(mesh, axis, line, position) =
            point_add_scaled(near, point_sub(near, middle), distance_in_boxes);
    }
}

// Positions a border from the two nearest lines, for a grid whose box size is unknown.
static void extrapolate_border(grid_mesh *mesh, int axis, int line)
{
    const int inward = line ? -1 : 1;
    for (int position = 0; position <= mesh->size; position++)
        *get_intersection(mesh, axis, line, position) =
            point_lerp(*get_intersection(mesh, axis, line + 2 * inward, position),
                       *get_intersection(mesh, axis, line + inward, position), 2);
}

// Repositions the lines that are not drawn, whose intersections have snapped to digits.
static void position_undrawn_lines(grid_mesh *mesh, int axis, const bool is_drawn[MAX_LINES])
{
    if (mesh->size != CLASSIC_SIZE) {
        for (int line = 0; line <= mesh->size; line += mesh->size)
            if (!is_drawn[line])
                extrapolate_border(mesh, axis, line);
        return;
    }
    if (!is_drawn[0])
        extrapolate_classic_border(mesh, axis, 0, is_drawn[1] && is_drawn[4] && is_drawn[7]);
    if (!is_drawn[mesh->size])
        extrapolate_classic_border(mesh, axis, mesh->size,
                                   is_drawn[8] && is_drawn[5] && is_drawn[2]);
    for (int line = 1; line < mesh->size; line++)
        if (line % 3 && !is_drawn[line])
            interpolate_line(mesh, axis, line);
}

void mesh_refine(grid_mesh *mesh, const line_probe *detection_probe)
{
    const line_probe probe = {detection_probe->pyramid, detection_probe->has_light_lines, 1};
    // A mesh that was detected cell by cell is already snapped.
    if (detection_probe->line_spacing > 1)
        snap_mesh(&probe, mesh);
    correct_surface_outliers(mesh, &probe, 1);
    // On a curled page, correct intersections are also far from the surface, and the first attempt
    // is rejected. The second moves only those with weak support.
    correct_surface_outliers(mesh, &probe, WEAK_INTERSECTION_WEIGHT);
    for (int round = 0; round < 2; round++)
        correct_local_outliers(mesh, &probe);
    bool is_drawn[2][MAX_LINES];
    for (int axis = 0; axis < 2; axis++)
        for (int line = 0; line <= mesh->size; line++)
            is_drawn[axis][line] = is_line_drawn(&probe, mesh, axis, line);
    for (int axis = 0; axis < 2; axis++)
        position_undrawn_lines(mesh, axis, is_drawn[axis]);
    try_planar_mesh(mesh, &probe);
}
