// Classifies single magnified glyphs with the digit networks, with a cache for repeated ones.
#ifndef NINE_RECOGNITION_GLYPH_CLASSIFIER_H
#define NINE_RECOGNITION_GLYPH_CLASSIFIER_H

#include "core/recognition/classifier.h"
#include "core/recognition/evidence.h"

constexpr int GLYPH_CACHE_CAPACITY = 96;

// Set `classifier`, and set `cache_count` to 0. Too large for the stack.
typedef struct {
    const cell_classifier *classifier;
    int cache_count;
    struct {
        cell_tile tile;
        class_probabilities probabilities;
    } cache[GLYPH_CACHE_CAPACITY];
} glyph_classifier;

// Sets `probabilities` for a `tile` from magnify_box_to_tile(). Returns any error of the networks.
[[nodiscard]] nine_error classify_glyph(glyph_classifier *glyphs, const cell_tile *tile,
                                        class_probabilities *probabilities, error_info *error);

// Returns the probability of the most probable digit from 1 to 9.
float get_glyph_confidence(const class_probabilities *probabilities);

#endif
