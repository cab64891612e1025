// Prepares a tile for a network, and converts Tesseract's confidences to class probabilities.
#include "core/recognition/classifier.h"

#include "core/base/clamp.h"

#include <math.h>

constexpr int SMALL_INPUT_SIDE = 30; // pixels; NETWORK_SMALL takes the cell without its margin

// Tesseract's confidence is CONFIDENCE_SCALE * log(probability), plus a constant.
constexpr float CONFIDENCE_SCALE = 2.25F;
constexpr float MIN_PROBABILITY = 1e-7F;

// Reduces the central 40 x 40 pixels of a tile to 30 x 30, by bilinear interpolation.
static void downsample_tile(const cell_tile *normalized,
                            uint8_t downsampled[SMALL_INPUT_SIDE][SMALL_INPUT_SIDE])
{
    // The fractional source positions of three successive output pixels, in sixths of a pixel.
    static const int phases[3] = {1, 3, 5};
    const int margin = (TILE_SIZE - TILE_CELL_SIZE) / 2;
    for (int y = 0; y < SMALL_INPUT_SIDE; y++) {
        const uint8_t *upper_row = normalized->pixels[margin + y + y / 3] + margin;
        const uint8_t *lower_row = normalized->pixels[margin + y + y / 3 + 1] + margin;
        for (int x = 0; x < SMALL_INPUT_SIDE; x++) {
            int left = x + x / 3;
            int upper =
                6 * upper_row[left] + phases[x % 3] * (upper_row[left + 1] - upper_row[left]);
            int lower =
                6 * lower_row[left] + phases[x % 3] * (lower_row[left + 1] - lower_row[left]);
            downsampled[y][x] = (uint8_t)((6 * upper + phases[y % 3] * (lower - upper) + 18) / 36);
        }
    }
}

// The two digit networks have only the numbers 0 to 9, the letters A to G, and the classes that are
// not symbols.
static bool has_class(network_id network, int class_index)
{
    return network == NETWORK_SYMBOLS || class_index <= CLASS_PRINTED + 9 ||
           (class_index > CLASS_HANDWRITTEN && class_index <= CLASS_HANDWRITTEN + 9) ||
           (class_index >= CLASS_UPPERCASE &&
            class_index < CLASS_UPPERCASE + LOWERCASE_CLASS_COUNT) ||
           class_index >= CLASS_NOTES;
}

// The result is uniform if no choice is a class of `network`.
static class_probabilities convert_choices(network_id network, const choice_list *choices)
{
    class_probabilities probabilities = {};
    for (int i = choices->count - 1; i >= 0; i--) {
        const int class_index = choices->class_indexes[i];
        if (class_index < CLASS_COUNT && has_class(network, class_index))
            probabilities.values[class_index] =
                expf((choices->confidences[i] - choices->confidences[0]) / CONFIDENCE_SCALE);
    }
    const float total = sum_class_probabilities(&probabilities, 0, CLASS_COUNT - 1);
    for (int i = 0; i < CLASS_COUNT; i++)
        if (has_class(network, i))
            probabilities.values[i] =
                total > 0 ? clamp(probabilities.values[i] / total, MIN_PROBABILITY, 1)
                          : 1.0F / CLASS_COUNT;
    return probabilities;
}

nine_error classify_normalized_tile(const cell_classifier *classifier, network_id network,
                                    const cell_tile *normalized, class_probabilities *probabilities,
                                    error_info *error)
{
    uint8_t downsampled[SMALL_INPUT_SIDE][SMALL_INPUT_SIDE];
    const bool is_small = network == NETWORK_SMALL;
    if (is_small)
        downsample_tile(normalized, downsampled);
    choice_list choices = {};
    nine_error error_code =
        classifier->recognize(classifier->context, network,
                              is_small ? (const uint8_t *)downsampled : (const uint8_t *)normalized,
                              is_small ? SMALL_INPUT_SIDE : TILE_SIZE, &choices, error);
    *probabilities = convert_choices(network, &choices);
    return error_code;
}

float sum_class_probabilities(const class_probabilities *probabilities, int first_class,
                              int last_class)
{
    float total = 0;
    for (int i = first_class; i <= last_class; i++)
        total += probabilities->values[i];
    return total;
}

void blend_class_probabilities(class_probabilities *probabilities, const class_probabilities *other,
                               float other_weight, int first_class, int last_class)
{
    const float initial_total = sum_class_probabilities(probabilities, first_class, last_class);
    for (int i = first_class; i <= last_class; i++)
        if (probabilities->values[i] > 0)
            probabilities->values[i] = powf(probabilities->values[i], 1 - other_weight) *
                                       powf(other->values[i], other_weight);
    const float scale =
        initial_total / sum_class_probabilities(probabilities, first_class, last_class);
    for (int i = first_class; i <= last_class; i++)
        probabilities->values[i] *= scale;
}
