// Fits a homography by solving the normal equations of the direct linear transformation.
#include "core/geometry/homography.h"

constexpr int UNKNOWN_COUNT = HOMOGRAPHY_COEFFICIENT_COUNT;

// A pivot below this fraction of its initial diagonal element means that the system is singular.
constexpr double MIN_RELATIVE_PIVOT = 1e-10;

// `equation` has the factors of the unknowns, followed by its right-hand side.
static void add_to_normal_equations(double normal_equations[UNKNOWN_COUNT][UNKNOWN_COUNT + 1],
                                    const double equation[UNKNOWN_COUNT + 1])
{
    for (int row = 0; row < UNKNOWN_COUNT; row++)
        for (int column = 0; column <= UNKNOWN_COUNT; column++)
            normal_equations[row][column] += equation[row] * equation[column];
}

// Uses Gauss-Jordan elimination, without pivoting because the matrix is positive semidefinite.
// Returns false if it is singular.
static bool solve_normal_equations(double normal_equations[UNKNOWN_COUNT][UNKNOWN_COUNT + 1],
                                   double solution[UNKNOWN_COUNT])
{
    double diagonal[UNKNOWN_COUNT];
    for (int i = 0; i < UNKNOWN_COUNT; i++)
        diagonal[i] = normal_equations[i][i];
    for (int pivot = 0; pivot < UNKNOWN_COUNT; pivot++) {
        if (!(normal_equations[pivot][pivot] > MIN_RELATIVE_PIVOT * diagonal[pivot]))
            return false;
        for (int row = 0; row < UNKNOWN_COUNT; row++) {
            const double factor =
                row == pivot ? 0 : normal_equations[row][pivot] / normal_equations[pivot][pivot];
            for (int column = pivot; column <= UNKNOWN_COUNT; column++)
                normal_equations[row][column] -= factor * normal_equations[pivot][column];
        }
    }
    for (int i = 0; i < UNKNOWN_COUNT; i++)
        solution[i] = normal_equations[i][UNKNOWN_COUNT] / normal_equations[i][i];
    return true;
}

bool homography_fit(homography *transform, const nine_point sources[], const nine_point targets[],
                    int count)
{
    double normal_equations[UNKNOWN_COUNT][UNKNOWN_COUNT + 1] = {};
    for (int i = 0; i < count; i++) {
        const double x = sources[i].x, y = sources[i].y, u = targets[i].x, v = targets[i].y;
        add_to_normal_equations(normal_equations, (double[]){x, y, 1, 0, 0, 0, -u * x, -u * y, u});
        add_to_normal_equations(normal_equations, (double[]){0, 0, 0, x, y, 1, -v * x, -v * y, v});
    }
    return solve_normal_equations(normal_equations, transform->coefficients);
}

nine_point homography_apply(const homography *transform, nine_point point)
{
    const double *matrix = transform->coefficients;
    const double divisor = matrix[6] * point.x + matrix[7] * point.y + 1;
    return (nine_point){(float)((matrix[0] * point.x + matrix[1] * point.y + matrix[2]) / divisor),
                        (float)((matrix[3] * point.x + matrix[4] * point.y + matrix[5]) / divisor)};
}

void homography_project_mesh(const homography *transform, grid_mesh *mesh)
{
    for (int row = 0; row <= mesh->size; row++)
        for (int column = 0; column <= mesh->size; column++)
            mesh->points[row][column] =
                homography_apply(transform, (nine_point){(float)column, (float)row});
}
