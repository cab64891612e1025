// The recognizer's tiles and cell classifiers, for models/training/tiles.py.
#include "library.h"

#include "core/recognition/circle_removal.h"

#include <stdlib.h>

// Sets `normalized` to the tone curve of `gray`, for glyphs of `contrast`. If `background` is 0, it
// is measured. `removes_marks` then removes a shadow or a circle first, as the recognizer does.
void normalize_gray_tile(const cell_tile *gray, float contrast, float background,
                         bool removes_marks, cell_tile *normalized)
{
    cell_image cell = {.gray = *gray, .background = background};
    if (!background)
        measure_cell_contrast(&cell);
    if (removes_marks) {
        flatten_background(&cell, contrast);
        if (erase_circle(&cell, contrast))
            measure_cell_contrast(&cell);
    }
    apply_tone_curve(&cell, contrast, &cell.gray, normalized);
}

// Sets one item of each array for each cell of `mesh`. `center_contrasts` are relative to a typical
// given. Returns the contrast of that given.
float extract_tiles(const image_buffer *page, const grid_mesh *mesh, cell_tile gray[],
                    cell_tile normalized[], float center_contrasts[])
{
    static cell_images images;
    image_pyramid pyramid = build_pyramid(page);
    extract_cell_images(&images, &pyramid, mesh);
    for (int cell = 0; cell < mesh_get_cell_count(mesh); cell++) {
        gray[cell] = images.cells[cell].gray;
        normalize_tile(&images, cell, &normalized[cell]);
        center_contrasts[cell] = images.cells[cell].dark_contrast / images.contrast;
    }
    pyramid_free(&pyramid);
    return images.contrast;
}

// Runs `network` in Tesseract on each of `count` normalized tiles.
nine_error classify_tiles(int network, const cell_tile tiles[], int count,
                          class_probabilities probabilities[])
{
    nine_error error_code = NINE_OK;
    for (int i = 0; !error_code && i < count; i++)
        error_code = classify_normalized_tile(get_classifier(), (network_id)network, &tiles[i],
                                              &probabilities[i], &(error_info){});
    return error_code;
}
