// Draws clean grids on a white raster image.
#include "core/render/sheet.h"

#include "core/base/clamp.h"
#include "core/constraints/puzzle_shapes.h"
#include "core/formats/rule_names.h"
#include "core/geometry/point.h"

#include <string.h>

// In pixels.
constexpr int CELL_SIDE = 80;
constexpr int MARGIN = 30;
constexpr int DASH_LENGTH = 5;

// Labels are annotations, and have no entry.
static const struct {
    uint8_t line_width, rgb[3];
} ROLE_STYLES[SHAPE_ROLE_LABEL] = {
    [SHAPE_ROLE_SHADE] = {2, {212, 212, 212}},      [SHAPE_ROLE_GRAY] = {2, {196, 196, 196}},
    [SHAPE_ROLE_PURPLE] = {2, {226, 170, 240}},     [SHAPE_ROLE_GREEN] = {2, {130, 224, 140}},
    [SHAPE_ROLE_CELL_LINE] = {2, {150, 150, 150}},  [SHAPE_ROLE_LINE] = {2, {150, 150, 150}},
    [SHAPE_ROLE_DASHED_LINE] = {2, {40, 40, 40}},   [SHAPE_ROLE_BORDER] = {6, {24, 24, 24}},
    [SHAPE_ROLE_BACKGROUND] = {2, {255, 255, 255}}, [SHAPE_ROLE_MARK] = {2, {24, 24, 24}},
};

// Returns the side in pixels of a figure with its margins.
static int get_slot_side(int figure_side)
{
    return figure_side * CELL_SIDE + 2 * MARGIN;
}

nine_error sheet_create(image_buffer *canvas, int figure_count, int figure_side, error_info *error)
{
    int column_count = 1;
    while (column_count * column_count < figure_count)
        column_count++;
    const int row_count = (figure_count + column_count - 1) / column_count;
    const int slot_side = get_slot_side(figure_side);
    const nine_error error_code =
        image_create(canvas, column_count * slot_side, row_count * slot_side, 3, error);
    if (!error_code)
        memset(canvas->pixels, UINT8_MAX, 3 * (size_t)canvas->width * (size_t)canvas->height);
    return error_code;
}

typedef struct {
    image_buffer *canvas;
    nine_point origin; // of the grid, in pixels
} raster_target;

static nine_point to_pixels(const raster_target *target, nine_point point)
{
    return point_add_scaled(target->origin, point, CELL_SIDE);
}

// Blends the color of `role` into a pixel, of which the shape covers the fraction `coverage`. The
// lines and shading of units only ever darken it, since the parts of a puzzle overlap.
static void paint_pixel(image_buffer *canvas, int x, int y, shape_role role, float coverage)
{
    if (x < 0 || y < 0 || x >= canvas->width || y >= canvas->height || coverage <= 0)
        return;
    uint8_t *rgb = image_get_row(canvas, y) + 3 * (size_t)x;
    const uint8_t *color = ROLE_STYLES[role].rgb;
    const bool may_lighten =
        role == SHAPE_ROLE_BACKGROUND || role == SHAPE_ROLE_PURPLE || role == SHAPE_ROLE_GREEN;
    if (!may_lighten && rgb[0] + rgb[1] + rgb[2] <= color[0] + color[1] + color[2])
        return;
    for (int i = 0; i < 3; i++)
        rgb[i] = (uint8_t)lroundf((float)rgb[i] + fminf(coverage, 1) * (float)(color[i] - rgb[i]));
}

// Paints the pixels whose distance from a segment is between `inner_radius` and `outer_radius`,
// with smooth edges. That is a line with round caps or, if its ends are equal, a disc or a ring.
static void paint_capsule(image_buffer *canvas, nine_point start, nine_point end,
                          float inner_radius, float outer_radius, shape_role role)
{
    const nine_point step = point_sub(end, start);
    const float squared_length = fmaxf(step.x * step.x + step.y * step.y, 1e-6F);
    const int reach = (int)outer_radius + 2;
    for (int y = (int)fminf(start.y, end.y) - reach; y <= (int)fmaxf(start.y, end.y) + reach; y++)
        for (int x = (int)fminf(start.x, end.x) - reach; x <= (int)fmaxf(start.x, end.x) + reach;
             x++) {
            const nine_point offset =
                point_sub((nine_point){(float)x + 0.5F, (float)y + 0.5F}, start);
            const float fraction =
                clamp((offset.x * step.x + offset.y * step.y) / squared_length, 0, 1);
            const float distance = point_distance(offset, point_scale(step, fraction));
            paint_pixel(canvas, x, y, role,
                        fminf(outer_radius - distance, distance - inner_radius) + 0.5F);
        }
}

// Draws the square brush of `role` at `center`.
static void draw_brush(image_buffer *canvas, nine_point center, shape_role role)
{
    const int side = ROLE_STYLES[role].line_width;
    const int left = (int)lroundf(center.x) - side / 2, top = (int)lroundf(center.y) - side / 2;
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            paint_pixel(canvas, left + x, top + y, role, 1);
}

// Moves the brush one pixel at a time. Dashes are stretched so that one lies at each end.
static void draw_segment(image_buffer *canvas, nine_point start, nine_point end,
                         const puzzle_shape *shape)
{
    const int length = (int)lroundf(fmaxf(point_distance(start, end), 1));
    const int interval_count = length / DASH_LENGTH | 1; // dashes and gaps
    for (int i = 0; i <= length; i++)
        if (shape->role != SHAPE_ROLE_DASHED_LINE || i * interval_count / (length + 1) % 2 == 0)
            draw_brush(canvas, point_lerp(start, end, (float)i / (float)length), shape->role);
}

