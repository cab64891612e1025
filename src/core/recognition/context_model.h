// The fitted model that classifies a cell in the context of its grid.
//
// What distinguishes a given from an entry differs from image to image, so the context model is a
// small graph network in which each cell receives messages from the cells that resemble it.
// models/training/context_model.py is the same network, and train_context.py fits its weights.
#ifndef NINE_RECOGNITION_CONTEXT_MODEL_H
#define NINE_RECOGNITION_CONTEXT_MODEL_H

#include "core/recognition/cell_probabilities.h"
#include "core/recognition/features.h"

constexpr int CONTEXT_STATE_SIZE = 48;
// An attention head weights the other cells by their distance in a learned space, by the similarity
// of their background, ink or size, or by a fixed relation such as adjacency.
constexpr int LEARNED_HEAD_COUNT = 2;
constexpr int STYLE_HEAD_COUNT = 5;
constexpr int RELATION_HEAD_COUNT = 6;
constexpr int KEYED_HEAD_COUNT = LEARNED_HEAD_COUNT + STYLE_HEAD_COUNT;
constexpr int HEAD_COUNT = KEYED_HEAD_COUNT + RELATION_HEAD_COUNT;
constexpr int KEY_SIZE = 4;
constexpr int MESSAGE_SIZE = 4; // three values and their weight

typedef float head_message [[gnu::vector_size(MESSAGE_SIZE * sizeof(float)), gnu::aligned(4)]];

// Working memory that needs no initialization. Too large for the stack.
typedef struct {
    float state[MAX_CELLS][CONTEXT_STATE_SIZE];
    float keys[KEYED_HEAD_COUNT][KEY_SIZE][MAX_CELLS];
    head_message outgoing[HEAD_COUNT][MAX_CELLS];
    head_message incoming[HEAD_COUNT][MAX_CELLS];
} context_model_scratch;

// Computes the `probabilities` of each cell, and the unnormalized log-prior of each role
// hypothesis.
void run_context_model(const grid_features *features, context_model_scratch *scratch,
                       cell_probabilities probabilities[],
                       float role_log_priors[ROLE_HYPOTHESIS_COUNT]);

#endif
