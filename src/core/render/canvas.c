// Paints annotations onto an RGB image.
#include "core/render/canvas.h"

#include "core/base/clamp.h"
#include "core/geometry/point.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

constexpr int BACKGROUND_SAMPLES = 7;        // per axis of a cell
constexpr int DARK_BACKGROUND_LEVEL = 80;    // below this luminance, the light colors are used
constexpr int BRIGHT_BACKGROUND_LEVEL = 200; // from this luminance up, colors are not darkened
constexpr float MIN_STROKE_WIDTH = 1.1F;     // pixels

// `right` and `bottom` are exclusive.
typedef struct {
    int left, top, right, bottom;
} pixel_rectangle;

// The local perspective at one annotation. Distances are measured on the rectified page, so that a
// stroke narrows with the print where the page slants away.
typedef struct {
    nine_point matrix_row_x, matrix_row_y; // the matrix that rectifies a vector in the image
    float radius;                          // of the stroke, in rectified pixels
    float max_distance;                    // of a painted pixel from the path, in image pixels
} stroke_metric;

nine_error canvas_from_pixels(image_buffer *canvas, const nine_pixels *pixels, error_info *error)
{
    nine_error error_code = image_create(canvas, pixels->width, pixels->height, 3, error);
    if (error_code)
        return error_code;
    size_t channels = (size_t)pixels->channels, color_step = channels > 1;
    size_t stride = pixels->stride ? pixels->stride : channels * (size_t)pixels->width;
    for (int y = 0; y < canvas->height; y++) {
        const uint8_t *source = pixels->data + (size_t)y * stride;
        uint8_t *destination = image_get_row(canvas, y);
        for (int x = 0; x < canvas->width; x++, source += channels, destination += 3) {
            destination[0] = source[0];
            destination[1] = source[color_step];
            destination[2] = source[2 * color_step];
        }
    }
    return NINE_OK;
}

static float dot_product(nine_point first, nine_point second)
{
    return first.x * second.x + first.y * second.y;
}

static int get_luminance(const paint_color *color)
{
    return (3 * color->rgb[0] + 6 * color->rgb[1] + color->rgb[2]) / 10;
}

static int compare_luminance(const void *first, const void *second)
{
    return get_luminance(first) - get_luminance(second);
}

// Returns the color of median luminance in `cell`, most of which is background.
static paint_color measure_background(const image_buffer *image, const grid_mesh *mesh, int cell)
{
    paint_color samples[BACKGROUND_SAMPLES * BACKGROUND_SAMPLES];
    const size_t channels = (size_t)image->channels, color_step = channels > 1;
    size_t count = 0;
    int row = cell / mesh->size, column = cell % mesh->size;
    for (int i = 1; i <= BACKGROUND_SAMPLES; i++) {
        for (int j = 1; j <= BACKGROUND_SAMPLES; j++) {
            nine_point point =
                mesh_get_point(mesh, (float)column + (float)j / (BACKGROUND_SAMPLES + 1),
                               (float)row + (float)i / (BACKGROUND_SAMPLES + 1));
            int x = (int)clamp(point.x, 0, (float)image->width - 1);
            int y = (int)clamp(point.y, 0, (float)image->height - 1);
            const uint8_t *pixel = image_get_row(image, y) + (size_t)x * channels;
            samples[count++] =
                (paint_color){{pixel[0], pixel[color_step], pixel[2 * color_step]}, 1};
        }
    }
    qsort(samples, count, sizeof *samples, compare_luminance);
    return samples[count / 2];
}

static int find_annotation_cell(const grid_mesh *mesh, const annotation *item)
{
    const float last_index = (float)(mesh->size - 1);
    return mesh->size * (int)clamp(item->center.y, 0, last_index) +
           (int)clamp(item->center.x, 0, last_index);
}

