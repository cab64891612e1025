// The unnamed offsets only keep the logarithms finite, and the fitted weights depend on them.
#include "core/inference/mistake_model.h"

#include "core/base/ensemble.h"
#include "core/inference/priors.h"

static bool is_entry(const cell_probabilities *probabilities)
{
    return probabilities->classes[NINE_ENTRY] > 0.5F;
}

static float compute_log_ratio(const cell_probabilities *probabilities, int observed_digit,
                               int correct_digit)
{
    return logf((probabilities->digits[observed_digit] + 1e-7F) /
                (probabilities->digits[correct_digit] + 1e-7F));
}

// Compares `cell` with the other entries whose solution is `digit`.
static writer_comparison compare_with_writer(const solved_cells *grid, int cell, int digit,
                                             int observed_digit, int correct_digit)
{
    int count = 0;
    float max_correlation = 0, max_log_ratio = -INFINITY;
    for (int other = 0; other < grid->cell_count; other++) {
        if (other == cell || !is_entry(&grid->cells[other]) ||
            grid->solution->digit[other] != digit)
            continue;
        count++;
        max_correlation = fmaxf(max_correlation, correlate_templates(&grid->glyphs[cell].pixels,
                                                                     &grid->glyphs[other].pixels));
        max_log_ratio = fmaxf(
            max_log_ratio, compute_log_ratio(&grid->cells[other], observed_digit, correct_digit));
    }
    if (count == 0)
        return (writer_comparison){};
    return (writer_comparison){log1pf((float)count), -logf(1.02F - max_correlation), max_log_ratio};
}

mistake_features measure_mistake_features(const solved_cells *grid, int cell, int correct_digit)
{
    const cell_probabilities *probabilities = &grid->cells[cell];
    const int observed_digit = find_best_digit_except(probabilities->digits, 0);
    float misread_count = 0, entry_count = 0;
    for (int other = 0; other < grid->cell_count; other++) {
        const float *digits = grid->cells[other].digits;
        const int digit = grid->solution->digit[other];
        if (other != cell && is_entry(&grid->cells[other]) &&
            find_best_digit_except(digits, 0) == digit) {
            misread_count += 1 - digits[digit];
            entry_count++;
        }
    }
    return (mistake_features){
        .log_ratio = compute_log_ratio(probabilities, observed_digit, correct_digit),
        .log_misread = logf(1.00001F - probabilities->digits[observed_digit]),
        .handwritten = probabilities->handwritten,
        .log_difficulty = logf((misread_count + 0.01F) / (entry_count + 1)),
        .log_entry_count = log1pf(entry_count),
        .observed = compare_with_writer(grid, cell, observed_digit, observed_digit, correct_digit),
        .correct = compare_with_writer(grid, cell, correct_digit, observed_digit, correct_digit)};
}

float run_mistake_model(const mistake_features *features)
{
    float log_odds;
    run_ensemble("mistakes.f32", features, sizeof *features, &log_odds, sizeof log_odds);
    // The model may extrapolate for a writer with few entries, so it cannot blame the player with
    // better odds than the image alone gives at the highest rate of mistakes.
    const float max_log_odds = features->log_ratio + logf(MAX_MISTAKE_RATE / (CLASSIC_SIZE - 1));
    return sigmoid(fminf(log_odds, fmaxf(max_log_odds, 0)));
}
