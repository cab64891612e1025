// Detects cells that are obscured by glare, blur or a finger. A grid line is printed uniformly, so
// where it is weaker than elsewhere, a digit would be weakened too.
#ifndef NINE_RECOGNITION_VISIBILITY_H
#define NINE_RECOGNITION_VISIBILITY_H

#include "core/recognition/cell_image_types.h"

// Sets the `visibility` of each cell, in [0, 1]. Requires the tiles, their backgrounds and
// images->contrast.
void measure_visibility(cell_images *images);

// Returns the contrast of a typical grid line. Requires the tiles and their backgrounds.
float measure_line_contrast(const cell_images *images);

#endif
