// Binarizes an image, and labels its components by flood filling.
#include "core/page_text/components.h"

#include "core/base/array.h"
#include "core/base/clamp.h"

constexpr uint8_t UNVISITED = 1; // a foreground pixel that has not been filled

// Pushes the index of the first pixel of each run of `value` from `first` to `last`, inclusive.
// Returns the new number of items on `stack`.
static int push_runs(const uint8_t *pixels, int first, int last, uint8_t value, int *stack,
                     int count)
{
    for (int index = first; index <= last; index++)
        if (pixels[index] == value && (index == first || pixels[index - 1] != value))
            stack[count++] = index;
    return count;
}

// Sets the region of equal pixels around the pixel at index `seed` to another `value`, run by run.
// `stack` has an item for each pixel of `image`, which exceeds the number of pairs of adjacent
// runs.
static component_box flood_fill(image_buffer *image, int seed, uint8_t value, bool joins_diagonals,
                                int *stack)
{
    const int width = image->width;
    const uint8_t old_value = image->pixels[seed];
    int left = width, right = 0, top = image->height, bottom = 0, area = 0, count = 0;
    for (stack[count++] = seed; count > 0;) {
        const int y = stack[--count] / width;
        uint8_t *row = image_get_row(image, y);
        int first = stack[count] % width, last = first;
        if (row[first] != old_value)
            continue;
        while (first > 0 && row[first - 1] == old_value)
            first--;
        while (last + 1 < width && row[last + 1] == old_value)
            last++;
        memset(row + first, value, (size_t)last + 1 - (size_t)first);
        area += last + 1 - first;
        left = min_int(left, first);
        right = max_int(right, last);
        top = min_int(top, y);
        bottom = max_int(bottom, y);
        for (int other_y = y > 0 ? y - 1 : 1; other_y <= min_int(y + 1, image->height - 1);
             other_y += 2)
            count = push_runs(image->pixels, other_y * width + max_int(first - joins_diagonals, 0),
                              other_y * width + min_int(last + joins_diagonals, width - 1),
                              old_value, stack, count);
    }
    return (component_box){left, top, right - left + 1, bottom - top + 1, area, seed % width};
}

// Creates `image`, and returns a stack for flood_fill() on it, or nullptr if out of memory.
static int *create_image_and_stack(image_buffer *image, int width, int height)
{
    error_info ignored_error;
    return image_create(image, width, height, 1, &ignored_error)
               ? nullptr
               : malloc((size_t)width * (size_t)height * sizeof(int));
}

void free_components(component_list *components)
{
    free(components->items);
    image_free(&components->binary);
    *components = (component_list){};
}

bool find_foreground_components(const image_buffer *gray, component_list *components)
{
    free_components(components);
    int *stack = create_image_and_stack(&components->binary, gray->width, gray->height);
    if (!stack)
        return false;
    uint8_t *const pixels = components->binary.pixels;
    const uint8_t *const levels = gray->pixels;
    const size_t pixel_count = (size_t)gray->width * (size_t)gray->height;
    for (size_t i = 0; i < pixel_count; i++)
        pixels[i] = levels[i] < FOREGROUND_THRESHOLD ? UNVISITED : 0;
    const uint8_t *seed = pixels;
    while ((seed = memchr(seed, UNVISITED, pixel_count - (size_t)(seed - pixels)))) {
        component_box *box = ARRAY_APPEND(components);
        if (!box)
            break;
        *box = flood_fill(&components->binary, (int)(seed - pixels), MASK_COMPONENT, true, stack);
    }
    free(stack);
    return seed == nullptr;
}

bool create_component_mask(const component_list *components, size_t index, image_buffer *mask)
{
    const component_box box = components->items[index];
    int *stack = create_image_and_stack(mask, box.width + 2, box.height + 2);
    if (!stack)
        return false;
    const size_t pixel_count = (size_t)mask->width * (size_t)mask->height;
    memset(mask->pixels, MASK_HOLE, pixel_count);
    for (int y = 0; y < box.height; y++)
        for (int x = 0; x < box.width; x++)
            if (image_get_row(&components->binary, box.top + y)[box.left + x])
                image_get_row(mask, y + 1)[x + 1] = UNVISITED;
    flood_fill(mask, mask->width + 1 + box.seed_x - box.left, MASK_COMPONENT, true, stack);
    for (size_t i = 0; i < pixel_count; i++) // other components count as background
        mask->pixels[i] = mask->pixels[i] == MASK_COMPONENT ? MASK_COMPONENT : MASK_HOLE;
    flood_fill(mask, 0, MASK_OUTSIDE, false, stack);
    free(stack);
    return true;
}
