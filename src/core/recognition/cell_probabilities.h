// Class and digit probabilities of one cell from the context model, before constraints are applied.
#ifndef NINE_RECOGNITION_CELL_PROBABILITIES_H
#define NINE_RECOGNITION_CELL_PROBABILITIES_H

#include "core/recognition/evidence.h"
#include "ninesight.h"

#include <math.h>

// The cell classes are the values of nine_kind and these two.
constexpr int CELL_CLASS_OCCLUDED = NINE_NOTES + 1;
constexpr int CELL_CLASS_INVALID = NINE_NOTES + 2; // a printed sign that is not one of the symbols
constexpr int CELL_CLASS_COUNT = CELL_CLASS_INVALID + 1;

// The role of a digit is given or entry. An image often shows two styles of digit, but not which of
// them is the givens', nor whether the difference is meaningful. Inference therefore chooses among
// three role hypotheses: one partition by style, its inverse, and a single style.
constexpr int ROLE_HYPOTHESIS_COUNT = 3;
constexpr int SINGLE_STYLE_HYPOTHESIS = 2; // every digit is a given

typedef struct {
    // Given against entry, under each role hypothesis. Infinite if the role is known.
    float given_log_odds[ROLE_HYPOTHESIS_COUNT];
    // Indexed by cell class. Until a role hypothesis is applied, only the sum of NINE_GIVEN and
    // NINE_ENTRY is meaningful.
    float classes[CELL_CLASS_COUNT];
    float digits[MAX_SIZE + 1]; // indexed from 1; conditional on the cell holding a digit
    float handwritten;          // the probability of handwriting
} cell_probabilities;

static inline float sigmoid(float log_odds)
{
    return 1 / (1 + expf(-log_odds));
}

// Returns the probability that the cell holds `digit` in either role, or no digit if `digit` is 0.
static inline float get_digit_probability(const cell_probabilities *probabilities, int digit)
{
    const float sum = probabilities->classes[NINE_GIVEN] + probabilities->classes[NINE_ENTRY];
    const float any_digit = sum < 1 ? sum : 1; // rounding can exceed 1
    return digit ? any_digit * probabilities->digits[digit] : 1 - any_digit;
}

// Returns the most probable value (a digit, or 0 for none) other than `excluded_value`.
static inline int find_best_value_except(const cell_probabilities *probabilities,
                                         int excluded_value)
{
    const int digit = find_best_digit_except(probabilities->digits, excluded_value);
    return excluded_value == 0 || get_digit_probability(probabilities, digit) >
                                      get_digit_probability(probabilities, 0)
               ? digit
               : 0;
}

// Returns the most probable digit, or 0 if the cell more probably holds none.
static inline int find_best_value(const cell_probabilities *probabilities)
{
    return find_best_value_except(probabilities, -1);
}

#endif