// Paints the pixels whose centers are inside the convex polygon of `shape`.
static void fill_polygon(const raster_target *target, const puzzle_shape *shape)
{
    float top = INFINITY, bottom = -INFINITY;
    for (int i = 0; i < shape->point_count; i++) {
        top = fminf(top, to_pixels(target, shape->points[i]).y);
        bottom = fmaxf(bottom, to_pixels(target, shape->points[i]).y);
    }
    for (int y = (int)lroundf(top); y < lroundf(bottom); y++) {
        const float center_y = (float)y + 0.5F;
        float left = (float)target->canvas->width, right = 0;
        for (int i = 0; i < shape->point_count; i++) {
            const nine_point start = to_pixels(target, shape->points[i]);
            const nine_point end = to_pixels(target, shape->points[(i + 1) % shape->point_count]);
            if ((start.y < center_y) == (end.y < center_y))
                continue;
            const float x = point_lerp(start, end, (center_y - start.y) / (end.y - start.y)).x;
            left = fminf(left, x);
            right = fmaxf(right, x);
        }
        for (int x = (int)lroundf(left); x < lroundf(right); x++)
            paint_pixel(target->canvas, x, y, shape->role, 1);
    }
}

static void draw_shape(void *context, const puzzle_shape *shape)
{
    const raster_target *target = context;
    if (shape->kind == SHAPE_FILL) {
        fill_polygon(target, shape);
        return;
    }
    const float half_width = (shape->line_width > 0 ? shape->line_width * CELL_SIDE
                                                    : (float)ROLE_STYLES[shape->role].line_width) /
                             2;
    if (shape->kind == SHAPE_CIRCLE) {
        const nine_point center = to_pixels(target, shape->center);
        const float radius = shape->radius * CELL_SIDE;
        paint_capsule(target->canvas, center, center, shape->is_filled ? -1 : radius - half_width,
                      shape->is_filled ? radius : radius + half_width, shape->role);
    }
    for (int i = 1; i < shape->point_count; i++) {
        const nine_point start = to_pixels(target, shape->points[i - 1]),
                         end = to_pixels(target, shape->points[i]);
        if (shape->line_width > 0)
            paint_capsule(target->canvas, start, end, -1, half_width, shape->role);
        else
            draw_segment(target->canvas, start, end, shape);
    }
}

void sheet_draw_grid(image_buffer *canvas, int figure_index, int figure_side, nine_point offset,
                     const constraint_set *constraints, grid_mesh *mesh)
{
    const int slot_side = get_slot_side(figure_side), column_count = canvas->width / slot_side;
    const int left = figure_index % column_count * slot_side + MARGIN;
    const int top = figure_index / column_count * slot_side + MARGIN;
    const puzzle_margins margins = get_puzzle_margins(constraints);
    offset = point_add(offset, (nine_point){(float)margins.left, (float)margins.top});
    raster_target target = {
        canvas, point_add_scaled((nine_point){(float)left, (float)top}, offset, CELL_SIDE)};
    mesh->size = constraints->size;
    for (int row = 0; row <= constraints->size; row++)
        for (int column = 0; column <= constraints->size; column++)
            mesh->points[row][column] = to_pixels(&target, (nine_point){(float)column, (float)row});
    for (shape_role role = 0; role < SHAPE_ROLE_LABEL; role++)
        emit_puzzle_shapes(constraints, role, draw_shape, &target);
}

static void add_label(void *context, const puzzle_shape *label)
{
    annotation_list *list = context;
    const int cell = find_cell_at_point(list->constraints->size, label->center);
    if (cell < 0 || !has_cell(list->skipped_cells, cell))
        annotate_label(list, label);
}

void sheet_add_digits(annotation_list *list, const puzzle_state *state, bool includes_notes)
{
    emit_puzzle_shapes(state->constraints, SHAPE_ROLE_LABEL, add_label, list);
    for (int cell = 0; cell < state->constraints->cell_count; cell++) {
        if (has_cell(list->skipped_cells, cell))
            continue;
        if (state->givens.digit[cell])
            annotate_digit(list, cell, state->givens.digit[cell], COLOR_PRINT);
        else if (state->entries.digit[cell])
            annotate_digit(list, cell, state->entries.digit[cell], COLOR_PENCIL);
        else
            FOR_DIGITS (digit, includes_notes ? state->notes[cell] : 0)
                annotate_candidate(list, cell, digit, COLOR_PENCIL);
    }
}

// The capitals have outlines and equal spacing. A hyphen is left as a space.
void sheet_add_rule_names(annotation_list *list)
{
    constexpr float advance_ratio = 0.92F; // of the text's height
    const constraint_set *constraints = list->constraints;
    char names[RULE_LIST_SIZE];
    format_rule_list(constraints->spec.rule_flags & TEXT_ONLY_RULES, "   ", "   ", names);
    const float size = (float)constraints->size, margin = (float)MARGIN / CELL_SIDE;
    const float height = fminf(margin / 2, size / advance_ratio / (float)(strlen(names) + 1));
    const float y = size + (float)get_puzzle_margins(constraints).bottom + 0.55F * margin;
    for (int i = 0; names[i]; i++)
        if (names[i] >= 'a' && names[i] <= 'z')
            annotate_label(
                list, &(puzzle_shape){.center = {((float)i + 0.5F) * advance_ratio * height, y},
                                      .height = height,
                                      .text = (char[]){(char)(names[i] - 'a' + 'A'), '\0'}});
}
