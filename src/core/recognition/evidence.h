// The classifiers' result for one cell, before the context model and the constraints are applied.
#ifndef NINE_RECOGNITION_EVIDENCE_H
#define NINE_RECOGNITION_EVIDENCE_H

#include "core/puzzle/bitsets.h"

// A classification with this probability is accepted without a further classifier.
constexpr float HIGH_CONFIDENCE = 0.98F;
// One with this probability is accepted if an error would be harmless, or would be detected later.
constexpr float MODERATE_CONFIDENCE = 0.9F;
// One with this probability is accepted if other evidence agrees, or as one of many in a statistic.
constexpr float LOW_CONFIDENCE = 0.75F;

typedef struct {
    float digit, empty, notes, occluded, out_of_class; // probabilities that sum to 1
    // Indexed from 1; conditional on the cell having a digit.
    float digit_probabilities[MAX_SIZE + 1];
    int best_digit;             // the index of the greatest of those
    float handwriting_log_odds; // of handwriting against print
} cell_evidence;

// Returns the most probable digit other than `excluded_digit`, which may be 0 to exclude none.
static inline int find_best_digit_except(const float probabilities[MAX_SIZE + 1],
                                         int excluded_digit)
{
    int best_digit = excluded_digit == 1 ? 2 : 1;
    for (int digit = 1; digit <= MAX_SIZE; digit++)
        if (digit != excluded_digit && probabilities[digit] > probabilities[best_digit])
            best_digit = digit;
    return best_digit;
}

// Returns the best digit if the cell probably has a digit, and 0 otherwise.
static inline int get_observed_digit(const cell_evidence *evidence)
{
    return evidence->digit > 0.5F ? evidence->best_digit : 0;
}

#endif
