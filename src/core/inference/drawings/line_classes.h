// Groups the lines of a grid by their appearance. Lines that look alike have the same meaning.
#ifndef NINE_INFERENCE_DRAWINGS_LINE_CLASSES_H
#define NINE_INFERENCE_DRAWINGS_LINE_CLASSES_H

#include "core/inference/drawings/labeling.h"

typedef enum : uint8_t { HUE_GREEN, HUE_PURPLE, HUE_GRAY, HUE_OTHER } line_hue;

typedef struct {
    int count; // at least 1
    line_hue hues[MAX_LINE_CLASSES];
    // The class of each link, by its variable's offset in LAYER_LINE and then LAYER_SECOND_LINE. A
    // link that is not drawn has the class that it would have.
    uint8_t link_classes[2 * LAYER_LINK_COUNT];
} line_classes;

// Finds the classes of the lines of `labeling`, from the colors and widths in `sites`.
void find_line_classes(const structure_sites *sites, const drawing_labeling *labeling,
                       line_classes *classes);

// `variable` is that of a link in LAYER_LINE or LAYER_SECOND_LINE.
static inline int get_link_class(const line_classes *classes, int variable)
{
    return classes->link_classes[variable - VARIABLE_LINK - LAYER_LINE * LAYER_LINK_COUNT];
}

#endif