// A color is darkened in a shadow, as print is; it would have too little contrast there otherwise.
static paint_color adapt_paint_to_background(const annotation *item, paint_color background)
{
    if (item->color == COLOR_BACKGROUND)
        return background;
    const int luminance = get_luminance(&background);
    paint_color color = annotation_get_paint(item, luminance < DARK_BACKGROUND_LEVEL);
    if (luminance >= DARK_BACKGROUND_LEVEL && luminance < BRIGHT_BACKGROUND_LEVEL)
        for (int channel = 0; channel < 3; channel++)
            color.rgb[channel] =
                (uint8_t)(color.rgb[channel] * luminance / BRIGHT_BACKGROUND_LEVEL);
    return color;
}

paint_color choose_annotation_paint(const image_buffer *image, const grid_mesh *mesh,
                                    const annotation *item)
{
    return adapt_paint_to_background(
        item, measure_background(image, mesh, find_annotation_cell(mesh, item)));
}

static stroke_metric compute_stroke_metric(const grid_mesh *mesh, const annotation *item)
{
    nine_point right = mesh_get_step(mesh, item->center.x, item->center.y, 0);
    nine_point down = mesh_get_step(mesh, item->center.x, item->center.y, 1);
    float side = fmaxf(sqrtf(fabsf(point_cross(right, down))), 1);
    stroke_metric metric = {.matrix_row_x = {down.y / side, -down.x / side},
                            .matrix_row_y = {-right.y / side, right.x / side},
                            .radius = fmaxf(item->stroke_width * side, MIN_STROKE_WIDTH) / 2};
    metric.max_distance =
        (metric.radius + 1) * sqrtf(dot_product(right, right) + dot_product(down, down)) / side;
    return metric;
}

static nine_point rectify_vector(const stroke_metric *metric, nine_point step)
{
    return (nine_point){dot_product(metric->matrix_row_x, step),
                        dot_product(metric->matrix_row_y, step)};
}

static pixel_rectangle compute_bounds(const nine_point *points, int count, float margin,
                                      pixel_rectangle clip)
{
    nine_point min_corner = points[0], max_corner = points[0];
    for (int i = 1; i < count; i++) {
        min_corner =
            (nine_point){fminf(min_corner.x, points[i].x), fminf(min_corner.y, points[i].y)};
        max_corner =
            (nine_point){fmaxf(max_corner.x, points[i].x), fmaxf(max_corner.y, points[i].y)};
    }
    return (pixel_rectangle){
        (int)clamp(min_corner.x - margin, (float)clip.left, (float)clip.right),
        (int)clamp(min_corner.y - margin, (float)clip.top, (float)clip.bottom),
        (int)clamp(max_corner.x + margin + 1, (float)clip.left, (float)clip.right),
        (int)clamp(max_corner.y + margin + 1, (float)clip.top, (float)clip.bottom)};
}

static size_t get_pixel_index(pixel_rectangle bounds, int x, int y)
{
    return (size_t)(y - bounds.top) * (size_t)(bounds.right - bounds.left) +
           (size_t)(x - bounds.left);
}

static nine_point get_pixel_center(int x, int y)
{
    return (nine_point){(float)x + 0.5F, (float)y + 0.5F};
}

// Returns the coverage, from 0 to 255, of a pixel whose center is `depth` pixels inside the shape.
static uint8_t compute_coverage(float depth)
{
    return (uint8_t)(UINT8_MAX * clamp(depth + 0.5F, 0, 1));
}

static void stroke_segment(uint8_t *coverage, pixel_rectangle bounds, const nine_point ends[2],
                           const stroke_metric *metric)
{
    pixel_rectangle segment_bounds = compute_bounds(ends, 2, metric->max_distance, bounds);
    nine_point direction = rectify_vector(metric, point_sub(ends[1], ends[0]));
    for (int y = segment_bounds.top; y < segment_bounds.bottom; y++) {
        for (int x = segment_bounds.left; x < segment_bounds.right; x++) {
            nine_point offset = rectify_vector(metric, point_sub(get_pixel_center(x, y), ends[0]));
            float t =
                clamp(dot_product(offset, direction) / dot_product(direction, direction), 0, 1);
            nine_point gap = point_add_scaled(offset, direction, -t);
            uint8_t pixel_coverage = compute_coverage(metric->radius - point_length(gap));
            uint8_t *pixel = &coverage[get_pixel_index(bounds, x, y)];
            *pixel = pixel_coverage > *pixel ? pixel_coverage : *pixel;
        }
    }
}

