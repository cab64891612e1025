// Rectifies a margin, normalizes its background, and finds the components that may be letters.
#include "core/page_text/text_band.h"

#include "core/base/array.h"
#include "core/base/clamp.h"
#include "core/geometry/point.h"
#include "core/geometry/rectify.h"
#include "core/page_text/badge_removal.h"

constexpr float MIN_PIXELS_PER_CELL = 40;
constexpr float MAX_PIXELS_PER_CELL = 120;
constexpr int MAX_DARK_MEAN_GRAY = 70;    // a band with a lower mean has light text
constexpr int BACKGROUND_RADIUS = 8;      // columns
constexpr int MIN_COMPONENT_AREA = 6;     // pixels in the bounding box of a full stop
constexpr int MIN_LINE_ASPECT_RATIO = 14; // a component this elongated is a ruled line
constexpr float MAX_BORDER_WIDTH = 0.15F; // cells
constexpr float MAX_LETTER_GAP = 1.4F;    // text heights, which exceeds a monospaced space

// Returns the intersection at `position` on the line that is `inset` cells inside `side`.
static nine_point *get_intersection(grid_mesh *mesh, margin_side side, int inset, int position)
{
    const int line = side == SIDE_ABOVE || side == SIDE_LEFT ? inset : mesh->size - inset;
    return side < SIDE_LEFT ? &mesh->points[line][position] : &mesh->points[position][line];
}

// Returns a mesh that follows one side of the grid, with straight lines perpendicular to it.
// Extrapolating the grid's own mesh would magnify its small errors and distort the text. The first
// inner line is the reference, because a bar that touches the border displaces the border's
// intersections.
static grid_mesh make_margin_mesh(const grid_mesh *grid, margin_side side)
{
    grid_mesh source = *grid, mesh = {.size = grid->size};
    const int last = grid->size, depth = last / 2;
    const nine_point first_direction = point_sub(*get_intersection(&source, side, 1 + depth, 1),
                                                 *get_intersection(&source, side, 1, 1));
    const nine_point last_direction =
        point_sub(*get_intersection(&source, side, 1 + depth, last - 1),
                  *get_intersection(&source, side, 1, last - 1));
    for (int position = 0; position <= last; position++)
        for (int inset = 0; inset <= last; inset++)
            *get_intersection(&mesh, side, inset, position) = point_add_scaled(
                *get_intersection(&source, side, 1, position),
                point_lerp(first_direction, last_direction, (float)position / (float)last),
                (float)(inset - 1) / (float)depth);
    return mesh;
}

// Converts in place. It takes the darkest channel, so that colored text stays dark, and inverts a
// dark image.
static void convert_to_gray(image_buffer *image)
{
    const size_t pixel_count = (size_t)image->width * image->height;
    uint8_t *pixels = image->pixels;
    for (size_t i = 0; image->channels == 3 && i < pixel_count; i++)
        pixels[i] = min_int(min_int(pixels[3 * i], pixels[3 * i + 1]), pixels[3 * i + 2]);
    image->channels = 1;
    size_t sum = 0;
    for (size_t i = 0; i < pixel_count; i++)
        sum += pixels[i];
    for (size_t i = 0; sum < MAX_DARK_MEAN_GRAY * pixel_count && i < pixel_count; i++)
        pixels[i] = UINT8_MAX - pixels[i];
}

static void update_column_maxima(const uint8_t *restrict row, int width, uint8_t *restrict maxima)
{
    for (int x = 0; x < width; x++)
        maxima[x] = max_int(maxima[x], row[x]);
}

// Uses floats, because integer division is not vectorized.
static void divide_by_background(uint8_t *restrict row, int width,
                                 const uint8_t *restrict background)
{
    for (int x = 0; x < width; x++)
        row[x] = (uint8_t)(int)((float)(row[x] * UINT8_MAX) / (float)background[x]);
}

// Makes the background white. It is estimated for each column, because the shadow of a book's
// gutter varies along the band. Returns false if out of memory.
static bool normalize_background(image_buffer *gray)
{
    const int width = gray->width;
    uint8_t *maxima = calloc((size_t)width, 2);
    if (!maxima)
        return false;
    uint8_t *background = maxima + width;
    for (int y = 0; y < gray->height; y++)
        update_column_maxima(image_get_row(gray, y), width, maxima);
    // A column that is darker than this is inside a badge that spans the band's height.
    int min_background = 1;
    for (int x = 0; x < width; x++)
        min_background = max_int(min_background, maxima[x] / 2);
    for (int x = 0; x < width; x++) {
        background[x] = (uint8_t)min_background;
        for (int other_x = max_int(x - BACKGROUND_RADIUS, 0);
             other_x <= x + BACKGROUND_RADIUS && other_x < width; other_x++)
            background[x] = max_int(background[x], maxima[other_x]);
    }
    for (int y = 0; y < gray->height; y++)
        divide_by_background(image_get_row(gray, y), width, background);
    free(maxima);
    return true;
}

// A thick grid border extends into the band, and would merge with a badge that touches it.
static void erase_border(text_band *band, const grid_margin *margin)
{
    image_buffer *gray = &band->gray;
    const int max_row_count =
        min_int((int)(MAX_BORDER_WIDTH * band->pixels_per_cell), gray->height);
    for (int row_count = 0; row_count < max_row_count && margin->side < SIDE_LEFT; row_count++) {
        const uint8_t *row = image_get_row(
            gray, margin->side == SIDE_BELOW ? row_count : gray->height - 1 - row_count);
        int foreground_count = 0;
        for (int x = 0; x < gray->width; x++)
            foreground_count += row[x] < FOREGROUND_THRESHOLD;
        if (2 * (float)foreground_count < (float)margin->grid->size * band->pixels_per_cell) {
            memset(image_get_row(gray, margin->side == SIDE_BELOW ? 0 : gray->height - row_count),
                   UINT8_MAX, (size_t)row_count * gray->width);
            return;
        }
    }
}

