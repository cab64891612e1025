// Recognizes the cage sums of a killer Sudoku.
#ifndef NINE_RECOGNITION_SUMS_H
#define NINE_RECOGNITION_SUMS_H

#include "core/recognition/boundaries.h"
#include "core/recognition/classifier.h"

constexpr int SUM_CHOICE_COUNT = 5;

// The most probable sums of one cell, in descending order of probability.
typedef struct {
    uint8_t sums[SUM_CHOICE_COUNT]; // 0 means that the cell has no sum
    float costs[SUM_CHOICE_COUNT];  // the negative log-probability, relative to the first choice
} sum_evidence;

// Classifies the top left corner of each cell that may have a sum according to `sites`, in which
// `boundary_label` marks the cages. Sets one item of `sums` for each cell; a cell that is skipped
// has no sum. Sets `legible_count` to the number of probable sums. Returns any error of the
// classifier.
[[nodiscard]] nine_error recognize_sums(const cell_classifier *classifier,
                                        const cell_images *images, const structure_sites *sites,
                                        edge_label boundary_label, sum_evidence sums[],
                                        int *legible_count, error_info *error);

#endif
