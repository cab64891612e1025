// Thresholds the text, and selects its glyphs among the connected components.
#include "core/recognition/text_patch.h"

#include "core/base/order_statistics.h"
#include "core/geometry/point.h"

#include <math.h>
#include <stdlib.h>

constexpr int TEXT_EXTENT = PATCH_SIZE * 5 / 8; // pixels that the longer side of the bounds spans
constexpr int BOUNDS_TOLERANCE = 9;             // pixels by which their top and bottom may be wrong
constexpr int MIN_TEXT_DEPTH = 12;              // gray levels
constexpr int MAX_COMPONENTS = 64;

static patch_box intersect_boxes(patch_box first, patch_box second)
{
    return (patch_box){max_int(first.left, second.left), max_int(first.top, second.top),
                       min_int(first.right, second.right), min_int(first.bottom, second.bottom)};
}

static patch_box pad_box(patch_box box, int padding)
{
    return intersect_boxes((patch_box){box.left - padding, box.top - padding, box.right + padding,
                                       box.bottom + padding},
                           (patch_box){0, 0, PATCH_SIZE, PATCH_SIZE});
}

static bool box_contains(patch_box box, int x, int y)
{
    return x >= box.left && x < box.right && y >= box.top && y < box.bottom;
}

static void extend_box(patch_box *box, int x, int y)
{
    const patch_box pixel = {x, y, x + 1, y + 1};
    *box = box->right ? unite_boxes(*box, pixel) : pixel;
}

// Returns the position of `bounds` in the patch.
static patch_box sample_patch(const image_pyramid *pyramid, const grid_mesh *mesh,
                              text_bounds bounds, cell_patch *gray)
{
    const float width = bounds.right - bounds.left, height = bounds.bottom - bounds.top;
    const float pixel_size = fmaxf(fmaxf(width, height), 0.55F) / TEXT_EXTENT; // in cells
    const float center_x = bounds.left + width / 2, center_y = bounds.top + height / 2;
    const float radius = pixel_size * (PATCH_SIZE - 1) / 2;
    const int level = pyramid_select_level(pyramid, mesh_get_cell_size(mesh) * pixel_size, 1);
    for (int y = 0; y < PATCH_SIZE; y++) {
        const float row = center_y - radius + (float)y * pixel_size;
        const nine_point left = mesh_get_point(mesh, center_x - radius, row);
        const nine_point right = mesh_get_point(mesh, center_x + radius, row);
        float values[PATCH_SIZE];
        pyramid_sample(pyramid, level, left,
                       point_scale(point_sub(right, left), 1.0F / (PATCH_SIZE - 1)), PATCH_SIZE,
                       values);
        for (int x = 0; x < PATCH_SIZE; x++)
            gray->pixels[y][x] = (uint8_t)(values[x] + 0.5F);
    }
    const int half_width = (int)(width / pixel_size / 2 + 0.5F);
    const int half_height = (int)(height / pixel_size / 2 + 0.5F);
    return (patch_box){PATCH_SIZE / 2 - half_width, PATCH_SIZE / 2 - half_height,
                       PATCH_SIZE / 2 + half_width, PATCH_SIZE / 2 + half_height};
}

// Inverts `gray` if the text in `box` is lighter than its surroundings.
static void make_foreground_dark(cell_patch *gray, patch_box box)
{
    const int background = compute_surround_percentile(gray, pad_box(box, 1), 50);
    int difference = 0;
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            difference += gray->pixels[y][x] - background;
    for (int y = 0; y < PATCH_SIZE && difference > 0; y++)
        for (int x = 0; x < PATCH_SIZE; x++)
            gray->pixels[y][x] ^= UINT8_MAX;
}

// Gives `label` to the 8-connected pixels around (`x`, `y`) that have the label 1. Returns their
// bounding box.
static patch_box label_component(cell_patch *labels, int x, int y, uint8_t label)
{
    uint8_t stack[PATCH_SIZE * PATCH_SIZE][2];
    stack[0][0] = (uint8_t)x;
    stack[0][1] = (uint8_t)y;
    labels->pixels[y][x] = label;
    patch_box box = {};
    for (int depth = 1; depth > 0;) {
        depth--;
        const int center_x = stack[depth][0], center_y = stack[depth][1];
        extend_box(&box, center_x, center_y);
        const patch_box around =
            pad_box((patch_box){center_x, center_y, center_x + 1, center_y + 1}, 1);
        for (y = around.top; y < around.bottom; y++)
            for (x = around.left; x < around.right; x++)
                if (labels->pixels[y][x] == 1) {
                    labels->pixels[y][x] = label;
                    stack[depth][0] = (uint8_t)x;
                    stack[depth++][1] = (uint8_t)y;
                }
    }
    return box;
}

