// The stages of the classifier cascade, and the thresholds between them.
//
// Digits are not taken from a PDF's text layer. That would save at most 22% of the time for a
// digital book, and each cell would still have to be compared with its rendering.
#include "core/recognition/cascade.h"

#include "core/base/order_statistics.h"
#include "core/recognition/glyph_shape.h"

#include <math.h>
#include <string.h>

// Relative to get_expected_contrast(). A cell is blank if its center has less than half of this
// contrast, and the rest of its interior less than three times as much as that.
constexpr float MAX_FAINT_CONTRAST = 0.25F;

// Cells are classified in descending order of contrast. After this many successive cells with
// neither a digit nor notes, a faint center also counts as blank.
constexpr int MAX_EMPTY_STREAK = 6;

constexpr float LARGE_MODEL_WEIGHT = 0.75F; // when the two models' log-probabilities are blended

bool is_cell_faint(const cell_images *images, int cell)
{
    return images->cells[cell].center_contrast <
           MAX_FAINT_CONTRAST * get_expected_contrast(images, cell);
}

void cascade_init(cascade_state *cascade)
{
    memset(cascade->stages, STAGE_UNCLASSIFIED, sizeof cascade->stages);
    cascade->alphabet = DEFAULT_ALPHABET;
    cascade->are_zeros_empty = false;
    memset(cascade->invalid_symbols, 0, sizeof cascade->invalid_symbols);
}

network_id select_network(const cell_images *images, cascade_stage stage)
{
    if (images->mesh.size > CLASSIC_SIZE)
        return NETWORK_SYMBOLS;
    return stage == STAGE_SMALL_MODEL ? NETWORK_SMALL : NETWORK_LARGE;
}

static float get_zero_probability(const class_probabilities *probabilities)
{
    return get_symbol_probability(probabilities, (symbol_alphabet){.number_count = 1}, 1);
}

cell_evidence compute_cell_evidence(const cell_images *images, const cascade_state *cascade,
                                    int cell)
{
    const int size = images->mesh.size;
    const class_probabilities *probabilities = &cascade->classes[cell];
    const bool is_unclassified = cascade->stages[cell] == STAGE_UNCLASSIFIED;
    cell_evidence evidence = {.empty = 1};
    float digit_total = 0;
    for (int digit = 1; digit <= size; digit++)
        digit_total += evidence.digit_probabilities[digit] =
            is_unclassified ? 1 : get_symbol_probability(probabilities, cascade->alphabet, digit);
    for (int digit = 1; digit <= size; digit++)
        evidence.digit_probabilities[digit] /= digit_total;
    evidence.best_digit = find_best_digit_except(evidence.digit_probabilities, 0);
    if (is_unclassified)
        return evidence;
    evidence.digit = digit_total;
    const float placeholder = cascade->are_zeros_empty ? get_zero_probability(probabilities) : 0;
    evidence.empty = probabilities->values[CLASS_EMPTY] + placeholder;
    evidence.notes = probabilities->values[CLASS_NOTES];
    evidence.occluded = probabilities->values[CLASS_OCCLUDED];
    const float handwritten =
        sum_class_probabilities(probabilities, CLASS_HANDWRITTEN + 1, CLASS_UPPERCASE - 1);
    const float printed =
        size > CLASSIC_SIZE
            ? sum_class_probabilities(probabilities, CLASS_PRINTED, CLASS_HANDWRITTEN) +
                  sum_class_probabilities(probabilities, CLASS_UPPERCASE, CLASS_NOTES - 1)
            : sum_class_probabilities(probabilities, CLASS_PRINTED + 1,
                                      CLASS_PRINTED + CLASSIC_SIZE);
    // This includes the symbols that are not in the grid's alphabet.
    evidence.out_of_class =
        probabilities->values[CLASS_OUT_OF_CLASS] +
        fmaxf(sum_class_probabilities(probabilities, CLASS_PRINTED, CLASS_NOTES - 1) - digit_total -
                  placeholder,
              0);
    evidence.handwriting_log_odds = logf(handwritten / printed);
    return evidence;
}

