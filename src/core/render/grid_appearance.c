// Measures the background color of each cell, and chooses paints from those colors.
#include "core/render/grid_appearance.h"

#include "core/geometry/rectify.h"
#include "core/render/canvas.h"

constexpr int SAMPLES_PER_CELL = 5; // per axis

// Returns the median of `channel` in one cell of `rectified`.
static uint8_t compute_cell_median(const image_buffer *rectified, int row, int column, int channel)
{
    int histogram[UINT8_MAX + 1] = {}, level = 0;
    for (int y = row * SAMPLES_PER_CELL; y < (row + 1) * SAMPLES_PER_CELL; y++)
        for (int x = column * SAMPLES_PER_CELL; x < (column + 1) * SAMPLES_PER_CELL; x++)
            histogram[image_get_row(rectified,
                                    y)[x * rectified->channels + channel % rectified->channels]]++;
    for (int cumulative_count = histogram[0];
         2 * cumulative_count < SAMPLES_PER_CELL * SAMPLES_PER_CELL;
         cumulative_count += histogram[level])
        level++;
    return (uint8_t)level;
}

nine_error grid_appearance_measure(grid_appearance *appearance, const image_buffer *image,
                                   const grid_mesh *mesh, float scale, float given_height,
                                   error_info *error)
{
    *appearance = (grid_appearance){.mesh = *mesh, .given_height = given_height};
    mesh_scale(&appearance->mesh, scale);
    image_buffer rectified;
    const rectify_area frame = {0, 0, (float)mesh->size, (float)mesh->size, SAMPLES_PER_CELL};
    nine_error error_code = rectify_image(image, mesh, &frame, &rectified, error);
    for (int cell = 0; cell < mesh->size * mesh->size && !error_code; cell++)
        for (int channel = 0; channel < 3; channel++)
            appearance->backgrounds[3 * cell + channel] =
                compute_cell_median(&rectified, cell / mesh->size, cell % mesh->size, channel);
    image_free(&rectified);
    return error_code;
}

// `backgrounds` is treated as an image of the grid with one pixel per cell.
paint_color grid_appearance_get_color(const grid_appearance *appearance, const annotation *item)
{
    grid_mesh unit_mesh = {.size = appearance->mesh.size};
    for (int row = 0; row <= unit_mesh.size; row++)
        for (int column = 0; column <= unit_mesh.size; column++)
            unit_mesh.points[row][column] = (nine_point){(float)column, (float)row};
    return choose_annotation_paint(
        &(image_buffer){(uint8_t *)appearance->backgrounds, unit_mesh.size, unit_mesh.size, 3},
        &unit_mesh, item);
}
