// The connected components of the dark pixels of a text band.
#ifndef NINE_PAGE_TEXT_COMPONENTS_H
#define NINE_PAGE_TEXT_COMPONENTS_H

#include "core/base/image.h"

// A pixel below this gray level is foreground. On a white background, bleed-through is lighter.
constexpr int FOREGROUND_THRESHOLD = 165;
constexpr int MIN_LETTER_HEIGHT = 7; // pixels; Tesseract cannot recognize a smaller letter
constexpr int EDGE_BLUR_WIDTH = 2;   // pixels

// In pixels.
typedef struct {
    int left, top, width, height;
    int area;
    int seed_x; // of a pixel in its top row
} component_box;

typedef struct {
    component_box *items;
    size_t count, capacity;
    image_buffer binary; // 0 for the background
} component_list;

// Replaces `components`, which may be zeroed, with the 8-connected components of `gray`. Returns
// false if out of memory. Call free_components() in either case.
[[nodiscard]] bool find_foreground_components(const image_buffer *gray, component_list *components);
void free_components(component_list *components);

// The pixel values of create_component_mask().
typedef enum : uint8_t { MASK_HOLE, MASK_COMPONENT = 2, MASK_OUTSIDE } mask_value;

// Creates `mask` from the bounding box of the component at `index`, with a border of one pixel. The
// caller frees it. Returns false if out of memory.
[[nodiscard]] bool create_component_mask(const component_list *components, size_t index,
                                         image_buffer *mask);

#endif
