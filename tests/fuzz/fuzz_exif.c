// Fuzzes the EXIF parser, and checks that the orientation is from 0 to 8.
#include "host/image/exif.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    int orientation = exif_get_orientation(data, size);
    if (orientation < 0 || orientation > 8)
        abort();
    return 0;
}