static void fill_polygon(uint8_t *coverage, pixel_rectangle bounds, const vector_path *path)
{
    const nine_point *points = path->points;
    float winding =
        copysignf(1, point_cross(point_sub(points[1], points[0]), point_sub(points[2], points[1])));
    memset(coverage, UINT8_MAX, get_pixel_index(bounds, bounds.left, bounds.bottom));
    for (int i = 1; i < path->count; i++) {
        nine_point edge = point_sub(points[i], points[i - 1]);
        float scale = winding / point_length(edge);
        for (int y = bounds.top; y < bounds.bottom; y++) {
            for (int x = bounds.left; x < bounds.right; x++) {
                uint8_t pixel_coverage = compute_coverage(
                    scale * point_cross(edge, point_sub(get_pixel_center(x, y), points[i])));
                uint8_t *pixel = &coverage[get_pixel_index(bounds, x, y)];
                *pixel = pixel_coverage < *pixel ? pixel_coverage : *pixel;
            }
        }
    }
}

static void blend_color(image_buffer *canvas, pixel_rectangle bounds, const uint8_t *coverage,
                        paint_color color)
{
    for (int y = bounds.top; y < bounds.bottom; y++) {
        uint8_t *rgb = image_get_row(canvas, y) + 3 * (size_t)bounds.left;
        for (int x = bounds.left; x < bounds.right; x++, rgb += 3) {
            int alpha = (int)((float)*coverage++ * color.opacity);
            for (int channel = 0; alpha && channel < 3; channel++)
                rgb[channel] = (uint8_t)(rgb[channel] +
                                         (color.rgb[channel] - rgb[channel]) * alpha / UINT8_MAX);
        }
    }
}

[[nodiscard]] static nine_error paint_annotation(image_buffer *canvas, const grid_mesh *mesh,
                                                 const annotation *item, paint_color background,
                                                 error_info *error)
{
    vector_path path;
    annotation_build_path(item, &path);
    if (path.count == 0)
        return NINE_OK;
    for (int i = 0; i < path.count; i++)
        path.points[i] = mesh_get_point(mesh, path.points[i].x, path.points[i].y);
    stroke_metric metric = compute_stroke_metric(mesh, item);
    pixel_rectangle bounds = compute_bounds(path.points, path.count, metric.max_distance,
                                            (pixel_rectangle){0, 0, canvas->width, canvas->height});
    if (bounds.right <= bounds.left || bounds.bottom <= bounds.top)
        return NINE_OK;
    const size_t pixel_count = get_pixel_index(bounds, bounds.left, bounds.bottom);
    uint8_t *coverage = calloc(pixel_count, 1);
    if (!coverage)
        return set_allocation_error(error, pixel_count, "the mask of an annotation");
    if (path.is_filled)
        fill_polygon(coverage, bounds, &path);
    for (int i = 1; i < path.count && !path.is_filled; i++)
        if (!path.is_subpath_start[i])
            stroke_segment(coverage, bounds, &path.points[i - 1], &metric);
    blend_color(canvas, bounds, coverage, adapt_paint_to_background(item, background));
    free(coverage);
    return NINE_OK;
}

nine_error canvas_paint(image_buffer *canvas, const grid_mesh *mesh,
                        const annotation_list *annotations, error_info *error)
{
    paint_color background[MAX_CELLS] = {}; // measured before anything is painted
    for (int cell = 0; cell < mesh->size * mesh->size; cell++)
        background[cell] = measure_background(canvas, mesh, cell);
    nine_error error_code = NINE_OK;
    for (const annotation *item = annotations->items;
         item < annotations->items + annotations->count && !error_code; item++)
        error_code = paint_annotation(canvas, mesh, item,
                                      background[find_annotation_cell(mesh, item)], error);
    return error_code;
}