// Cleans band->gray and finds its `components`. Returns false if out of memory.
static bool segment_band(text_band *band, const grid_margin *margin, component_list *components)
{
    if (!normalize_background(&band->gray))
        return false;
    erase_border(band, margin);
    return find_foreground_components(&band->gray, components) &&
           remove_badges(&band->gray, components);
}

// Rejects specks and ruled lines. A component that touches the band's outer edge is part of the
// next grid, or of the scanner's lid.
static bool may_be_letter(component_box box, const image_buffer *gray, margin_side side)
{
    return box.width * box.height >= MIN_COMPONENT_AREA &&
           box.width < MIN_LINE_ASPECT_RATIO * box.height &&
           (box.height < MIN_LINE_ASPECT_RATIO * box.width || 2 * box.height < gray->height) &&
           (box.top > 0 || side == SIDE_BELOW) &&
           (box.top + box.height < gray->height || side == SIDE_ABOVE) && box.height < gray->height;
}

// Returns false if out of memory.
static bool list_fragments(text_band *band, const component_list *components, margin_side side,
                           fragment_list *fragments)
{
    for (size_t i = 0; i < components->count; i++) {
        const component_box box = components->items[i];
        if (!may_be_letter(box, &band->gray, side))
            continue;
        text_fragment *fragment = ARRAY_APPEND(fragments);
        if (!fragment)
            return false;
        const float left = band->bounds.left + (float)box.left / band->pixels_per_cell;
        const float top = band->bounds.top + (float)box.top / band->pixels_per_cell;
        fragment->box = (grid_box){left, top, left + (float)box.width / band->pixels_per_cell,
                                   top + (float)box.height / band->pixels_per_cell};
        fragment->is_small = box.height < MIN_LETTER_HEIGHT;
        band->letter_count += !fragment->is_small;
    }
    return true;
}

// A phrase that extends outside the band is incomplete, and would be recognized as another text.
static void remove_truncated_phrases(const text_band *band, grid_margin *margin)
{
    const float pixel_size = 1 / band->pixels_per_cell;
    int kept_count = 0;
    for (const text_phrase *phrase = margin->phrases; phrase < margin->phrases + margin->count;
         phrase++)
        if ((phrase->box.left > margin->bounds.left + pixel_size || margin->side == SIDE_RIGHT) &&
            (phrase->box.right < margin->bounds.right - pixel_size || margin->side == SIDE_LEFT))
            margin->phrases[kept_count++] = *phrase;
    margin->count = kept_count;
}

nine_error text_band_extract(text_band *band, const image_buffer *page, grid_margin *margin,
                             error_info *error)
{
    const grid_box *bounds = &margin->bounds;
    *band = (text_band){.bounds = *bounds,
                        .pixels_per_cell = clamp(mesh_get_cell_size(margin->grid),
                                                 MIN_PIXELS_PER_CELL, MAX_PIXELS_PER_CELL)};
    margin->count = 0;
    if (fminf(bounds->right - bounds->left, get_grid_box_height(bounds)) * band->pixels_per_cell <
        MIN_LETTER_HEIGHT)
        return NINE_OK;
    const grid_mesh mesh = make_margin_mesh(margin->grid, margin->side);
    const rectify_area area = {bounds->left, bounds->top, bounds->right, bounds->bottom,
                               band->pixels_per_cell};
    nine_error error_code = rectify_image(page, &mesh, &area, &band->gray, error);
    if (error_code)
        return error_code;
    convert_to_gray(&band->gray);
    component_list components = {};
    fragment_list fragments = {};
    if (segment_band(band, margin, &components) &&
        list_fragments(band, &components, margin->side, &fragments))
        margin_build_phrases(margin, &fragments, MAX_LETTER_GAP);
    else
        error_code = set_allocation_error(error, 0, "the components of a %d x %d caption image",
                                          band->gray.width, band->gray.height);
    remove_truncated_phrases(band, margin);
    free(fragments.items);
    free_components(&components);
    return error_code;
}

nine_error text_band_crop_phrase(const text_band *band, const grid_box *box, image_buffer *cropped,
                                 error_info *error)
{
    const image_buffer *gray = &band->gray;
    const int left = (int)lroundf((box->left - band->bounds.left) * band->pixels_per_cell);
    const int top = (int)lroundf((box->top - band->bounds.top) * band->pixels_per_cell);
    const int width = (int)lroundf((box->right - box->left) * band->pixels_per_cell);
    const int height = (int)lroundf(get_grid_box_height(box) * band->pixels_per_cell);
    const int padding = height / 2;
    nine_error error_code =
        image_create(cropped, width + 2 * padding, height + 2 * padding, 1, error);
    if (error_code)
        return error_code;
    memset(cropped->pixels, UINT8_MAX, (size_t)cropped->width * cropped->height);
    for (int y = max_int(top - EDGE_BLUR_WIDTH, 0);
         y < min_int(top + height + EDGE_BLUR_WIDTH, gray->height); y++)
        for (int x = max_int(left - EDGE_BLUR_WIDTH, 0);
             x < min_int(left + width + EDGE_BLUR_WIDTH, gray->width); x++)
            image_get_row(cropped, y - top + padding)[x - left + padding] =
                image_get_row(gray, y)[x];
    return NINE_OK;
}
