// A best-first search over the eight orientations, which classifies a sample of the cells in each.
// The cost of an orientation is the negative log-probability that its samples are digits.
#include "core/recognition/orientation.h"

#include "core/base/order_statistics.h"
#include "core/recognition/glyph_shape.h"
#include "core/recognition/rotation.h"

#include <math.h>

constexpr int MAX_SAMPLES = 16;    // a classic puzzle has at least 17 givens
constexpr int MAX_CANDIDATES = 32; // for samples; the boldest glyphs are copies of few digits
constexpr int MAX_SAMPLE_SCORE_RATIO = 7; // of the third best cell to a sample

// An orientation is accepted once it has this many confident digits. The digits 1, 6, 8 and 9 are
// not counted, because they are also valid upside down.
constexpr int DECISIVE_DIGIT_COUNT = 5;

constexpr float MAX_SAMPLE_COST = 4; // limits the influence of one stained cell
constexpr float MIRROR_COST = 2;     // the prior of a mirrored image; a rotated one has half of it

// A rotation is abandoned once its samples without a digit outnumber the others by this many.
constexpr int MAX_EXCESS_NON_DIGITS = 3;
// A rotation needs this many different digits, since an arrowhead resembles a 7. A reflection needs
// one more, and a small grid one fewer.
constexpr int MIN_DIGIT_VARIETY = 4;

typedef struct {
    float cost;
    int sample_count;    // classified so far in this orientation
    int non_digit_count; // of those samples
    digit_set digits;    // the different ones among those samples
    int confident_count; // of those that count towards DECISIVE_DIGIT_COUNT
    class_probabilities classes[MAX_SAMPLES];
} orientation_hypothesis;

// Updates `hypothesis` with its next item of `classes`, which the caller has filled.
static void add_sample(orientation_hypothesis *hypothesis, bool is_large_grid)
{
    const class_probabilities *classes = &hypothesis->classes[hypothesis->sample_count++];
    float digit_total = get_number_probability(classes, 0); // empty cells may be printed as 0
    for (int digit = 1; digit <= 9; digit++) {
        float probability = get_number_probability(classes, digit);
        bool shows_orientation = digit != 1 && digit != 6 && digit != 8 && digit != 9;
        hypothesis->confident_count += shows_orientation && probability > HIGH_CONFIDENCE;
        digit_total += probability;
        if (2 * probability > 1)
            hypothesis->digits |= digit_to_set(digit);
    }
    if (is_large_grid)
        digit_total = sum_class_probabilities(classes, CLASS_PRINTED, CLASS_NOTES - 1);
    hypothesis->non_digit_count += 2 * digit_total < 1;
    hypothesis->cost += fminf(-logf(digit_total), MAX_SAMPLE_COST);
}

// Returns whether the samples of `rotation` are digits, and not a drawing that is repeated.
static bool is_rotation_supported(const orientation_hypothesis *hypothesis, int rotation, int size)
{
    const int variety = size > CLASSIC_SIZE ? hypothesis->sample_count - hypothesis->non_digit_count
                                            : count_bits(hypothesis->digits);
    return rotation == 0 || variety >= MIN_DIGIT_VARIETY + (rotation >= FIRST_MIRRORED_ROTATION) -
                                           (size < CLASSIC_SIZE);
}

// Returns the rotation with the lowest cost, or -1 if all are abandoned.
static int find_best_hypothesis(const orientation_hypothesis hypotheses[ROTATION_COUNT])
{
    int best_rotation = -1;
    for (int rotation = 0; rotation < ROTATION_COUNT; rotation++) {
        const orientation_hypothesis *hypothesis = &hypotheses[rotation];
        if (2 * hypothesis->non_digit_count - hypothesis->sample_count < MAX_EXCESS_NON_DIGITS &&
            (best_rotation < 0 || hypothesis->cost < hypotheses[best_rotation].cost))
            best_rotation = rotation;
    }
    return best_rotation;
}

