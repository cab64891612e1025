// Samples gray-level profiles across an expected line, and averages their ridge responses.
#include "core/detection/line_probe.h"

#include "core/base/clamp.h"
#include "core/base/simd.h"
#include "core/geometry/point.h"

constexpr int PROFILES_PER_ARM = 4;
constexpr int PROFILES_PER_EDGE = 6;

// Distances along a profile, in samples.
constexpr int FLANK_OFFSET = 3;       // from the center of a line to the background beside it
constexpr int CELL_SEARCH_RADIUS = 6; // a quarter of a cell, which excludes the digits
constexpr int BOX_SEARCH_RADIUS = 12;
constexpr int MAX_OFFSET_COUNT = 2 * BOX_SEARCH_RADIUS + 1;

// The depth in gray levels that gives a support of 0.5. It is small, so that a faint, continuous
// line has more support than a bold digit that crosses some of the profiles.
constexpr float SUPPORT_KNEE = 2.5F;
// A step edge adds at most this depth, so that a shaded cell is detected without a drawn line.
constexpr float MAX_STEP_EDGE_DEPTH = 2;

// Between lines of equal support, the score prefers the deeper one and the nearer one.
constexpr float MAX_DEPTH_BONUS = 1.5F;      // as a fraction of the score
constexpr float DEPTH_BONUS_KNEE = 40;       // the depth that gives half of that bonus
constexpr float MAX_DISTANCE_PENALTY = 0.3F; // as a fraction of the score, at the search radius

constexpr float PEAK_THRESHOLD = 0.6F; // the fraction of a peak above which its centroid is taken

// The two probed segments of an edge, as fractions of its length. They exclude its intersections.
static const float EDGE_SEGMENT_STARTS[2] = {0.16F, 0.56F};
constexpr float EDGE_SEGMENT_LENGTH = 0.28F;

// An arm is the probed segment on one side of an intersection. It starts beyond the perpendicular
// line, and ends before the strokes of a digit.
constexpr float ARM_START = 0.12F;    // cells
constexpr float CELL_ARM_END = 0.45F; // cells
constexpr float BOX_ARM_END = 0.6F;   // boxes

// A probe measures two segments together, and each has half of the lines of a bundle.
constexpr int SEGMENT_COUNT = 2;
constexpr int LANES_PER_SEGMENT = BUNDLE_SIZE / SEGMENT_COUNT;
static_assert(MAX_OFFSET_COUNT + 2 * FLANK_OFFSET <= MAX_BUNDLE_LENGTH);

// The fields of line_evidence at each offset. The expected line is at index `search_radius`.
typedef struct {
    float support[MAX_OFFSET_COUNT][SEGMENT_COUNT];
    float depth[MAX_OFFSET_COUNT][SEGMENT_COUNT];
    float score[MAX_OFFSET_COUNT][SEGMENT_COUNT]; // for choosing between offsets
} ridge_response;

// Two parts of an expected line.
typedef struct {
    nine_point starts[SEGMENT_COUNT], ends[SEGMENT_COUNT];
    nine_point cross_step; // to the next parallel line
    int profile_count;     // per segment
    int search_radius;     // in samples
} segment_pair;

// The weighted support and depth at each offset of the profiles of a bundle.
typedef struct {
    alignas(BUNDLE_SIZE * sizeof(float)) float support[MAX_OFFSET_COUNT][BUNDLE_SIZE];
    float depth[MAX_OFFSET_COUNT][BUNDLE_SIZE];
} profile_sums;

