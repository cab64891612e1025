// Distinguishes a player's mistake from a misread entry. One writer's 7 resembles another's 1, so
// the entry is also compared with the other entries of its grid. models/stages/mistakes.py fits
// the model.
#ifndef NINE_INFERENCE_MISTAKE_MODEL_H
#define NINE_INFERENCE_MISTAKE_MODEL_H

#include "core/recognition/grid_observation.h"

// The cells of a grid, with a role hypothesis applied, and the solution of its givens.
typedef struct {
    int cell_count;
    const cell_probabilities *cells;
    const cell_glyph *glyphs;
    const digit_board *solution;
} solved_cells;

// Compares an entry with the writer's other entries whose solution is one digit.
typedef struct {
    float log_count;
    float max_similarity; // the negative log of the distance between the glyphs; 0 if there is none
    // The greatest log-ratio among those of the observed digit's probability to the correct one's.
    float max_log_ratio;
} writer_comparison;

// Describes an entry whose most probable digit, the observed one, differs from the correct digit.
typedef struct {
    float log_ratio;       // of the observed digit's probability to the correct one's
    float log_misread;     // of the probability that it is not the observed digit
    float handwritten;     // the probability of handwriting
    float log_difficulty;  // how uncertain the other entries that agree with the solution are
    float log_entry_count; // of those entries
    writer_comparison observed, correct;
} mistake_features;

// `correct_digit` must differ from the most probable digit of `cell`.
mistake_features measure_mistake_features(const solved_cells *grid, int cell, int correct_digit);

// Returns the probability that the entry is the player's mistake, and not a recognition error.
float run_mistake_model(const mistake_features *features);

#endif
