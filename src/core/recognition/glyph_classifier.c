// A cascade of the small and the large network, behind a nearest-neighbor cache.
#include "core/recognition/glyph_classifier.h"

#include "core/base/simd.h"

#include <math.h>

constexpr int MAX_CACHE_DISTANCE_PERCENT = 4; // see are_tiles_similar()

// Compares the sum of squared differences of the two foregrounds with their dot product.
VECTORIZED static bool are_tiles_similar(const cell_tile *first, const cell_tile *second)
{
    int squared_difference = 0, dot_product = 1;
    for (int y = 0; y < TILE_SIZE; y++)
        for (int x = 0; x < TILE_SIZE; x++) {
            const int16_t first_depth = (int16_t)(TILE_BACKGROUND - first->pixels[y][x]),
                          second_depth = (int16_t)(TILE_BACKGROUND - second->pixels[y][x]);
            squared_difference += (first_depth - second_depth) * (first_depth - second_depth);
            dot_product += first_depth * second_depth;
        }
    return 100 * (int64_t)squared_difference < MAX_CACHE_DISTANCE_PERCENT * (int64_t)dot_product;
}

float get_glyph_confidence(const class_probabilities *probabilities)
{
    float confidence = 0;
    for (int digit = 1; digit <= 9; digit++)
        confidence = fmaxf(confidence, get_number_probability(probabilities, digit));
    return confidence;
}

// A screenshot repeats its glyphs exactly, so most of them are found in the cache.
nine_error classify_glyph(glyph_classifier *glyphs, const cell_tile *tile,
                          class_probabilities *probabilities, error_info *error)
{
    for (int i = 0; i < glyphs->cache_count; i++)
        if (are_tiles_similar(tile, &glyphs->cache[i].tile)) {
            *probabilities = glyphs->cache[i].probabilities;
            return NINE_OK;
        }
    nine_error error_code =
        classify_normalized_tile(glyphs->classifier, NETWORK_SMALL, tile, probabilities, error);
    if (!error_code && get_glyph_confidence(probabilities) < HIGH_CONFIDENCE)
        error_code =
            classify_normalized_tile(glyphs->classifier, NETWORK_LARGE, tile, probabilities, error);
    if (!error_code && get_glyph_confidence(probabilities) >= HIGH_CONFIDENCE &&
        glyphs->cache_count < GLYPH_CACHE_CAPACITY) {
        glyphs->cache[glyphs->cache_count].tile = *tile;
        glyphs->cache[glyphs->cache_count++].probabilities = *probabilities;
    }
    return error_code;
}
