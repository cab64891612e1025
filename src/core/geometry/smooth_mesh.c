// Fits a cubic polynomial in the grid coordinates to a mesh, by iteratively reweighted least
// squares.
#include "core/geometry/smooth_mesh.h"

#include "core/geometry/point.h"

#include <float.h>

// Each model uses this many of the terms of compute_terms().
constexpr int AFFINE_TERM_COUNT = 3;
constexpr int BILINEAR_TERM_COUNT = 4;
constexpr int QUADRATIC_TERM_COUNT = 6;
constexpr int CUBIC_TERM_COUNT = 10;

// L2 regularization, which keeps a coefficient small if few intersections constrain it. The
// affine terms have almost none, or a mesh with low weights would shrink to a point.
constexpr float RIDGE_PENALTY = 0.02F;

// The first rounds have few terms and a wide tolerance, so that the polynomial cannot fit a corner
// of outliers before their weights have fallen.
static const struct {
    int term_count;
    float tolerance; // the residual, in cells, that halves a weight in the next round
} ROUNDS[] = {{BILINEAR_TERM_COUNT, 0.3F},   {BILINEAR_TERM_COUNT, 0.2F},
              {QUADRATIC_TERM_COUNT, 0.15F}, {QUADRATIC_TERM_COUNT, 0.1F},
              {CUBIC_TERM_COUNT, 0.07F},     {CUBIC_TERM_COUNT, 0.07F}};

// The normal equations for x and y, which share a matrix.
typedef struct {
    float matrix[CUBIC_TERM_COUNT][CUBIC_TERM_COUNT];
    nine_point vector[CUBIC_TERM_COUNT]; // the right-hand sides, replaced by the solution
} linear_system;

// Evaluates the monomials at the intersection with the row-major `index`, with the grid coordinates
// scaled to [-1, 1].
static void compute_terms(int index, int line_count, float terms[CUBIC_TERM_COUNT])
{
    const int row = index / line_count;
    const float half_size = (float)(line_count - 1) / 2;
    const float x = (float)(index % line_count) / half_size - 1;
    const float y = (float)row / half_size - 1;
    const float monomials[CUBIC_TERM_COUNT] = {1,     x,         y,         x * y,     x * x,
                                               y * y, x * x * y, x * y * y, x * x * x, y * y * y};
    for (int i = 0; i < CUBIC_TERM_COUNT; i++)
        terms[i] = monomials[i];
}

// Uses Gauss-Jordan elimination, without pivoting because the matrix is positive definite.
static void solve_linear_system(linear_system *system, int term_count)
{
    for (int pivot = 0; pivot < term_count; pivot++)
        for (int row = 0; row < term_count; row++) {
            const float factor =
                row == pivot ? 0 : system->matrix[row][pivot] / system->matrix[pivot][pivot];
            for (int column = 0; column < term_count; column++)
                system->matrix[row][column] -= factor * system->matrix[pivot][column];
            system->vector[row] =
                point_add_scaled(system->vector[row], system->vector[pivot], -factor);
        }
    for (int i = 0; i < term_count; i++)
        system->vector[i] = point_scale(system->vector[i], 1 / system->matrix[i][i]);
}

static void fit_polynomial(const grid_mesh *measured, const float weights[], int term_count,
                           grid_mesh *smooth)
{
    const int line_count = measured->size + 1;
    const nine_point center = mesh_get_center(measured);
    linear_system system = {};
    float terms[CUBIC_TERM_COUNT];
    for (int i = 0; i < term_count; i++)
        system.matrix[i][i] = i < AFFINE_TERM_COUNT ? FLT_EPSILON : RIDGE_PENALTY;
    for (int index = 0; index < line_count * line_count; index++) {
        const nine_point point =
            point_sub(measured->points[index / line_count][index % line_count], center);
        compute_terms(index, line_count, terms);
        for (int i = 0; i < term_count; i++) {
            system.vector[i] = point_add_scaled(system.vector[i], point, weights[index] * terms[i]);
            for (int j = 0; j < term_count; j++)
                system.matrix[i][j] += weights[index] * terms[i] * terms[j];
        }
    }
    solve_linear_system(&system, term_count);
    for (int index = 0; index < line_count * line_count; index++) {
        nine_point point = center;
        compute_terms(index, line_count, terms);
        for (int i = 0; i < term_count; i++)
            point = point_add_scaled(point, system.vector[i], terms[i]);
        smooth->points[index / line_count][index % line_count] = point;
    }
}

void mesh_smooth(const grid_mesh *measured, const mesh_weights *prior_weights, grid_mesh *smooth)
{
    const int line_count = measured->size + 1;
    const float cell_size = mesh_get_cell_size(measured);
    float weights[MAX_LINES * MAX_LINES];
    smooth->size = measured->size;
    for (int index = 0; index < line_count * line_count; index++)
        weights[index] = prior_weights->values[index / line_count][index % line_count];
    for (size_t round = 0; round < sizeof ROUNDS / sizeof *ROUNDS; round++) {
        fit_polynomial(measured, weights, ROUNDS[round].term_count, smooth);
        for (int index = 0; index < line_count * line_count; index++) {
            const int row = index / line_count;
            const int column = index % line_count;
            const float residual =
                point_distance(measured->points[row][column], smooth->points[row][column]) /
                (ROUNDS[round].tolerance * cell_size);
            weights[index] = prior_weights->values[row][column] /
                             (1 + residual * residual * residual * residual);
        }
    }
}
