// Takes the median of several profiles across the link, which removes digits and grid lines.
#include "core/recognition/link_appearance.h"

#include "core/base/order_statistics.h"
#include "core/geometry/point.h"
#include "core/geometry/sampling.h"

// Fractions of the link's length, away from the digits at its ends and the lines at its middle.
constexpr int PROFILE_COUNT = 6;
constexpr float PROFILE_POSITIONS[PROFILE_COUNT] = {0.26F, 0.33F, 0.4F, 0.6F, 0.67F, 0.74F};
constexpr int PROFILE_RADIUS = 15; // in samples
constexpr int PROFILE_LENGTH = 2 * PROFILE_RADIUS + 1;
constexpr float SAMPLE_STEP = 0.02F; // in cells
constexpr int MAX_CENTER_OFFSET = 3; // in samples, for an inexact mesh or a shifted line

typedef float rgb_profile[3][PROFILE_LENGTH];

static void sample_median_profile(const image_buffer *page, const grid_mesh *mesh, int cell,
                                  site_direction direction, rgb_profile profile)
{
    const float dx = (float)DIRECTION_COLUMN_STEPS[direction];
    const float dy = (float)DIRECTION_ROW_STEPS[direction];
    const float radius = PROFILE_RADIUS * SAMPLE_STEP / hypotf(dx, dy);
    const int row = cell / mesh->size, column = cell % mesh->size;
    for (int channel = 0; channel < 3; channel++) {
        float samples[PROFILE_COUNT][PROFILE_LENGTH];
        for (int i = 0; i < PROFILE_COUNT; i++) {
            const float x = (float)column + 0.5F + PROFILE_POSITIONS[i] * dx;
            const float y = (float)row + 0.5F + PROFILE_POSITIONS[i] * dy;
            const nine_point start = mesh_get_point(mesh, x + radius * dy, y - radius * dx);
            const nine_point end = mesh_get_point(mesh, x - radius * dy, y + radius * dx);
            sample_line(page, channel % page->channels, start,
                        point_scale(point_sub(end, start), 0.5F / PROFILE_RADIUS), PROFILE_LENGTH,
                        samples[i]);
        }
        for (int offset = 0; offset < PROFILE_LENGTH; offset++) {
            float values[PROFILE_COUNT];
            for (int i = 0; i < PROFILE_COUNT; i++)
                values[i] = samples[i][offset];
            profile[channel][offset] = compute_quantile(values, PROFILE_COUNT, 0.5F);
        }
    }
}

void measure_link(const image_buffer *page, const grid_mesh *mesh, int cell,
                  site_direction direction, link_site *link)
{
    rgb_profile profile;
    sample_median_profile(page, mesh, cell, direction, profile);
    float contrasts[PROFILE_LENGTH] = {};
    for (int channel = 0; channel < 3; channel++) {
        const float background = (profile[channel][0] + profile[channel][PROFILE_LENGTH - 1]) / 2;
        link->background[channel] = (uint8_t)lroundf(background);
        for (int offset = 0; offset < PROFILE_LENGTH; offset++)
            contrasts[offset] += fabsf(profile[channel][offset] - background);
    }
    int center = PROFILE_RADIUS;
    for (int offset = -MAX_CENTER_OFFSET; offset <= MAX_CENTER_OFFSET; offset++)
        if (contrasts[PROFILE_RADIUS + offset] > contrasts[center])
            center = PROFILE_RADIUS + offset;
    for (int channel = 0; channel < 3; channel++)
        link->color[channel] = (uint8_t)lroundf(profile[channel][center]);

    // The full width at half maximum.
    int first = center, last = center;
    while (first > 0 && contrasts[first - 1] > contrasts[center] / 2)
        first--;
    while (last + 1 < PROFILE_LENGTH && contrasts[last + 1] > contrasts[center] / 2)
        last++;
    link->width = (float)(last - first + 1) * SAMPLE_STEP;
}
