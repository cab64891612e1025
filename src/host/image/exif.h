// Reads the orientation tag of an EXIF block.
#ifndef NINE_HOST_IMAGE_EXIF_H
#define NINE_HOST_IMAGE_EXIF_H

#include <stddef.h>
#include <stdint.h>

// Returns the orientation, from 1 to 8, or 0 if the tag is absent or the block is malformed.
// `block` has `size` bytes, and may start with the "Exif\0\0" prefix.
int exif_get_orientation(const uint8_t *block, size_t size);

#endif
