// Handles grids whose digits are as small as notes, as they are in some apps.
#ifndef NINE_RECOGNITION_SMALL_DIGITS_H
#define NINE_RECOGNITION_SMALL_DIGITS_H

#include "core/recognition/cell_images.h"

// If the grid's digits are smaller than the networks were trained on, sets the `zoom` of each cell
// that has such a digit at its center. Otherwise it changes nothing.
void magnify_small_digits(cell_images *images);

#endif
