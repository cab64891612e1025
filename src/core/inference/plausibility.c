// Summarizes the classes of a lattice's cells for the plausibility model.
#include "core/inference/plausibility.h"

#include "core/base/ensemble.h"
#include "core/inference/cages.h"
#include "core/inference/givens.h"

// The classifiers misread unfamiliar drawings, so the cells count at most this much against the
// lines.
constexpr float MAX_CELL_COST = 9;
constexpr float MIN_CAGED_FRACTION = 0.7F; // in a killer without a unique solution
constexpr int MIN_LISTED_CONSTRAINTS = 3;  // in another variant without one

static void count_repeats(const digit_board *digits, int size, plausibility_features *features)
{
    int pair_count = 0, repeat_count = 0;
    for (int cell = 0; cell < size * size; cell++)
        for (int other = 0; digits->digit[cell] && other < cell; other++)
            if (digits->digit[other] &&
                (other / size == cell / size || other % size == cell % size)) {
                pair_count++;
                repeat_count += digits->digit[other] == digits->digit[cell];
            }
    const float expected_count = (float)pair_count / (float)size;
    features->expected_repeat_count = log1pf(expected_count);
    features->repeat_ratio = fminf((float)(repeat_count + 1) / (expected_count + 1), 2);
}

plausibility_features measure_plausibility_features(const cell_images *images,
                                                    const cascade_state *cascade,
                                                    float mesh_log_odds, bool is_mirrored)
{
    const int size = images->mesh.size;
    const float cell_fraction = 1 / (float)(size * size);
    plausibility_features features = {.mesh_log_odds = mesh_log_odds,
                                      .log_size = logf((float)size),
                                      .log_contrast = logf(images->contrast),
                                      .is_mirrored = (float)is_mirrored};
    digit_board digits = {};
    float out_of_class_count = 0, above_size_count = 0, handwritten_count = 0;
    for (int cell = 0; cell < size * size; cell++) {
        if (cascade->stages[cell] == STAGE_UNCLASSIFIED)
            continue;
        const cell_evidence evidence = compute_cell_evidence(images, cascade, cell);
        features.digit_fraction += cell_fraction * evidence.digit;
        features.notes_fraction += cell_fraction * evidence.notes;
        features.occluded_fraction += cell_fraction * evidence.occluded;
        out_of_class_count += is_cell_faint(images, cell) ? 0 : evidence.out_of_class;
        for (int digit = size + 1; digit <= CLASSIC_SIZE; digit++)
            above_size_count += cascade->classes[cell].values[CLASS_PRINTED + digit];
        if (evidence.digit * evidence.digit_probabilities[evidence.best_digit] > LOW_CONFIDENCE) {
            digits.digit[cell] = (uint8_t)evidence.best_digit;
            handwritten_count += sigmoid(evidence.handwriting_log_odds);
        }
    }
    const float confident_count = (float)board_count_filled(&digits);
    features.out_of_class_fraction = cell_fraction * out_of_class_count;
    features.confident_count = log1pf(confident_count);
    features.out_of_class_count = log1pf(out_of_class_count);
    features.above_size_count = log1pf(above_size_count);
    features.handwritten_fraction = handwritten_count / (confident_count + 1);
    count_repeats(&digits, size, &features);
    return features;
}

float run_plausibility_model(const plausibility_features *features)
{
    // Without box lines, a digit above the size shows a part of a larger grid, whose digits never
    // repeat.
    if (features->mesh_log_odds < 0 && features->above_size_count > log1pf(LOW_CONFIDENCE))
        return features->mesh_log_odds;
    float log_odds;
    run_ensemble("plausibility.f32", features, sizeof *features, &log_odds, sizeof log_odds);
    return features->is_mirrored > 0 ? log_odds
                                     : fmaxf(log_odds, features->mesh_log_odds - MAX_CELL_COST);
}

bool is_plausible_sudoku(const grid_model *model, nine_status status)
{
    const grid_observation *observation = model->observation;
    return observation->are_cells_plausible ||
           (status == NINE_SOLVED && may_have_no_givens(&model->rules.spec)) ||
           (model->constraints.listed_count >= MIN_LISTED_CONSTRAINTS &&
            observation->mesh_log_odds > 0) ||
           compute_caged_fraction(&model->rules.spec) >= MIN_CAGED_FRACTION;
}
