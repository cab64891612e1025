// Measures the shape of a mesh, and evaluates the model's weights.
#include "core/detection/mesh_model.h"

#include "core/base/ensemble.h"
#include "core/geometry/point.h"
#include "core/geometry/smooth_mesh.h"

static void measure_residuals(const grid_mesh *mesh, mesh_features *features)
{
    mesh_weights weights;
    grid_mesh smooth;
    const int line_count = mesh->size + 1;
    for (int i = 0; i < line_count * line_count; i++)
        weights.values[i / line_count][i % line_count] = 1;
    mesh_smooth(mesh, &weights, &smooth);
    const float cell_size = mesh_get_cell_size(mesh);
    for (int row = 0; row < line_count; row++)
        for (int column = 0; column < line_count; column++) {
            const float residual = fminf(
                point_distance(mesh->points[row][column], smooth.points[row][column]) / cell_size,
                1);
            features->residual += residual / (float)(line_count * line_count);
            features->max_residual = fmaxf(features->max_residual, residual);
        }
}

// Returns the mean width of a column (`axis` 0) or row, plus a pixel so that it is never 0.
static float measure_band_width(const grid_mesh *mesh, int axis, int band)
{
    float sum = 0;
    for (int i = 0; i <= mesh->size; i++)
        sum += axis ? point_distance(mesh->points[band][i], mesh->points[band + 1][i])
                    : point_distance(mesh->points[i][band], mesh->points[i][band + 1]);
    return 1 + sum / (float)(mesh->size + 1);
}

static void measure_shape(const grid_mesh *mesh, mesh_features *features)
{
    static const int sizes[] = {4, 6, 8, 9, 12, 16};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        features->is_size[i] = (float)(mesh->size == sizes[i]);
    features->log_cell_size = logf(1 + mesh_get_cell_size(mesh));
    const float center = (float)mesh->size / 2;
    const nine_point column_step = mesh_get_step(mesh, center, center, 0);
    const nine_point row_step = mesh_get_step(mesh, center, center, 1);
    const float width = 1 + point_length(column_step), height = 1 + point_length(row_step);
    features->log_aspect_ratio = fabsf(logf(width / height));
    features->skew = fabsf(point_dot(column_step, row_step)) / (width * height);
    for (int axis = 0; axis < 2; axis++) {
        const float first_width = measure_band_width(mesh, axis, 0);
        float previous_width = first_width;
        for (int band = 1; band < mesh->size; band++) {
            const float band_width = measure_band_width(mesh, axis, band);
            features->max_log_spacing_ratio =
                fmaxf(features->max_log_spacing_ratio, fabsf(logf(band_width / previous_width)));
            previous_width = band_width;
        }
        features->log_taper += fabsf(logf(previous_width / first_width));
    }
    measure_residuals(mesh, features);
}

void measure_mesh_features(const image_pyramid *pyramid, const grid_mesh *mesh,
                           mesh_features *features)
{
    *features = (mesh_features){};
    measure_shape(mesh, features);
    mesh_lines lines;
    measure_mesh_lines(pyramid, mesh, &lines);
    compute_line_features(&lines, &features->lines);
    compute_ink_features(pyramid, mesh, &features->ink);
}

mesh_estimate run_mesh_model(const mesh_features *features)
{
    mesh_estimate estimate;
    run_ensemble("meshes.f32", features, sizeof *features, &estimate, sizeof estimate);
    return estimate;
}
