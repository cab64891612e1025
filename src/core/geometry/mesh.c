// Interpolation and measurement of a mesh.
#include "core/geometry/mesh.h"

#include "core/geometry/point.h"

// Returns the column or row that contains a grid coordinate, or the nearest one.
static int get_nearest_cell_offset(const grid_mesh *mesh, float coordinate)
{
    return coordinate < 1                          ? 0
           : coordinate >= (float)(mesh->size - 1) ? mesh->size - 1
                                                   : (int)coordinate;
}

nine_point mesh_get_point(const grid_mesh *mesh, float column, float row)
{
    int cell_column = get_nearest_cell_offset(mesh, column);
    int cell_row = get_nearest_cell_offset(mesh, row);
    nine_point top =
        point_lerp(mesh->points[cell_row][cell_column], mesh->points[cell_row][cell_column + 1],
                   column - (float)cell_column);
    nine_point bottom =
        point_lerp(mesh->points[cell_row + 1][cell_column],
                   mesh->points[cell_row + 1][cell_column + 1], column - (float)cell_column);
    return point_lerp(top, bottom, row - (float)cell_row);
}

nine_point mesh_get_cell_center(const grid_mesh *mesh, int cell)
{
    int row = cell / mesh->size;
    return mesh_get_point(mesh, (float)(cell % mesh->size) + 0.5F, (float)row + 0.5F);
}

nine_point mesh_get_center(const grid_mesh *mesh)
{
    return mesh_get_point(mesh, (float)mesh->size / 2, (float)mesh->size / 2);
}

nine_point mesh_get_corner(const grid_mesh *mesh, int index)
{
    return mesh->points[index < 2 ? 0 : mesh->size][index % 3 ? mesh->size : 0];
}

void mesh_scale(grid_mesh *mesh, float factor)
{
    for (int row = 0; row <= mesh->size; row++)
        for (int column = 0; column <= mesh->size; column++)
            mesh->points[row][column] = point_scale(mesh->points[row][column], factor);
}

nine_point mesh_get_step(const grid_mesh *mesh, float column, float row, int axis)
{
    float x = axis ? 0 : 0.5F;
    float y = axis ? 0.5F : 0;
    return point_sub(mesh_get_point(mesh, column + x, row + y),
                     mesh_get_point(mesh, column - x, row - y));
}

bool mesh_contains(const grid_mesh *mesh, nine_point point)
{
    const nine_point corners[4] = {mesh_get_corner(mesh, 0), mesh_get_corner(mesh, 1),
                                   mesh_get_corner(mesh, 2), mesh_get_corner(mesh, 3)};
    int positive_count = 0;
    for (int i = 0; i < 4; i++)
        positive_count += point_cross(point_sub(corners[(i + 1) % 4], corners[i]),
                                      point_sub(point, corners[i])) > 0;
    // The point must be on the same side of all four edges. A mirrored mesh runs counterclockwise.
    return positive_count == 0 || positive_count == 4;
}

float mesh_get_cell_size(const grid_mesh *mesh)
{
    nine_point main_diagonal = point_sub(mesh_get_corner(mesh, 2), mesh_get_corner(mesh, 0));
    nine_point antidiagonal = point_sub(mesh_get_corner(mesh, 3), mesh_get_corner(mesh, 1));
    // The area of a quadrilateral is half the cross product of its diagonals.
    return sqrtf(fabsf(point_cross(main_diagonal, antidiagonal)) / 2) / (float)mesh->size;
}
