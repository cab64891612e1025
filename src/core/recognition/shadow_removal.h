// Removes the edge of a shadow from a tile, by flat-field correction.
#ifndef NINE_RECOGNITION_SHADOW_REMOVAL_H
#define NINE_RECOGNITION_SHADOW_REMOVAL_H

#include "core/recognition/cell_image_types.h"

// Divides each pixel of `tile` by its local background, and multiplies it by `background_level`, so
// that the whole background has that gray level.
void remove_shadow(cell_tile *tile, float background_level);

#endif