// The label of the ink that is connected to the border of the patch, or reaches far above or below
// the text.
constexpr uint8_t SURROUNDING_LABEL = 2;

static void label_surroundings(cell_patch *labels, patch_box bounds)
{
    const patch_box limit = {1, max_int(bounds.top - BOUNDS_TOLERANCE, 1), PATCH_SIZE - 1,
                             min_int(bounds.bottom + BOUNDS_TOLERANCE, PATCH_SIZE - 1)};
    for (int y = 0; y < PATCH_SIZE; y++)
        for (int x = 0; x < PATCH_SIZE; x++)
            if (labels->pixels[y][x] == 1 && !box_contains(limit, x, y))
                label_component(labels, x, y, SURROUNDING_LABEL);
}

// Returns the distance from the center of the patch to the surroundings, along `direction`.
static float cast_ray(const cell_patch *labels, nine_point direction)
{
    int distance = 0;
    while (distance < PATCH_SIZE / 2 - 1 &&
           labels->pixels[PATCH_SIZE / 2 + lroundf((float)distance * direction.y)]
                         [PATCH_SIZE / 2 + lroundf((float)distance * direction.x)] !=
               SURROUNDING_LABEL)
        distance++;
    return (float)distance;
}

// Fits a circle to the inner side of the surroundings, and keeps only the ink within it. That
// separates the glyphs that touch it, whose rays are outliers.
static void erase_circle(cell_patch *labels)
{
    constexpr int RAY_COUNT = 24;
    constexpr int MAX_RESIDUAL = 6; // pixels
    nine_point directions[RAY_COUNT];
    float distances[RAY_COUNT], sorted[RAY_COUNT];
    for (int i = 0; i < RAY_COUNT; i++) {
        const float angle = 2 * (float)M_PI * ((float)i + 0.5F) / RAY_COUNT;
        directions[i] = (nine_point){cosf(angle), sinf(angle)};
        sorted[i] = distances[i] = cast_ray(labels, directions[i]);
    }
    const float radius = compute_quantile(sorted, RAY_COUNT, 0.6F);
    nine_point center = {PATCH_SIZE / 2.0F, PATCH_SIZE / 2.0F};
    for (int i = 0; i < RAY_COUNT; i++)
        if (fabsf(distances[i] - radius) < MAX_RESIDUAL)
            center =
                point_add_scaled(center, directions[i], 2 * (distances[i] - radius) / RAY_COUNT);
    for (int y = 0; y < PATCH_SIZE; y++)
        for (int x = 0; x < PATCH_SIZE; x++)
            labels->pixels[y][x] =
                labels->pixels[y][x] &&
                point_distance(center, (nine_point){(float)x, (float)y}) < radius - 2;
}

static void erase_surroundings(cell_patch *mask, patch_box bounds, bool is_circled)
{
    label_surroundings(mask, bounds);
    if (is_circled)
        erase_circle(mask);
    for (int y = 0; y < PATCH_SIZE; y++)
        for (int x = 0; x < PATCH_SIZE; x++)
            if (mask->pixels[y][x] == SURROUNDING_LABEL)
                mask->pixels[y][x] = box_contains(bounds, x, y);
}

// The label of a component is its index plus this.
constexpr int FIRST_COMPONENT_LABEL = 2;

typedef struct {
    int count;
    patch_box boxes[MAX_COMPONENTS];
    bool is_kept[MAX_COMPONENTS];
} component_list;

static component_list label_components(cell_patch *mask)
{
    component_list list = {};
    for (int y = 0; y < PATCH_SIZE; y++)
        for (int x = 0; x < PATCH_SIZE && list.count < MAX_COMPONENTS; x++)
            if (mask->pixels[y][x] == 1) {
                list.boxes[list.count] =
                    label_component(mask, x, y, (uint8_t)(FIRST_COMPONENT_LABEL + list.count));
                list.count++;
            }
    return list;
}

