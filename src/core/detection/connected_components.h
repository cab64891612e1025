// Adaptive thresholding of a grayscale image, and labeling of its 4-connected components.
#ifndef NINE_DETECTION_CONNECTED_COMPONENTS_H
#define NINE_DETECTION_CONNECTED_COMPONENTS_H

#include "core/base/image.h"

// A horizontal run of pixels. A component is identified by its root: its first run in raster order.
typedef struct {
    int y, left, right; // `right` is exclusive
    int root;           // the index of the component's root run
    int next;           // the index of the component's next run, in no order; 0 after the last
} pixel_run;

typedef struct {
    pixel_run *items; // in raster order
    int count, capacity;
} run_list;

typedef struct {
    bool has_light_lines; // the foreground is lighter than the background
    int min_contrast;     // of a foreground pixel, in 256ths of the local mean gray level
    // Also compare each pixel with its two flanks, which finds a faint line beside a bold one.
    bool detects_ridges;
    // Label the foreground (the lines), not the background regions between them.
    bool selects_foreground;
} threshold_options;

// Fills `runs` with the components of `gray`. Run i is a root if items[i].root == i. Returns
// NINE_ERROR_MEMORY on failure. The caller frees runs->items in either case.
[[nodiscard]] nine_error find_connected_components(const image_buffer *gray,
                                                   threshold_options options, run_list *runs,
                                                   error_info *error);

#endif
