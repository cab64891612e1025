// Arithmetic on two-dimensional points and vectors.
#ifndef NINE_GEOMETRY_POINT_H
#define NINE_GEOMETRY_POINT_H

#include "ninesight.h"

#include <math.h>

static inline nine_point point_add(nine_point first, nine_point second)
{
    return (nine_point){first.x + second.x, first.y + second.y};
}

static inline nine_point point_sub(nine_point first, nine_point second)
{
    return (nine_point){first.x - second.x, first.y - second.y};
}

static inline nine_point point_scale(nine_point vector, float factor)
{
    return (nine_point){vector.x * factor, vector.y * factor};
}

// Returns origin + step * factor.
static inline nine_point point_add_scaled(nine_point origin, nine_point step, float factor)
{
    return point_add(origin, point_scale(step, factor));
}

// Interpolates linearly: `fraction` 0 gives `start`, and 1 gives `end`. Other values extrapolate.
static inline nine_point point_lerp(nine_point start, nine_point end, float fraction)
{
    return point_add_scaled(start, point_sub(end, start), fraction);
}

static inline float point_dot(nine_point first, nine_point second)
{
    return first.x * second.x + first.y * second.y;
}

static inline float point_length(nine_point vector)
{
    return sqrtf(point_dot(vector, vector));
}

static inline float point_distance(nine_point first, nine_point second)
{
    return point_length(point_sub(first, second));
}

// Returns the signed area of the parallelogram of two vectors. It is positive if `second` is
// clockwise from `first` in an image, where y increases downwards.
static inline float point_cross(nine_point first, nine_point second)
{
    return first.x * second.y - first.y * second.x;
}

#endif