// `sign` is 1 for dark lines and -1 for light ones. The first bundle initializes `sums`.
ALWAYS_INLINE void accumulate_profiles(profile_sums *restrict sums, bool is_first,
                                       const float profiles[][BUNDLE_SIZE], int offset_count,
                                       float sign, const float weights[BUNDLE_SIZE])
{
    for (int i = 0; i < offset_count; i++)
#pragma GCC unroll 1
        for (int lane = 0; lane < BUNDLE_SIZE; lane++) {
            const float center = profiles[i + FLANK_OFFSET][lane];
            const float left = sign * (profiles[i][lane] - center);
            const float right = sign * (profiles[i + 2 * FLANK_OFFSET][lane] - center);
            const float step_height = fabsf(left - right) / 2;
            const float depth =
                (left < right ? left : right) +
                (step_height < MAX_STEP_EDGE_DEPTH ? step_height : MAX_STEP_EDGE_DEPTH);
            const float weighted_depth = weights[lane] * depth;
            const float support = weighted_depth / (fabsf(depth) + SUPPORT_KNEE);
            sums->support[i][lane] = is_first ? support : sums->support[i][lane] + support;
            sums->depth[i][lane] =
                is_first ? weighted_depth : sums->depth[i][lane] + weighted_depth;
        }
}

// Adds the profiles of each segment to `sums`, from `first_profile` and as many as fit in a bundle.
ALWAYS_INLINE void add_bundle(const line_probe *probe, const segment_pair *segments, int level,
                              int first_profile, profile_sums *sums)
{
    const nine_point step = point_scale(segments->cross_step,
                                        1 / ((float)probe->line_spacing * PROBE_SAMPLES_PER_CELL));
    const int offset_count = 2 * segments->search_radius + 1;
    line_bundle bundle;
    float weights[BUNDLE_SIZE];
    for (int lane = 0; lane < BUNDLE_SIZE; lane++) {
        const int segment = lane / LANES_PER_SEGMENT;
        const int profile = first_profile + lane % LANES_PER_SEGMENT;
        const nine_point middle = point_lerp(segments->starts[segment], segments->ends[segment],
                                             (float)min_int(profile, segments->profile_count - 1) /
                                                 (float)(segments->profile_count - 1));
        bundle.starts[lane] =
            point_add_scaled(middle, step, (float)-(segments->search_radius + FLANK_OFFSET));
        bundle.steps[lane] = step;
        weights[lane] = (float)(profile < segments->profile_count) / (float)segments->profile_count;
    }
    float profiles[MAX_BUNDLE_LENGTH][BUNDLE_SIZE];
    pyramid_sample_bundle(probe->pyramid, level, &bundle, offset_count + 2 * FLANK_OFFSET,
                          profiles);
    accumulate_profiles(sums, first_profile == 0, profiles, offset_count,
                        probe->has_light_lines ? -1 : 1, weights);
}

ALWAYS_INLINE float sum_segment_lanes(const float lanes[BUNDLE_SIZE], ptrdiff_t segment)
{
    float sum = lanes[segment * LANES_PER_SEGMENT];
    for (int i = 1; i < LANES_PER_SEGMENT; i++)
        sum += lanes[segment * LANES_PER_SEGMENT + i];
    return sum;
}

ALWAYS_INLINE float compute_line_score(float support, float depth)
{
    depth = depth > 0 ? depth : 0;
    support = support > 0 ? support : 0;
    return support * support * (1 + MAX_DEPTH_BONUS * depth / (depth + DEPTH_BONUS_KNEE));
}

VECTORIZED static void measure_ridge_response(const line_probe *probe, const segment_pair *segments,
                                              ridge_response *restrict response)
{
    const int level = pyramid_select_level(
        probe->pyramid, point_length(segments->cross_step) / (float)probe->line_spacing,
        MIN_PROBE_PIXELS_PER_CELL);
    profile_sums sums;
    add_bundle(probe, segments, level, 0, &sums);
    for (int first = LANES_PER_SEGMENT; first < segments->profile_count; first += LANES_PER_SEGMENT)
        add_bundle(probe, segments, level, first, &sums);
    for (int i = 0; i <= 2 * segments->search_radius; i++)
        for (int segment = 0; segment < SEGMENT_COUNT; segment++) {
            const float support = sum_segment_lanes(sums.support[i], segment);
            const float depth = sum_segment_lanes(sums.depth[i], segment);
            response->support[i][segment] = support;
            response->depth[i][segment] = depth;
            response->score[i][segment] = compute_line_score(support, depth);
        }
}

