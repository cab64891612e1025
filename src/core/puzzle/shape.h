// Vector shapes: how constraint types describe their drawing to every renderer.
//
// Coordinates and lengths are in cell units, from the outer corner of r1c1, with y pointing down.
// Clues in the margin lie up to one cell outside the grid.
#ifndef NINE_PUZZLE_SHAPE_H
#define NINE_PUZZLE_SHAPE_H

#include "ninesight.h"

#include <stdint.h>
#include <string.h>

typedef enum : uint8_t {
    SHAPE_POLYLINE, // straight segments through `points`
    SHAPE_FILL,     // the convex polygon with the vertices `points`
    SHAPE_CIRCLE,   // `center` and `radius`; a disc if `is_filled`
    SHAPE_LABEL,    // `text` at `center`, with capitals of `height`
} shape_kind;

// The style of a shape. Each renderer maps a role to a color and a line width. Roles are drawn in
// this order, so later ones lie on top.
typedef enum : uint8_t {
    SHAPE_ROLE_SHADE,       // light gray, for shaded cells
    SHAPE_ROLE_GRAY,        // darker, for wide lines and shapes behind the digits
    SHAPE_ROLE_PURPLE,      // like SHAPE_ROLE_GRAY, in another color
    SHAPE_ROLE_GREEN,       // likewise
    SHAPE_ROLE_CELL_LINE,   // the thin lines between cells
    SHAPE_ROLE_LINE,        // a thin line that belongs to a constraint
    SHAPE_ROLE_DASHED_LINE, // a thin dashed line, such as a cage's outline
    SHAPE_ROLE_BORDER,      // the thick lines around the grid and its boxes or regions
    SHAPE_ROLE_BACKGROUND,  // the color of the paper, which hides the lines behind a mark
    SHAPE_ROLE_MARK,        // black, for dots, signs and their outlines
    SHAPE_ROLE_LABEL,       // the role of every SHAPE_LABEL, and of no other kind
    SHAPE_ROLE_COUNT
} shape_role;

typedef struct {
    shape_kind kind;
    shape_role role;
    bool is_filled;
    int point_count;
    const nine_point *points;
    float line_width; // of a polyline or circle, with round caps; 0 selects the role's line
    nine_point center;
    float radius, height;
    const char *text; // 1 to 3 digits or capital letters
} puzzle_shape;

// A corner label, such as a cage's sum, has this height, and this distance from the top and left
// edges of its cell.
constexpr float CORNER_LABEL_HEIGHT = 0.2F;
constexpr float CORNER_LABEL_INSET = 0.08F;

// The distance from one character to the next, as a multiple of the text's height.
constexpr float TEXT_ADVANCE = 0.72F;

// Returns the nominal width of `text` with capitals of `height`.
static inline float get_text_width(const char *text, float height)
{
    return (float)strlen(text) * height * TEXT_ADVANCE;
}

// Returns the left end of the baseline of a SHAPE_LABEL.
static inline nine_point label_get_origin(const puzzle_shape *label)
{
    return (nine_point){label->center.x - get_text_width(label->text, label->height) / 2,
                        label->center.y + label->height / 2};
}

// Returns the index of the cell that contains `point` in a grid of `size` rows, or -1 if none does.
static inline int find_cell_at_point(int size, nine_point point)
{
    const bool is_inside =
        point.x >= 0 && point.y >= 0 && point.x < (float)size && point.y < (float)size;
    return is_inside ? (int)point.y * size + (int)point.x : -1;
}

// Returns the point at the offset (`x`, `y`) from the top left corner of `cell`, in a grid of
// `size` rows. The offset (0.5, 0.5) is the cell's center.
static inline nine_point get_point_in_cell(int size, int cell, float x, float y)
{
    const int row = cell / size, column = cell % size;
    return (nine_point){(float)column + x, (float)row + y};
}

// Receives one shape. `shape`, its points and its text are valid only during the call.
typedef void shape_callback(void *context, const puzzle_shape *shape);

// Passes the shapes of one role to a renderer.
typedef struct {
    shape_role role;
    shape_callback *callback;
    void *context;
} shape_sink;

// Calls the sink's callback if `shape` has the sink's role.
static inline void emit_shape(const shape_sink *sink, const puzzle_shape *shape)
{
    if (shape->role == sink->role)
        sink->callback(sink->context, shape);
}

// Emits a polyline of one segment.
static inline void emit_segment(const shape_sink *sink, shape_role role, nine_point start,
                                nine_point end)
{
    const nine_point points[] = {start, end};
    emit_shape(sink, &(puzzle_shape){SHAPE_POLYLINE, role, .point_count = 2, .points = points});
}

// Emits a filled circle.
static inline void emit_disc(const shape_sink *sink, shape_role role, nine_point center,
                             float radius)
{
    emit_shape(sink, &(puzzle_shape){SHAPE_CIRCLE, role, .is_filled = true, .center = center,
                                     .radius = radius});
}

// Emits `text`, with capitals of `height`.
static inline void emit_label(const shape_sink *sink, nine_point center, float height,
                              const char *text)
{
    emit_shape(sink, &(puzzle_shape){SHAPE_LABEL, SHAPE_ROLE_LABEL, .center = center,
                                     .height = height, .text = text});
}

// Emits a shaded square that covers `cell`, in a grid of `size` rows.
static inline void emit_cell_shade(const shape_sink *sink, int size, int cell)
{
    const nine_point corners[] = {
        get_point_in_cell(size, cell, 0, 0), get_point_in_cell(size, cell, 1, 0),
        get_point_in_cell(size, cell, 1, 1), get_point_in_cell(size, cell, 0, 1)};
    emit_shape(sink,
               &(puzzle_shape){SHAPE_FILL, SHAPE_ROLE_SHADE, .point_count = 4, .points = corners});
}

#endif
