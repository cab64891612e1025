// Estimates the note style of a grid, and evaluates the likelihood of each mark under it.
#include "core/recognition/note_model.h"

#include "core/base/clamp.h"
#include "core/base/order_statistics.h"
#include "core/recognition/evidence.h"

#include <math.h>
#include <string.h>

constexpr int MAX_SAMPLES = 256;
constexpr int MIN_SAMPLES = 3;          // for a median
constexpr int POSITION_PRIOR_COUNT = 5; // pseudo-count; a few marks match a layout by chance

// The marks that are classified with MODERATE_CONFIDENCE.
typedef struct {
    int count;
    const small_mark *marks[MAX_SAMPLES];
    int digits[MAX_SAMPLES];
} style_samples;

// Returns which of `count` columns or rows of the layout is nearest to `coordinate`, in cells.
static int get_layout_index(const note_style *style, float coordinate, int count)
{
    const float fraction = (coordinate - 0.5F) / style->parameters->layout_span + 0.5F;
    return (int)clamp(floorf(fraction * (float)count), 0, (float)count - 1);
}

static int get_digit_at_position(const note_style *style, bool is_bottom_up, nine_point point)
{
    const constraint_set *constraints = style->constraints;
    const float y = is_bottom_up ? 1 - point.y : point.y;
    return 1 + get_layout_index(style, point.x, constraints->box_width) +
           constraints->box_width * get_layout_index(style, y, constraints->box_height);
}

static float get_mark_probability(const small_mark *mark, int digit)
{
    return get_number_probability(&mark->probabilities, digit);
}

static void add_style_samples(style_samples *samples, const constraint_set *constraints,
                              const cell_marks *marks)
{
    for (const small_mark *mark = marks->marks; mark < marks->marks + marks->count; mark++)
        for (int digit = 1; digit <= constraints->size && samples->count < MAX_SAMPLES; digit++)
            if (get_mark_probability(mark, digit) > MODERATE_CONFIDENCE) {
                samples->marks[samples->count] = mark;
                samples->digits[samples->count++] = digit;
            }
}

static float compute_positional_fraction(const note_style *style, const style_samples *samples,
                                         bool is_bottom_up)
{
    int match_count = 0;
    for (int i = 0; i < samples->count; i++)
        match_count += samples->digits[i] ==
                       get_digit_at_position(style, is_bottom_up, samples->marks[i]->center);
    return (float)(match_count + 1) / (float)(samples->count + POSITION_PRIOR_COUNT);
}

static void estimate_sizes(const style_samples *samples, note_style *style)
{
    float values[MAX_SAMPLES];
    for (int i = 0; i < samples->count; i++)
        values[i] = samples->marks[i]->height;
    style->height = compute_quantile(values, samples->count, 0.5F);
    for (int i = 0; i < samples->count; i++)
        values[i] = fabsf(logf(samples->marks[i]->height / style->height));
    style->size_spread =
        style->parameters->min_size_spread + compute_quantile(values, samples->count, 0.75F);
    for (int digit = 1; digit <= style->constraints->size; digit++) {
        int count = 0;
        for (int i = 0; i < samples->count; i++)
            if (samples->digits[i] == digit)
                values[count++] = samples->marks[i]->width / samples->marks[i]->height;
        style->aspect_ratios[digit] =
            count >= MIN_SAMPLES ? compute_quantile(values, count, 0.5F) : 0;
    }
}

note_style estimate_note_style(const note_parameters *parameters, const constraint_set *constraints,
                               const cell_marks marks[], cell_set noted_cells)
{
    style_samples samples = {};
    FOR_CELLS (cell, noted_cells)
        add_style_samples(&samples, constraints, &marks[cell]);
    note_style style = {parameters, constraints, .size_spread = 1};
    const float top_down_fraction = compute_positional_fraction(&style, &samples, false),
                bottom_up_fraction = compute_positional_fraction(&style, &samples, true);
    style.is_bottom_up = bottom_up_fraction > top_down_fraction;
    style.positional_fraction = fmaxf(top_down_fraction, bottom_up_fraction);
    if (samples.count >= MIN_SAMPLES)
        estimate_sizes(&samples, &style);
    return style;
}

// Returns a value in (0, 1] from the deviations of the mark's height, aspect ratio and contrast. It
// uses Student's t distribution for its heavy tails, because a highlighted note may be larger.
static float compute_size_likelihood(const note_style *style, const small_mark *mark, int digit)
{
    const float height_error =
        style->height > 0 ? logf(mark->height / style->height) / style->size_spread : 0;
    const float width_error =
        style->aspect_ratios[digit] > 0
            ? (mark->width / mark->height - style->aspect_ratios[digit]) / style->size_spread
            : 0;
    const float contrast_error =
        fmaxf(-logf(mark->relative_contrast), 0) / style->parameters->contrast_spread;
    return powf(1 + (height_error * height_error + width_error * width_error +
                     contrast_error * contrast_error) /
                        3,
                -2);
}

static float compute_digit_likelihood(const note_style *style, const small_mark *mark, int digit)
{
    const bool is_at_position =
        digit == get_digit_at_position(style, style->is_bottom_up, mark->center);
    const float position_likelihood =
        is_at_position ? style->positional_fraction
                       : (1 - style->positional_fraction) / (float)(style->constraints->size - 1);
    return powf(get_mark_probability(mark, digit) + style->parameters->probability_floor,
                style->parameters->classifier_exponent) *
           position_likelihood * compute_size_likelihood(style, mark, digit);
}

// Returns the likelihood that `mark` is not a note, on the scale of compute_digit_likelihood().
static float compute_spurious_likelihood(const note_style *style, const small_mark *mark,
                                         bool is_cluttered)
{
    const note_parameters *parameters = style->parameters;
    float non_digit_probability = 1;
    for (int digit = 1; digit <= style->constraints->size; digit++)
        non_digit_probability -= get_mark_probability(mark, digit);
    const float likelihood =
        parameters->spurious_non_digit_weight * fmaxf(non_digit_probability, 0) +
        parameters->spurious_one_weight * get_mark_probability(mark, 1) +
        parameters->spurious_seven_weight * get_mark_probability(mark, 7) +
        parameters->spurious_base_weight;
    const bool is_near_border = fmaxf(fabsf(mark->center.x - 0.5F), fabsf(mark->center.y - 0.5F)) >
                                parameters->border_distance;
    return likelihood * (is_cluttered ? parameters->clutter_factor : 1) *
           (is_near_border ? parameters->border_factor : 1);
}

void compute_note_probabilities(const note_style *style, const small_mark *mark,
                                digit_set candidates, bool is_cluttered,
                                float probabilities[MAX_SIZE + 1])
{
    float likelihood_sum = 0, score_sum = 0;
    memset(probabilities, 0, (MAX_SIZE + 1) * sizeof *probabilities);
    for (int digit = 1; digit <= style->constraints->size; digit++) {
        likelihood_sum += probabilities[digit] = compute_digit_likelihood(style, mark, digit);
        if (!(candidates & digit_to_set(digit)))
            probabilities[digit] *= style->parameters->eliminated_digit_factor;
        score_sum += probabilities[digit];
    }
    const float spurious_likelihood = compute_spurious_likelihood(style, mark, is_cluttered);
    probabilities[0] = spurious_likelihood / (likelihood_sum + spurious_likelihood);
    for (int digit = 1; digit <= style->constraints->size; digit++)
        probabilities[digit] *= (1 - probabilities[0]) / score_sum;
}
