// The detector's candidates, for models/training/photos.py.
#include "library.h"

#include "core/detection/detector.h"
#include "core/recognition/rotation.h"

#include <stdlib.h>

// Writes the first `capacity` 9 x 9 meshes of `page` to `meshes`, each as nearly upright as
// possible. Returns their number.
int list_classic_meshes(const image_buffer *page, grid_mesh meshes[], int capacity)
{
    image_pyramid pyramid = build_pyramid(page);
    error_info error;
    grid_detector *detector = detector_new(&pyramid);
    if (!detector)
        abort();
    int count = 0;
    while (count < capacity && !detector_next_mesh(detector, &meshes[count], &error)) {
        rotate_mesh(&meshes[count], find_levelling_rotation(&meshes[count]));
        count += meshes[count].size == CLASSIC_SIZE;
    }
    detector_free(detector);
    pyramid_free(&pyramid);
    return count;
}