line_evidence probe_edge(const line_probe *probe, nine_point start, nine_point end,
                         nine_point cross_step)
{
    // Each half may be slightly offset, as on creased paper.
    const int search_radius = probe->line_spacing;
    segment_pair halves = {.cross_step = cross_step,
                           .profile_count = probe->line_spacing * PROFILES_PER_EDGE / 2,
                           .search_radius = search_radius};
    for (int half = 0; half < SEGMENT_COUNT; half++) {
        halves.starts[half] = point_lerp(start, end, EDGE_SEGMENT_STARTS[half]);
        halves.ends[half] = point_lerp(start, end, EDGE_SEGMENT_STARTS[half] + EDGE_SEGMENT_LENGTH);
    }
    ridge_response response;
    measure_ridge_response(probe, &halves, &response);
    line_evidence evidence = {0, 0};
    for (int half = 0; half < SEGMENT_COUNT; half++) {
        int best_offset = search_radius;
        float best_score = response.score[best_offset][half];
        for (int i = 0; i <= 2 * search_radius; i++) {
            const float score = response.score[i][half];
            best_offset += (score > best_score) * (i - best_offset); // a branch is unpredictable
            best_score = score > best_score ? score : best_score;
        }
        evidence.support += response.support[best_offset][half] / 2;
        evidence.depth += response.depth[best_offset][half] / 2;
    }
    return evidence;
}

// Returns the centroid of the peak at `best_offset`, with sub-sample precision.
static float compute_peak_centroid(const float scores[], int count, int best_offset)
{
    float moment = 0;
    float mass = 0;
    for (int i = best_offset - 2; i <= best_offset + 2; i++) {
        float excess = i >= 0 && i < count ? scores[i] - PEAK_THRESHOLD * scores[best_offset] : 0;
        if (excess > 0) {
            moment += excess * (float)i;
            mass += excess;
        }
    }
    return moment / mass;
}

bool snap_to_line(const line_probe *probe, nine_point *point, nine_point line_step,
                  nine_point cross_step, float search_fraction)
{
    const int search_radius =
        (int)(search_fraction *
              (probe->line_spacing == 1 ? CELL_SEARCH_RADIUS : BOX_SEARCH_RADIUS));
    const int profile_count = probe->line_spacing == 1 ? PROFILES_PER_ARM : 2 * PROFILES_PER_ARM;
    const float arm_start = ARM_START / (float)probe->line_spacing;
    const float arm_end = probe->line_spacing == 1 ? CELL_ARM_END : BOX_ARM_END;
    segment_pair arms = {
        .cross_step = cross_step, .profile_count = profile_count, .search_radius = search_radius};
    for (int i = 0; i < SEGMENT_COUNT; i++) {
        const float direction = i ? 1 : -1;
        arms.starts[i] = point_add_scaled(*point, line_step, direction * arm_start);
        arms.ends[i] = point_add_scaled(*point, line_step, direction * arm_end);
    }
    ridge_response response;
    measure_ridge_response(probe, &arms, &response);
    float scores[MAX_OFFSET_COUNT] = {};
    int best_offset = search_radius;
    for (int i = 0; i <= 2 * search_radius; i++) {
        float distance = (float)(i - search_radius) / (float)search_radius;
        scores[i] = (response.score[i][0] + response.score[i][1]) *
                    (1 - MAX_DISTANCE_PENALTY * distance * distance);
    }
    for (int i = 0; i <= 2 * search_radius; i++)
        if (scores[i] > scores[best_offset])
            best_offset = i;
    if (response.support[best_offset][0] < MIN_LINE_SUPPORT &&
        response.support[best_offset][1] < MIN_LINE_SUPPORT)
        return false;
    float offset =
        compute_peak_centroid(scores, 2 * search_radius + 1, best_offset) - (float)search_radius;
    *point = point_add_scaled(*point, cross_step,
                              offset / (float)(probe->line_spacing * PROBE_SAMPLES_PER_CELL));
    return true;
}
