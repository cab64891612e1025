// Implements each rotation as a permutation of the indexes of a square array.
#include "core/recognition/rotation.h"

#include <math.h>

// Returns the row-major index of the element that `rotation` moves to `index`, in an array of
// `side` x `side`.
static int get_source_index(int rotation, int side, int index)
{
    int row = index / side;
    int column = rotation >= FIRST_MIRRORED_ROTATION ? side - 1 - index % side : index % side;
    for (int quarter = 0; quarter < rotation % 4; quarter++) {
        int old_row = row;
        row = column;
        column = side - 1 - old_row;
    }
    return row * side + column;
}

void rotate_tile(const cell_tile *source, int rotation, cell_tile *target)
{
    const int origin = get_source_index(rotation, TILE_SIZE, 0);
    const int x_stride = get_source_index(rotation, TILE_SIZE, 1) - origin;
    const int y_stride = get_source_index(rotation, TILE_SIZE, TILE_SIZE) - origin;
    const uint8_t *pixels = (const uint8_t *)source;
    for (int y = 0; y < TILE_SIZE; y++)
        for (int x = 0; x < TILE_SIZE; x++)
            target->pixels[y][x] = pixels[origin + y * y_stride + x * x_stride];
}

int rotate_cell_index(int size, int cell, int rotation)
{
    int target = 0;
    while (get_source_index(rotation, size, target) != cell)
        target++;
    return target;
}

void rotate_mesh(grid_mesh *mesh, int rotation)
{
    const grid_mesh original = *mesh;
    const int line_count = mesh->size + 1;
    for (int i = 0; i < line_count * line_count; i++) {
        int source = get_source_index(rotation, line_count, i);
        mesh->points[i / line_count][i % line_count] =
            original.points[source / line_count][source % line_count];
    }
}

// Permutes the cells in place, cycle by cycle, because a copy of them is too large for the stack.
void rotate_cell_images(cell_images *images, int rotation)
{
    if (rotation == 0)
        return;
    rotate_mesh(&images->mesh, rotation);
    const int size = images->mesh.size;
    bool is_moved[MAX_CELLS] = {};
    for (int start = 0; start < size * size; start++) {
        const cell_image start_image = images->cells[start];
        for (int cell = start; !is_moved[cell]; cell = get_source_index(rotation, size, cell)) {
            const int source = get_source_index(rotation, size, cell);
            const cell_image *source_image =
                source == start ? &start_image : &images->cells[source];
            images->cells[cell] = *source_image;
            rotate_tile(&source_image->gray, rotation, &images->cells[cell].gray);
            is_moved[cell] = true;
        }
    }
}

int find_levelling_rotation(const grid_mesh *mesh)
{
    const float center = (float)mesh->size / 2;
    int best_rotation = 0;
    float best_alignment = -INFINITY;
    for (int rotation = 0; rotation < ROTATION_COUNT; rotation++) {
        grid_mesh rotated = *mesh;
        rotate_mesh(&rotated, rotation);
        float alignment = mesh_get_step(&rotated, center, center, 0).x +
                          mesh_get_step(&rotated, center, center, 1).y;
        if (alignment > best_alignment) {
            best_alignment = alignment;
            best_rotation = rotation;
        }
    }
    return best_rotation;
}
