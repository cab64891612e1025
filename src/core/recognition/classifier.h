// Classifies a tile with one of three convolutional networks, which the host runs in Tesseract.
// models/README.md describes the networks.
#ifndef NINE_RECOGNITION_CLASSIFIER_H
#define NINE_RECOGNITION_CLASSIFIER_H

#include "core/recognition/cell_images.h"

constexpr int MAX_CLASS_NUMBER = 45;     // the largest cage sum
constexpr int LOWERCASE_CLASS_COUNT = 7; // a to g

// The class indexes, in the same order as in models/training/classes.py.
typedef enum : uint8_t {
    CLASS_EMPTY = 0,
    CLASS_PRINTED = 1,                                    // plus the number, from 0 to 45
    CLASS_HANDWRITTEN = CLASS_PRINTED + MAX_CLASS_NUMBER, // plus the number, from 1 to 16
    CLASS_UPPERCASE = CLASS_HANDWRITTEN + MAX_SIZE + 1,   // plus 0 for A, 1 for B and so on
    CLASS_LOWERCASE = CLASS_UPPERCASE + MAX_SIZE,         // plus 0 for a, 1 for b and so on
    CLASS_NOTES = CLASS_LOWERCASE + LOWERCASE_CLASS_COUNT,
    CLASS_OUT_OF_CLASS, // a rotated or mirrored digit, or a glyph that no Sudoku uses
    CLASS_OCCLUDED,     // covered by an object or by glare
    CLASS_COUNT
} symbol_class;

typedef struct {
    float values[CLASS_COUNT]; // exactly 0 only for the classes that the network does not have
} class_probabilities;

typedef enum : uint8_t {
    NETWORK_SMALL,   // for the digits 1 to 9
    NETWORK_LARGE,   // the same classes, more accurately and more slowly
    NETWORK_SYMBOLS, // for cage sums, and the cells of grids larger than 9 x 9
    NETWORK_COUNT
} network_id;

constexpr int MAX_CHOICES = 60;

// Tesseract's alternatives for one character, in descending order of confidence.
typedef struct {
    int count;
    uint8_t class_indexes[MAX_CHOICES]; // CLASS_COUNT for a choice that is not a class
    float confidences[MAX_CHOICES];
} choice_list;

// The interface through which the host runs the networks.
//
// Each call classifies one tile. Ten tiles per call would take 40% less time per tile, but
// Tesseract merges equal adjacent characters, and the next cell to classify depends on the previous
// result.
typedef struct {
    // Runs `network` on `side` x `side` grayscale `pixels`, and appends to the empty `choices`. The
    // host must pass them to Tesseract as an RGB image of width `side` / 3, because Tesseract
    // stretches the contrast of a grayscale image but not that of a color one.
    nine_error (*recognize)(void *context, network_id network, const uint8_t *pixels, int side,
                            choice_list *choices, error_info *error);
    void *context;
} cell_classifier;

// Sets `probabilities` to the output of `network` for a tile from normalize_tile(). Returns any
// error of classifier->recognize.
[[nodiscard]] nine_error classify_normalized_tile(const cell_classifier *classifier,
                                                  network_id network, const cell_tile *normalized,
                                                  class_probabilities *probabilities,
                                                  error_info *error);

// Returns the total probability of the classes from `first_class` to `last_class`, inclusive.
float sum_class_probabilities(const class_probabilities *probabilities, int first_class,
                              int last_class);

// Replaces the probabilities from `first_class` to `last_class` with their weighted geometric mean
// with `other`, scaled so that their total is unchanged. `other_weight` is in [0, 1].
void blend_class_probabilities(class_probabilities *probabilities, const class_probabilities *other,
                               float other_weight, int first_class, int last_class);

// Returns the probability of `number`, from 0 to MAX_SIZE, whether printed or handwritten.
static inline float get_number_probability(const class_probabilities *probabilities, int number)
{
    return probabilities->values[CLASS_PRINTED + number] +
           (number ? probabilities->values[CLASS_HANDWRITTEN + number] : 0);
}

#endif
