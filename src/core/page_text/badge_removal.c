// Recognizes a badge by its shape and its holes, and remaps its gray levels.
#include "core/page_text/badge_removal.h"

#include "core/base/clamp.h"

#include <stdlib.h>
#include <string.h>

// The foreground fraction of a badge's bounding box. Light letters are holes in the component, and
// dark letters leave it solid.
constexpr float MIN_FILL_WITH_HOLES = 0.55F;
constexpr float MIN_SOLID_FILL = 0.9F;
constexpr float MIN_HOLE_HEIGHT_FRACTION = 0.25F; // of the badge, for the holes to be letters

// Width divided by height.
constexpr float MIN_ASPECT_RATIO = 0.9F;
constexpr float MIN_BAR_ASPECT_RATIO = 1.5F;

constexpr int MIN_TEXT_CONTRAST = 60; // gray levels; limits the gain of remove_badge()

// A bold O has the shape of a disc with a number on it, but it has letters beside it.
static bool has_adjacent_letter(const component_list *components, size_t index)
{
    const component_box box = components->items[index];
    for (size_t i = 0; i < components->count; i++) {
        const component_box other = components->items[i];
        const int gap =
            max_int(other.left - box.left - box.width, box.left - other.left - other.width);
        if (i != index && gap > -EDGE_BLUR_WIDTH && 2 * gap < box.height &&
            3 * other.height > 2 * box.height &&
            2 * abs(other.top + other.height - box.top - box.height) < box.height)
            return true;
    }
    return false;
}

// `x` and `y` are relative to the component's bounding box, and may lie outside it.
static bool is_pixel_set(const image_buffer *mask, int x, int y)
{
    return x >= 0 && y >= 0 && x + 1 < mask->width && y + 1 < mask->height &&
           image_get_row(mask, y + 1)[x + 1] == MASK_COMPONENT;
}

// Sets every pixel between the first and last set ones of each row or column. Unlike hole filling,
// this also covers a letter that touches the edge of the badge.
static void fill_spans(image_buffer *badge, bool by_rows)
{
    const ptrdiff_t step = by_rows ? 1 : badge->width;
    for (int line = 0; line < (by_rows ? badge->height : badge->width); line++) {
        uint8_t *pixels = by_rows ? image_get_row(badge, line) : badge->pixels + line;
        int first = 0, end = by_rows ? badge->width : badge->height;
        while (first < end && pixels[first * step] != MASK_COMPONENT)
            first++;
        while (first < end && pixels[(end - 1) * step] != MASK_COMPONENT)
            end--;
        for (; first < end; first++)
            pixels[first * step] = MASK_COMPONENT;
    }
}

static float get_aspect_ratio(component_box box)
{
    return (float)box.width / (float)box.height;
}

static float get_fill(component_box box)
{
    return (float)box.area / (float)(box.width * box.height);
}

static bool may_be_badge(const component_list *components, size_t index)
{
    const component_box box = components->items[index];
    return box.height >= 2 * MIN_LETTER_HEIGHT && get_aspect_ratio(box) >= MIN_ASPECT_RATIO &&
           get_fill(box) > MIN_FILL_WITH_HOLES &&
           (get_aspect_ratio(box) >= MIN_BAR_ASPECT_RATIO ||
            !has_adjacent_letter(components, index));
}

// Bold letters that touch have the fill and the holes of a badge, but a notch both above and below
// their junction. The ends of a badge may be round, so only its central half is examined.
static bool has_notch(component_box box, const image_buffer *mask)
{
    for (int x = box.width / 4; x < box.width - box.width / 4; x++) {
        bool is_open = true;
        for (int y = 0; y <= box.height / 8; y++)
            is_open &= !is_pixel_set(mask, x, y) && !is_pixel_set(mask, x, box.height - 1 - y);
        if (is_open)
            return true;
    }
    return false;
}

// `box` has passed may_be_badge().
static bool is_badge(component_box box, const image_buffer *mask)
{
    if (has_notch(box, mask))
        return false;
    int hole_top = mask->height, hole_bottom = 0;
    for (int y = 0; y < mask->height; y++)
        if (memchr(image_get_row(mask, y), MASK_HOLE, (size_t)mask->width)) {
            hole_top = min_int(hole_top, y);
            hole_bottom = y + 1;
        }
    return (float)(hole_bottom - hole_top) >= MIN_HOLE_HEIGHT_FRACTION * (float)box.height ||
           (get_fill(box) > MIN_SOLID_FILL && get_aspect_ratio(box) > MIN_BAR_ASPECT_RATIO);
}

// Excludes the blurred edge of the badge.
static bool is_in_interior(const image_buffer *badge, int x, int y)
{
    return is_pixel_set(badge, x - EDGE_BLUR_WIDTH, y - EDGE_BLUR_WIDTH) &&
           is_pixel_set(badge, x + EDGE_BLUR_WIDTH, y - EDGE_BLUR_WIDTH) &&
           is_pixel_set(badge, x - EDGE_BLUR_WIDTH, y + EDGE_BLUR_WIDTH) &&
           is_pixel_set(badge, x + EDGE_BLUR_WIDTH, y + EDGE_BLUR_WIDTH);
}

static void remove_badge(image_buffer *gray, image_buffer *badge, component_box box)
{
    fill_spans(badge, false);
    fill_spans(badge, true);
    int histogram[UINT8_MAX + 1] = {}, total = 0, median = 0, contrast = MIN_TEXT_CONTRAST;
    for (int y = 0; y < box.height; y++)
        for (int x = 0; x < box.width; x++)
            if (is_in_interior(badge, x, y)) {
                histogram[image_get_row(gray, box.top + y)[box.left + x]]++;
                total++;
            }
    for (int cumulative_count = histogram[0]; 2 * cumulative_count < total;
         cumulative_count += histogram[median])
        median++;
    for (int level = 0; level <= UINT8_MAX; level++)
        contrast = histogram[level] ? max_int(contrast, abs(level - median)) : contrast;
    for (int y = 0; y < box.height; y++)
        for (int x = 0; x < box.width; x++) {
            uint8_t *level = &image_get_row(gray, box.top + y)[box.left + x];
            const int difference = is_in_interior(badge, x, y) ? abs(*level - median) : 0;
            *level = (uint8_t)(UINT8_MAX - difference * UINT8_MAX / contrast);
        }
}

bool remove_badges(image_buffer *gray, component_list *components)
{
    bool has_badges = false, has_memory = true;
    for (size_t i = 0; i < components->count && has_memory; i++) {
        image_buffer mask = {};
        if (may_be_badge(components, i) &&
            (has_memory = create_component_mask(components, i, &mask)) &&
            is_badge(components->items[i], &mask)) {
            remove_badge(gray, &mask, components->items[i]);
            has_badges = true;
        }
        image_free(&mask);
    }
    return has_memory && (!has_badges || find_foreground_components(gray, components));
}