// Magnification makes a note resemble an entry, so only the distribution among the symbols is
// updated, not the probability that the cell has one.
[[nodiscard]] static nine_error classify_augmented(const cell_classifier *classifier,
                                                   const cell_images *images, int cell,
                                                   class_probabilities *probabilities,
                                                   error_info *error)
{
    const glyph_shape shape = measure_glyph_shape(&images->cells[cell]);
    const bool is_large_grid = images->mesh.size > CLASSIC_SIZE;
    const int first_class = is_large_grid ? CLASS_PRINTED : CLASS_PRINTED + 1;
    const int last_class = is_large_grid ? CLASS_NOTES - 1 : CLASS_HANDWRITTEN + CLASSIC_SIZE;
    // The glyph is scaled to the typical height, and then to one midway to that of the glyph area.
    const float area_height = (float)(GLYPH_AREA_BOTTOM - GLYPH_AREA_TOP) / TILE_CELL_SIZE;
    const float heights[] = {TYPICAL_DIGIT_HEIGHT, (TYPICAL_DIGIT_HEIGHT + area_height) / 2};
    for (size_t i = 0; i < sizeof heights / sizeof *heights; i++) {
        const float zoom =
            heights[i] / fmaxf(shape.height, MIN_DIGIT_HEIGHT / images->cells[cell].zoom);
        cell_tile normalized;
        class_probabilities augmented;
        normalize_reframed_tile(images, cell, (tile_framing){shape.center, zoom},
                                get_expected_contrast(images, cell), &normalized);
        nine_error error_code = classify_normalized_tile(
            classifier, select_network(images, STAGE_AUGMENTED), &normalized, &augmented, error);
        if (error_code)
            return error_code;
        const float symbol_probability =
            sum_class_probabilities(&augmented, first_class, last_class);
        blend_class_probabilities(probabilities, &augmented, symbol_probability / (float)(i + 2),
                                  first_class, last_class);
    }
    return NINE_OK;
}

// Blends in the large model, and names the glyph if it is not one of the grid's symbols. A large
// grid has only NETWORK_SYMBOLS, which has classified the cell already.
[[nodiscard]] static nine_error classify_with_large_model(const cell_classifier *classifier,
                                                          const cell_images *images, int cell,
                                                          cascade_state *cascade, error_info *error)
{
    const bool has_large_model = select_network(images, STAGE_LARGE_MODEL) == NETWORK_LARGE;
    class_probabilities output = cascade->classes[cell];
    cell_tile normalized;
    nine_error error_code = NINE_OK;
    if (has_large_model) {
        normalize_tile(images, cell, &normalized);
        if ((error_code =
                 classify_normalized_tile(classifier, NETWORK_LARGE, &normalized, &output, error)))
            return error_code;
        blend_class_probabilities(&cascade->classes[cell], &output, LARGE_MODEL_WEIGHT, 0,
                                  CLASS_COUNT - 1);
    }
    if (compute_cell_evidence(images, cascade, cell).out_of_class < 0.5F ||
        is_cell_faint(images, cell))
        return NINE_OK;
    if (has_large_model)
        error_code =
            classify_normalized_tile(classifier, NETWORK_SYMBOLS, &normalized, &output, error);
    cascade->invalid_symbols[cell] =
        find_invalid_symbol(&output, cascade->alphabet, images->mesh.size);
    return error_code;
}

[[nodiscard]] static nine_error advance_stage(const cell_classifier *classifier,
                                              const cell_images *images, int cell,
                                              cascade_state *cascade, error_info *error)
{
    class_probabilities *probabilities = &cascade->classes[cell];
    const cascade_stage stage =
        cascade->stages[cell] < STAGE_SMALL_MODEL ? STAGE_SMALL_MODEL : cascade->stages[cell] + 1;
    cascade->stages[cell] = stage;
    if (stage == STAGE_AUGMENTED)
        return classify_augmented(classifier, images, cell, probabilities, error);
    if (stage == STAGE_LARGE_MODEL)
        return classify_with_large_model(classifier, images, cell, cascade, error);
    cell_tile normalized;
    normalize_tile(images, cell, &normalized);
    return classify_normalized_tile(classifier, select_network(images, stage), &normalized,
                                    probabilities, error);
}

