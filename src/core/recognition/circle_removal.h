// Erases a circle drawn around a digit, which would distort the digit's measured size and color.
#ifndef NINE_RECOGNITION_CIRCLE_REMOVAL_H
#define NINE_RECOGNITION_CIRCLE_REMOVAL_H

#include "core/recognition/cell_image_types.h"

// If the tile of `cell` has a circle, sets the circle and the rest of the cell outside it to the
// background, and returns true. `given_contrast` is the contrast of a typical given.
bool erase_circle(cell_image *cell, float given_contrast);

#endif
