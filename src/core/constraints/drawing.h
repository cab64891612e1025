// The shapes that several constraint types have. Lengths are in cell units.
#ifndef NINE_CONSTRAINTS_DRAWING_H
#define NINE_CONSTRAINTS_DRAWING_H

#include "core/puzzle/constraint_set.h"

constexpr float COLORED_LINE_WIDTH = 0.22F;
constexpr float DOT_RADIUS = 0.125F;
constexpr float MARK_LINE_WIDTH = 0.035F;

// Returns the mean of the centers of the cells of `view`, which is the center of an edge or a
// vertex.
nine_point get_site_center(const constraint_view *view, int size);

// Returns the center of cell `index` of `view`.
nine_point get_cell_center(const constraint_view *view, int size, int index);

// Returns `origin` moved by `forward` times `direction`, and by `sideways` times its perpendicular.
static inline nine_point move_point(nine_point origin, nine_point direction, float forward,
                                    float sideways)
{
    return (nine_point){origin.x + forward * direction.x - sideways * direction.y,
                        origin.y + forward * direction.y + sideways * direction.x};
}

// Returns the unit vector from `start` to `end`, or a zero vector if they are equal.
nine_point get_direction(nine_point start, nine_point end);

// Emits a polyline of `width`.
void emit_polyline(const shape_sink *sink, shape_role role, float width, const nine_point *points,
                   int point_count);

// Emits a line of `width` through the centers of the cells of `view`.
void emit_path(const constraint_view *view, int size, shape_role role, float width,
               const shape_sink *sink);

// Emits a chevron whose arms reach `length` back from `tip` against the unit vector `direction`.
void emit_chevron(const shape_sink *sink, shape_role role, float width, nine_point tip,
                  nine_point direction, float length);

// Emits a rectangle around `center`. Its sides are 2 * `half_length` along the unit vector
// `direction`, and 2 * `half_width` across it.
void emit_rectangle(const shape_sink *sink, shape_role role, nine_point center,
                    nine_point direction, float half_length, float half_width);

// Emits an outlined circle that hides the lines behind it.
void emit_white_disc(const shape_sink *sink, nine_point center, float radius);

// Emits `letter` on the edge of `view`, in a gap of the grid line.
void emit_edge_letter(const constraint_view *view, int size, const char *letter,
                      const shape_sink *sink);

// Emits `number`, which has at most three digits, with capitals of `height`.
void emit_number(const shape_sink *sink, nine_point center, float height, int number);

#endif
