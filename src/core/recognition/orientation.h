// Determines a grid's orientation from its digits, because a photo's EXIF orientation is often
// wrong.
#ifndef NINE_RECOGNITION_ORIENTATION_H
#define NINE_RECOGNITION_ORIENTATION_H

#include "core/recognition/cascade.h"

// Rotates `images` so that the digits are upright, and sets `rotation` to the rotation that it
// applied (see rotation.h). The cells that it classified are stored in `cascade`, which must be
// newly initialized. A grid with too few digits to tell is left as it is. Returns any error of the
// classifier.
[[nodiscard]] nine_error rotate_upright(const cell_classifier *classifier, cell_images *images,
                                        cascade_state *cascade, int *rotation, error_info *error);

#endif
