// Ridge detection for grid lines, near the positions at which they are expected. Points and vectors
// are in pixels of the page.
#ifndef NINE_DETECTION_LINE_PROBE_H
#define NINE_DETECTION_LINE_PROBE_H

#include "core/geometry/pyramid.h"

constexpr int PROBE_SAMPLES_PER_CELL = 24;    // along a profile across a line
constexpr int MIN_PROBE_PIXELS_PER_CELL = 18; // on the sampled pyramid level

typedef struct {
    const image_pyramid *pyramid;
    bool has_light_lines;
    int line_spacing; // in cells: 1 to follow every line, or 3 to follow only the box lines
} line_probe;

typedef struct {
    // From -1 to 1: near 1 for a continuous line, however faint, and near 0 for background or text.
    float support;
    float depth; // the mean difference between the line and its flanks, in gray levels
} line_evidence;

constexpr float MIN_LINE_SUPPORT = 0.4F; // a line with this support counts as detected

// Measures the edge between the adjacent intersections `start` and `end`. `cross_step` is the
// vector to the next parallel line.
line_evidence probe_edge(const line_probe *probe, nine_point start, nine_point end,
                         nine_point cross_step);

// Moves `point` along `cross_step` onto a nearby line that extends from it in one or both
// directions of `line_step`. The two steps are the vectors to adjacent intersections.
// `search_fraction`, in (0, 1], scales the search radius of a quarter of a cell, or half a cell for
// box lines. Returns false, and leaves `point` unchanged, if there is no line.
bool snap_to_line(const line_probe *probe, nine_point *point, nine_point line_step,
                  nine_point cross_step, float search_fraction);

#endif
