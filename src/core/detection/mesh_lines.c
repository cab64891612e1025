// Reduces each edge to one gray-level profile across it, and measures the ridge in that profile.
#include "core/detection/mesh_lines.h"

#include "core/detection/line_probe.h"
#include "core/geometry/point.h"

// Distances along a profile, in samples.
constexpr int SEARCH_RADIUS = 3; // from the edge to the center of its line
constexpr int FLANK_RADIUS = 5;  // from the center of the line to the end of its flanks
constexpr int PROFILE_CENTER = SEARCH_RADIUS + FLANK_RADIUS;
constexpr int PROFILE_LENGTH = 2 * PROFILE_CENTER + 1;

// As fractions of an edge. They avoid its ends, and its middle, where constraints are drawn.
static const float PROFILE_POSITIONS[] = {0.17F, 0.25F, 0.33F, 0.67F, 0.75F, 0.83F};
constexpr int PROFILE_COUNT = sizeof PROFILE_POSITIONS / sizeof *PROFILE_POSITIONS;

typedef struct {
    nine_point start, end;
    nine_point cross_step; // to the next parallel line
} edge_geometry;

static edge_geometry get_edge_geometry(const grid_mesh *mesh, int axis, int line, int position)
{
    const float column = (float)(axis ? line : position), row = (float)(axis ? position : line);
    const float column_span = axis ? 0 : 1, row_span = axis ? 1 : 0;
    return (edge_geometry){
        mesh_get_point(mesh, column, row),
        mesh_get_point(mesh, column + column_span, row + row_span),
        mesh_get_step(mesh, column + column_span / 2, row + row_span / 2, 1 - axis)};
}

// Sets `profile` to the mean of the edge's profiles, without the extremes at each offset.
static void sample_profile(const image_pyramid *pyramid, const edge_geometry *edge,
                           float profile[PROFILE_LENGTH])
{
    const nine_point step = point_scale(edge->cross_step, 1.0F / PROBE_SAMPLES_PER_CELL);
    const int level =
        pyramid_select_level(pyramid, point_length(edge->cross_step), MIN_PROBE_PIXELS_PER_CELL);
    line_bundle bundle = {};
    for (int i = 0; i < PROFILE_COUNT; i++) {
        const nine_point middle = point_lerp(edge->start, edge->end, PROFILE_POSITIONS[i]);
        bundle.starts[i] = point_add_scaled(middle, step, -PROFILE_CENTER);
        bundle.steps[i] = step;
    }
    float samples[PROFILE_LENGTH][BUNDLE_SIZE];
    pyramid_sample_bundle(pyramid, level, &bundle, PROFILE_LENGTH, samples);
    for (int offset = 0; offset < PROFILE_LENGTH; offset++) {
        float sum = 0, minimum = 255, maximum = 0;
        for (int i = 0; i < PROFILE_COUNT; i++) {
            sum += samples[offset][i];
            minimum = samples[offset][i] < minimum ? samples[offset][i] : minimum;
            maximum = samples[offset][i] > maximum ? samples[offset][i] : maximum;
        }
        profile[offset] = (sum - minimum - maximum) / (PROFILE_COUNT - 2);
    }
}

// Sets all the fields but `support`, for a line of the polarity `is_light`.
static edge_measurement measure_ridge(const float profile[PROFILE_LENGTH], bool is_light)
{
    float heights[PROFILE_LENGTH];
    for (int i = 0; i < PROFILE_LENGTH; i++)
        heights[i] = is_light ? profile[i] : -profile[i];
    int peak = PROFILE_CENTER;
    for (int i = FLANK_RADIUS; i < PROFILE_LENGTH - FLANK_RADIUS; i++)
        peak = heights[i] > heights[peak] ? i : peak;
    float left = heights[peak], right = heights[peak];
    for (int i = 1; i <= FLANK_RADIUS; i++) {
        left = heights[peak - i] < left ? heights[peak - i] : left;
        right = heights[peak + i] < right ? heights[peak + i] : right;
    }
    const float base = left > right ? left : right;
    const float depth = heights[peak] - base;

    // The integral ends where the profile rises again, which excludes the outline of a cage.
    float area = depth, moment = 0;
    for (int direction = -1; direction <= 1; direction += 2)
        for (int i = peak + direction;
             i >= peak - FLANK_RADIUS && i <= peak + FLANK_RADIUS && heights[i] > base &&
             heights[i] <= heights[i - direction] + depth / 8;
             i += direction) {
            area += heights[i] - base;
            moment += (heights[i] - base) * (float)(i - peak);
        }
    const float lighter_gray = is_light ? heights[peak] : -base;
    const float center = (float)(peak - PROFILE_CENTER) + (area > 0 ? moment / area : 0);
    return (edge_measurement){.is_visible = true,
                              .is_light = is_light,
                              .contrast = compute_gray_contrast(depth, lighter_gray),
                              .weight = compute_gray_contrast(area, lighter_gray) /
                                        PROBE_SAMPLES_PER_CELL,
                              .step = compute_gray_contrast(fabsf(left - right), lighter_gray),
                              .offset = fabsf(center) / PROBE_SAMPLES_PER_CELL};
}

// Each line has its own polarity, because an app may draw dark cell lines and light box lines.
static void measure_line(const image_pyramid *pyramid, const grid_mesh *mesh, int axis, int line,
                         edge_measurement edges[])
{
    edge_geometry geometries[MAX_SIZE + 2];
    edge_measurement ridges[MAX_SIZE + 2][2] = {};
    float light_excess = 0;
    for (int i = 0; i < mesh->size + 2; i++) {
        geometries[i] = get_edge_geometry(mesh, axis, line, i - 1);
        // At the edge of the image, a border may be cropped tightly, but an inner line is cut off.
        const float margin = point_length(geometries[i].cross_step) / (line % mesh->size ? 8 : -8);
        if (!pyramid_contains(pyramid, point_lerp(geometries[i].start, geometries[i].end, 0.5F),
                              margin))
            continue;
        float profile[PROFILE_LENGTH];
        sample_profile(pyramid, &geometries[i], profile);
        ridges[i][false] = measure_ridge(profile, false);
        ridges[i][true] = measure_ridge(profile, true);
        if (i > 0 && i <= mesh->size)
            light_excess += ridges[i][true].contrast - ridges[i][false].contrast;
    }
    const line_probe probe = {pyramid, light_excess > 0, 1};
    for (int i = 0; i < mesh->size + 2; i++) {
        const edge_geometry *edge = &geometries[i];
        edges[i] = ridges[i][probe.has_light_lines];
        if (edges[i].is_visible)
            edges[i].support = probe_edge(&probe, edge->start, edge->end, edge->cross_step).support;
    }
}

void measure_mesh_lines(const image_pyramid *pyramid, const grid_mesh *mesh, mesh_lines *lines)
{
    lines->size = mesh->size;
    for (int axis = 0; axis < 2; axis++)
        for (int line = -1; line <= mesh->size + 1; line++)
            measure_line(pyramid, mesh, axis, line, lines->edges[axis][line + 1]);
}
