// Weighs the appearance of an entry against the solution.
#include "core/inference/entries.h"

#include "core/inference/mistake_model.h"
#include "core/inference/priors.h"

#include <math.h>

// The estimate is conditional on `cell` holding an entry.
static entry_estimate estimate_digit(const entry_context *context, int cell,
                                     float max_error_probability)
{
    const float *digits = context->cells[cell].digits;
    const int observed_digit = find_best_digit_except(digits, 0);
    const int correct_digit = context->estimate->solution.digit[cell];
    if (context->estimate->status != NINE_SOLVED)
        return (entry_estimate){observed_digit, 1 - digits[observed_digit]};
    if (observed_digit == correct_digit)
        return (entry_estimate){observed_digit, 0};
    const solved_cells grid = {context->constraints->cell_count, context->cells, context->glyphs,
                               &context->estimate->solution};
    const mistake_features features = measure_mistake_features(&grid, cell, correct_digit);
    const float mistake = run_mistake_model(&features);
    if (mistake < max_error_probability)
        return (entry_estimate){correct_digit, mistake};
    return (entry_estimate){observed_digit,
                            1 - mistake * digits[observed_digit] / (1 - digits[correct_digit])};
}

// Returns the likelihood ratio of an entry against a stain, from its agreement with the solution.
static float compute_solution_support(const entry_context *context, int cell)
{
    if (context->estimate->status != NINE_SOLVED)
        return 1;
    const float correct = context->cells[cell].digits[context->estimate->solution.digit[cell]];
    const float size = (float)context->constraints->size;
    return size *
           ((1 - MAX_MISTAKE_RATE) * correct + MAX_MISTAKE_RATE * (1 - correct) / (size - 1));
}

entry_estimate estimate_entry(const entry_context *context, int cell, float max_error_probability)
{
    const float *classes = context->cells[cell].classes;
    const float support = compute_solution_support(context, cell);
    const float entry_weight = classes[NINE_ENTRY] * support;
    const float occluded_weight =
        classes[CELL_CLASS_OCCLUDED] * context->estimate->occlusion_factor;
    // Notes include the correct digit too, so agreement is no evidence against them.
    const float no_digit_weight =
        classes[NINE_EMPTY] + classes[CELL_CLASS_INVALID] + classes[NINE_NOTES] * fmaxf(support, 1);
    const float total_weight = entry_weight + occluded_weight + no_digit_weight;
    // The image alone decides whether there is an entry; the solution affects only the error.
    if (2 * classes[NINE_ENTRY] <= 1 - classes[NINE_GIVEN])
        return (entry_estimate){0, (entry_weight + OCCLUDED_DIGIT_RATE * occluded_weight) /
                                       total_weight};
    entry_estimate entry = estimate_digit(context, cell, max_error_probability);
    entry.error_probability = fmaxf(entry.error_probability, 1 - entry_weight / total_weight);
    return entry;
}