// Only the best hypothesis classifies its next sample. An upright grid therefore needs no extra
// network calls, and a wrong orientation needs only one or two.
[[nodiscard]] static nine_error
search_orientations(const cell_classifier *classifier, const cell_images *images,
                    const int sample_cells[], int sample_count,
                    orientation_hypothesis hypotheses[ROTATION_COUNT], int *rotation,
                    error_info *error)
{
    for (int i = 1; i < ROTATION_COUNT; i++)
        hypotheses[i].cost = i < FIRST_MIRRORED_ROTATION ? MIRROR_COST / 2 : MIRROR_COST;
    for (;;) {
        *rotation = find_best_hypothesis(hypotheses);
        orientation_hypothesis *hypothesis = *rotation < 0 ? nullptr : &hypotheses[*rotation];
        if (!hypothesis || hypothesis->sample_count == sample_count ||
            (hypothesis->confident_count >= DECISIVE_DIGIT_COUNT &&
             is_rotation_supported(hypothesis, *rotation, images->mesh.size)))
            return NINE_OK;
        cell_tile normalized;
        cell_tile rotated;
        normalize_tile(images, sample_cells[hypothesis->sample_count], &normalized);
        rotate_tile(&normalized, *rotation, &rotated);
        nine_error error_code = classify_normalized_tile(
            classifier, select_network(images, STAGE_SMALL_MODEL), &rotated,
            &hypothesis->classes[hypothesis->sample_count], error);
        if (error_code)
            return error_code;
        add_sample(hypothesis, images->mesh.size > CLASSIC_SIZE);
    }
}

// Prefers glyphs that have high contrast, and are too tall to be a row of notes.
static float compute_sample_score(const cell_images *images, int cell)
{
    const cell_image *image = &images->cells[cell];
    const float height = is_cell_faint(images, cell)
                             ? 0
                             : fminf(measure_glyph_shape(image).height, TYPICAL_DIGIT_HEIGHT);
    return image->dark_contrast * height * height;
}

// A duplicate glyph adds little evidence, and template matching may classify it without a call.
static void move_duplicates_to_end(const cell_images *images, int sample_cells[], int sample_count)
{
    glyph_template templates[MAX_CANDIDATES];
    int duplicates[MAX_CANDIDATES];
    int unique_count = 0;
    for (int i = 0; i < sample_count; i++) {
        templates[unique_count] = measure_glyph_shape(&images->cells[sample_cells[i]]).template;
        int match_index = 0;
        while (match_index < unique_count &&
               correlate_templates(&templates[match_index], &templates[unique_count]) <
                   1 - GLYPH_DISTANCE_SCALE)
            match_index++;
        if (match_index < unique_count)
            duplicates[i - unique_count] = sample_cells[i];
        else
            sample_cells[unique_count++] = sample_cells[i];
    }
    for (int i = unique_count; i < sample_count; i++)
        sample_cells[i] = duplicates[i - unique_count];
}

nine_error rotate_upright(const cell_classifier *classifier, cell_images *images,
                          cascade_state *cascade, int *rotation, error_info *error)
{
    const int cell_count = mesh_get_cell_count(&images->mesh);
    float negated_scores[MAX_CELLS] = {};
    int sample_cells[MAX_CELLS];
    for (int i = 0; i < cell_count; i++)
        negated_scores[i] = -compute_sample_score(images, i);
    sort_indexes_by_key(negated_scores, cell_count, sample_cells);
    int sample_count = 0;
    while (sample_count < MAX_CANDIDATES && sample_count < cell_count &&
           negated_scores[sample_cells[sample_count]] <
               negated_scores[sample_cells[2]] / MAX_SAMPLE_SCORE_RATIO)
        sample_count++;
    move_duplicates_to_end(images, sample_cells, sample_count);
    sample_count = sample_count < MAX_SAMPLES ? sample_count : MAX_SAMPLES;
    orientation_hypothesis hypotheses[ROTATION_COUNT] = {};
    nine_error error_code = search_orientations(classifier, images, sample_cells, sample_count,
                                                hypotheses, rotation, error);
    if (error_code)
        return error_code;
    if (*rotation < 0 ||
        !is_rotation_supported(&hypotheses[*rotation], *rotation, images->mesh.size))
        *rotation = 0;
    rotate_cell_images(images, *rotation);
    for (int i = 0; i < hypotheses[*rotation].sample_count; i++) {
        const int cell = rotate_cell_index(images->mesh.size, sample_cells[i], *rotation);
        cascade->classes[cell] = hypotheses[*rotation].classes[i];
        cascade->stages[cell] = STAGE_SMALL_MODEL;
    }
    return NINE_OK;
}
