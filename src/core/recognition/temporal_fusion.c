// Fuses frames by averaging their log-probabilities.
#include "core/recognition/temporal_fusion.h"

#include "core/base/clamp.h"

#include <math.h>

constexpr int WINDOW_FRAME_COUNT = 8; // the time constant of the running means
// Prevents one confidently wrong frame from outweighing all the others.
constexpr float MIN_PROBABILITY = 1e-5F;

static void add_values(running_mean *mean, const float values[], int count, float weight)
{
    mean->weight = fminf(mean->weight + weight, WINDOW_FRAME_COUNT);
    for (int i = 0; mean->weight > 0 && i < count; i++)
        mean->values[i] += weight / mean->weight * (values[i] - mean->values[i]);
}

static void add_probabilities(running_mean *mean, const float probabilities[], int count,
                              float weight)
{
    float log_probabilities[MAX_SIZE];
    for (int i = 0; i < count; i++)
        log_probabilities[i] = logf(fmaxf(probabilities[i], MIN_PROBABILITY));
    add_values(mean, log_probabilities, count, weight);
}

void fusion_add_frame(fused_probabilities *fusion, const cell_probabilities *frame, float weight)
{
    if (frame->classes[CELL_CLASS_OCCLUDED] > 0.5F)
        return;
    cell_probabilities merged = *frame;
    merged.classes[NINE_GIVEN] += merged.classes[NINE_ENTRY];
    merged.classes[NINE_ENTRY] = 0;
    const float max_log_odds = -logf(MIN_PROBABILITY);
    for (int i = 0; i < ROLE_HYPOTHESIS_COUNT; i++)
        merged.given_log_odds[i] = clamp(merged.given_log_odds[i], -max_log_odds, max_log_odds);

    const float digit_weight = weight * merged.classes[NINE_GIVEN];
    fusion->frame_count += fusion->frame_count < WINDOW_FRAME_COUNT;
    add_probabilities(&fusion->classes, merged.classes, CELL_CLASS_COUNT,
                      weight * (1 - merged.classes[CELL_CLASS_OCCLUDED]));
    add_probabilities(&fusion->digits, merged.digits + 1, MAX_SIZE, digit_weight);
    add_values(&fusion->given_log_odds, merged.given_log_odds, ROLE_HYPOTHESIS_COUNT, digit_weight);
}

static void compute_probabilities(const running_mean *mean, float effective_frame_count,
                                  float probabilities[], int count)
{
    float total = 0;
    for (int i = 0; i < count; i++)
        total += probabilities[i] = expf(effective_frame_count * mean->values[i]);
    for (int i = 0; i < count; i++)
        probabilities[i] /= total;
}

void fusion_get_probabilities(const fused_probabilities *fusion, cell_probabilities *probabilities)
{
    if (!fusion->frame_count)
        return;
    const float effective_frame_count =
        MAX_INDEPENDENT_FRAMES - (MAX_INDEPENDENT_FRAMES - 1) / (float)fusion->frame_count;
    compute_probabilities(&fusion->classes, effective_frame_count, probabilities->classes,
                          CELL_CLASS_COUNT);
    if (fusion->digits.weight <= 0)
        return;
    compute_probabilities(&fusion->digits, effective_frame_count, probabilities->digits + 1,
                          MAX_SIZE);
    for (int i = 0; i < ROLE_HYPOTHESIS_COUNT; i++)
        probabilities->given_log_odds[i] = effective_frame_count * fusion->given_log_odds.values[i];
}
