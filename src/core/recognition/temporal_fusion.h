// Combines the probabilities of one cell over the frames of a video.
// Averaging the pixels instead has no net benefit: it helps some clips and delays others.
#ifndef NINE_RECOGNITION_TEMPORAL_FUSION_H
#define NINE_RECOGNITION_TEMPORAL_FUSION_H

#include "core/recognition/cell_probabilities.h"

// Frames share their lens, lighting and ink, so any number of them counts as at most this many
// independent observations.
constexpr int MAX_INDEPENDENT_FRAMES = 2;

// A weighted running mean of a vector of log-probabilities or log-odds.
typedef struct {
    float values[MAX_SIZE];
    float weight;
} running_mean;

// Zero-initialize before the first frame.
typedef struct {
    running_mean classes; // entries count as givens, since `given_log_odds` separates the two
    running_mean digits;
    running_mean given_log_odds;
    int frame_count;
} fused_probabilities;

// Adds one frame's probabilities. `weight`, from 0 to 1, is scaled by the probability that the cell
// is visible. The weights of older frames decay exponentially.
void fusion_add_frame(fused_probabilities *fusion, const cell_probabilities *frame, float weight);

// Overwrites the classes, digits and log-odds of `probabilities` with the fused ones. Those for
// which no frame has given evidence are left unchanged.
void fusion_get_probabilities(const fused_probabilities *fusion, cell_probabilities *probabilities);

#endif