nine_error classify_cell_to_stage(const cell_classifier *classifier, const cell_images *images,
                                  int cell, cascade_stage stage, cascade_state *cascade,
                                  error_info *error)
{
    nine_error error_code = NINE_OK;
    while (!error_code && cascade->stages[cell] < stage)
        error_code = advance_stage(classifier, images, cell, cascade, error);
    return error_code;
}

static void update_alphabet(int size, cascade_state *cascade)
{
    for (int cell = 0; cell < size * size; cell++)
        if (cascade->stages[cell] == STAGE_UNCLASSIFIED)
            cascade->classes[cell] = (class_probabilities){};
    cascade->alphabet = select_alphabet(size, cascade->classes);
}

// A few zeros in a full grid are misprints in an answer. In a puzzle with zeros for its empty
// cells, they fill more than a row, and the odd one that is classified as empty is tolerated.
static bool has_zero_placeholders(const cell_images *images, const cascade_state *cascade)
{
    const int size = images->mesh.size;
    int zero_count = 0;
    int empty_count = 0;
    for (int cell = 0; cell < size * size; cell++) {
        const cell_evidence evidence = compute_cell_evidence(images, cascade, cell);
        empty_count += evidence.empty > 0.5F;
        zero_count +=
            evidence.out_of_class > 0.5F && get_zero_probability(&cascade->classes[cell]) > 0.5F;
    }
    return zero_count > size && zero_count > size * empty_count;
}

nine_error classify_with_small_model(const cell_classifier *classifier, const cell_images *images,
                                     cascade_state *cascade, error_info *error)
{
    const int cell_count = mesh_get_cell_count(&images->mesh);
    float negated_contrasts[MAX_CELLS] = {};
    int order[MAX_CELLS];
    for (int i = 0; i < cell_count; i++)
        negated_contrasts[i] = -images->cells[i].center_contrast / get_expected_contrast(images, i);
    sort_indexes_by_key(negated_contrasts, cell_count, order);
    const float blank_contrast = MAX_FAINT_CONTRAST / 2;
    nine_error error_code = NINE_OK;
    for (int i = 0, empty_streak = 0; !error_code && i < cell_count; i++) {
        const int cell = order[i];
        const float max_blank_contrast =
            empty_streak < MAX_EMPTY_STREAK ? blank_contrast : MAX_FAINT_CONTRAST;
        if (-negated_contrasts[cell] < max_blank_contrast &&
            images->cells[cell].interior_contrast <
                3 * blank_contrast * get_expected_contrast(images, cell))
            continue;
        if (cascade->stages[cell] == STAGE_UNCLASSIFIED)
            error_code =
                classify_cell_to_stage(classifier, images, cell, STAGE_SMALL_MODEL, cascade, error);
        const cell_evidence evidence = compute_cell_evidence(images, cascade, cell);
        // An 8 leaves the streak unchanged: it is symmetric, so it may be mirrored show-through.
        empty_streak = evidence.digit + evidence.notes < 0.5F ? empty_streak + 1
                       : get_observed_digit(&evidence) == 8   ? empty_streak
                                                              : 0;
    }
    if (images->mesh.size > CLASSIC_SIZE)
        update_alphabet(images->mesh.size, cascade);
    cascade->are_zeros_empty |= has_zero_placeholders(images, cascade);
    return error_code;
}

// A misread given can go unnoticed, but an entry that differs from the solution is classified
// again.
static bool is_confident(const cell_evidence *evidence)
{
    return fmaxf(evidence->empty, evidence->notes) >= MODERATE_CONFIDENCE ||
           evidence->digit * evidence->digit_probabilities[evidence->best_digit] >=
               (evidence->handwriting_log_odds > 1 ? MODERATE_CONFIDENCE : HIGH_CONFIDENCE);
}

nine_error classify_uncertain_with_large_model(const cell_classifier *classifier,
                                               const cell_images *images, cascade_state *cascade,
                                               error_info *error)
{
    nine_error error_code = NINE_OK;
    for (int cell = 0; cell < mesh_get_cell_count(&images->mesh); cell++)
        while (!error_code && cascade->stages[cell] < STAGE_LARGE_MODEL) {
            const cell_evidence evidence = compute_cell_evidence(images, cascade, cell);
            if (is_confident(&evidence))
                break;
            error_code = advance_stage(classifier, images, cell, cascade, error);
        }
    return error_code;
}
