// Reads the digits of quadruples and the numbers in the margin.
#ifndef NINE_RECOGNITION_CLUE_TEXT_H
#define NINE_RECOGNITION_CLUE_TEXT_H

#include "core/recognition/classifier.h"
#include "core/recognition/structure_sites.h"

constexpr int CLUE_CHOICE_COUNT = 6;

// The most probable readings of one clue, in descending order of probability.
typedef struct {
    int count; // 0 if the clue was not read, or has no glyphs
    // A quadruple's value has its digits as decimal places, in ascending order, as in 1259.
    uint16_t values[CLUE_CHOICE_COUNT];
    float costs[CLUE_CHOICE_COUNT]; // the negative log-probability; the first is high if illegible
} clue_text;

typedef struct {
    clue_text quadruples[MAX_DRAWN_CONSTRAINT_SIZE * MAX_DRAWN_CONSTRAINT_SIZE];
    clue_text margins[MAX_DRAWN_CONSTRAINT_SIZE + 2][MAX_DRAWN_CONSTRAINT_SIZE + 2];
} clue_texts; // indexed as in structure_sites

// Reads each quadruple and margin clue of `sites` that is not improbable. `sites` must belong to
// the mesh of `images`. Returns NINE_ERROR_MEMORY, or any error of the classifier.
[[nodiscard]] nine_error recognize_clue_texts(const cell_classifier *classifier,
                                              const cell_images *images,
                                              const structure_sites *sites, clue_texts *texts,
                                              error_info *error);

#endif