// Converts the labels to a mask of the components that `list` keeps.
static void keep_components(cell_patch *labels, const component_list *list)
{
    for (int y = 0; y < PATCH_SIZE; y++)
        for (int x = 0; x < PATCH_SIZE; x++)
            labels->pixels[y][x] = labels->pixels[y][x] >= FIRST_COMPONENT_LABEL &&
                                   list->is_kept[labels->pixels[y][x] - FIRST_COMPONENT_LABEL];
}

static bool is_centered_in(patch_box box, patch_box bounds)
{
    return box_contains(bounds, (box.left + box.right) / 2, (box.top + box.bottom) / 2);
}

// Whether `box` is the next glyph in the row of `glyph`, or a part of it above or below.
static bool continues_text(patch_box glyph, patch_box box, patch_box bounds)
{
    const int height = get_box_height(glyph), center = (box.left + box.right) / 2;
    const int gap = max_int(box.left - glyph.right, glyph.left - box.right);
    if (center >= glyph.left && center < glyph.right)
        return is_centered_in(box, bounds) && 5 * get_box_width(box) >= get_box_width(glyph);
    return 2 * gap < height &&
           3 * (abs(box.top - glyph.top) + abs(box.bottom - glyph.bottom)) < height;
}

// Keeps the tall components within `bounds`, and those that continue them, since the bounds may be
// too narrow. Two rows that touch form a component of twice a glyph's height.
static void select_glyph_components(cell_patch *mask, patch_box bounds)
{
    component_list list = label_components(mask);
    int max_height = 0;
    for (int i = 0; i < list.count; i++)
        if (is_centered_in(list.boxes[i], bounds))
            max_height = max_int(max_height, get_box_height(list.boxes[i]));
    for (int i = 0; i < list.count; i++)
        list.is_kept[i] = is_centered_in(list.boxes[i], bounds) &&
                          5 * get_box_height(list.boxes[i]) >= 2 * max_height;
    for (int round = 0; round < 2; round++)
        for (int i = 0; i < list.count; i++)
            for (int j = 0; j < list.count && list.is_kept[i]; j++)
                list.is_kept[j] |= continues_text(list.boxes[i], list.boxes[j], bounds);
    keep_components(mask, &list);
}

bool trim_short_glyph(text_patch *patch)
{
    component_list list = label_components(&patch->mask);
    int tallest = 0;
    for (int i = 1; i < list.count; i++)
        if (get_box_height(list.boxes[i]) > get_box_height(list.boxes[tallest]))
            tallest = i;
    const patch_box glyph = list.boxes[tallest];
    bool is_trimmed = false;
    for (int i = 0; i < list.count; i++) {
        const int center = (list.boxes[i].left + list.boxes[i].right) / 2;
        list.is_kept[i] = 6 * get_box_height(list.boxes[i]) > 5 * get_box_height(glyph) ||
                          (center >= glyph.left && center < glyph.right);
        is_trimmed |= !list.is_kept[i];
    }
    keep_components(&patch->mask, &list);
    return is_trimmed;
}

patch_box find_mask_box(const cell_patch *mask, patch_box area)
{
    patch_box box = {};
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++)
            if (mask->pixels[y][x])
                extend_box(&box, x, y);
    return box;
}

bool extract_text_patch(const image_pyramid *pyramid, const grid_mesh *mesh, text_bounds bounds,
                        bool is_circled, text_patch *patch)
{
    if (!(bounds.right > bounds.left && bounds.bottom > bounds.top))
        return false;
    const patch_box box = sample_patch(pyramid, mesh, bounds, &patch->gray);
    make_foreground_dark(&patch->gray, box);
    const int background = compute_surround_percentile(&patch->gray, pad_box(box, 1), 60);
    const int depth = background - find_min_gray(&patch->gray, box);
    if (depth < MIN_TEXT_DEPTH)
        return false;
    for (int y = 0; y < PATCH_SIZE; y++)
        for (int x = 0; x < PATCH_SIZE; x++)
            patch->mask.pixels[y][x] = 5 * (background - patch->gray.pixels[y][x]) > 2 * depth;
    erase_surroundings(&patch->mask, box, is_circled);
    select_glyph_components(&patch->mask, box);
    for (int y = 0; y < PATCH_SIZE; y++)
        for (int x = 0; x < PATCH_SIZE; x++)
            if (!find_mask_box(&patch->mask, pad_box((patch_box){x, y, x + 1, y + 1}, 2)).right)
                patch->gray.pixels[y][x] = (uint8_t)background;
    return find_mask_box(&patch->mask, pad_box(box, PATCH_SIZE)).right;
}
