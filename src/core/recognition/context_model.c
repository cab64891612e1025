// Evaluates the context model.
#include "core/recognition/context_model.h"

#include "core/base/dense_layer.h"
#include "core/base/model_weights.h"
#include "core/base/simd.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The number of features per cell that these weights were fitted to.
constexpr int FITTED_FEATURE_COUNT = 67;

constexpr int LAYER_COUNT = 3;
constexpr int HIDDEN_SIZE = 72;
constexpr int SINGLE_STYLE_LOG_ODDS = 14; // under that role hypothesis, every digit is a given
constexpr int LEARNED_KEYS_SIZE = LEARNED_HEAD_COUNT * KEY_SIZE;
constexpr int MESSAGES_SIZE = HEAD_COUNT * MESSAGE_SIZE;
constexpr int STYLE_KEYS_SIZE = STYLE_HEAD_COUNT * KEY_SIZE;

typedef struct {
    float class_logits[4]; // empty, digit, notes and occluded
    float trust_logit;     // sets the temperature of the classifier's digit probabilities
    float partition_logit, inverse_logit; // given against entry
    float role_logits[ROLE_HYPOTHESIS_COUNT];
} cell_output;

static_assert(FITTED_FEATURE_COUNT == FEATURE_COUNT, "the features have changed: run make model");

constexpr float PRIOR_WEIGHT = 0.3F; // shrinks a mean of little weight towards zero

// Adds the output of a two-layer perceptron to `state`. Like the other functions here, it returns
// the position after the weights that it used.
ALWAYS_INLINE const network_weight *add_residual(const network_weight *weights, const float input[],
                                                 int input_size, float state[])
{
    float hidden[HIDDEN_SIZE];
    float residual[CONTEXT_STATE_SIZE];
    weights = apply_relu_layer(weights, input, input_size, hidden, HIDDEN_SIZE);
    weights = apply_dense_layer(weights, hidden, HIDDEN_SIZE, residual, CONTEXT_STATE_SIZE);
    for (int i = 0; i < CONTEXT_STATE_SIZE; i++)
        state[i] += residual[i];
    return weights;
}

VECTORIZED static const network_weight *compute_messages(const network_weight *weights,
                                                         context_model_scratch *scratch, int cell)
{
    float output[LEARNED_KEYS_SIZE + MESSAGES_SIZE];
    weights = apply_dense_layer(weights, scratch->state[cell], CONTEXT_STATE_SIZE, output,
                                LEARNED_KEYS_SIZE + MESSAGES_SIZE);
    for (int i = 0; i < LEARNED_KEYS_SIZE; i++)
        scratch->keys[i / KEY_SIZE][i % KEY_SIZE][cell] = output[i];
    for (int head = 0; head < HEAD_COUNT; head++) {
        const float *values = &output[LEARNED_KEYS_SIZE + MESSAGE_SIZE * head];
        scratch->outgoing[head][cell] =
            (head_message){values[0], values[1], values[2], 1} * sigmoid(values[3]);
        scratch->incoming[head][cell] = (head_message){};
    }
    return weights;
}

// Uses a Student's t kernel, whose heavy tails keep an outlier connected to the other cells.
VECTORIZED static void send_by_key(context_model_scratch *scratch, int head, int count, int source)
{
    float affinities[MAX_CELLS];
    for (int target = 0; target < count; target++) {
        float denominator = 1;
        for (int i = 0; i < KEY_SIZE; i++) {
            const float distance = scratch->keys[head][i][target] - scratch->keys[head][i][source];
            denominator += distance * distance;
        }
        affinities[target] = 1 / (denominator * denominator);
    }
    affinities[source] = 0;
    const head_message outgoing = scratch->outgoing[head][source];
    for (int target = 0; target < count; target++)
        scratch->incoming[head][target] += outgoing * affinities[target];
}

// Occlusions and highlights span adjacent cells or lines, and givens are often placed
// symmetrically.
static void send_by_relation(context_model_scratch *scratch, const grid_features *features,
                             int source)
{
    enum : uint8_t {
        ANY_CELL = KEYED_HEAD_COUNT,
        ADJACENT,
        IN_LINE,
        OPPOSITE,
        SAME_DIGIT,
        SAME_GLYPH
    };
    const int size = features->size;
    const int digit = get_observed_digit(&features->evidence[source]);
    for (int row = 0, target = 0; row < size; row++)
        for (int column = 0; column < size; column++, target++) {
            const int row_distance = abs(row - source / size);
            const int column_distance = abs(column - source % size);
            if (target == source)
                continue;
            scratch->incoming[ANY_CELL][target] += scratch->outgoing[ANY_CELL][source];
            if (row_distance <= 1 && column_distance <= 1)
                scratch->incoming[ADJACENT][target] += scratch->outgoing[ADJACENT][source];
            if (row_distance == 0 || column_distance == 0)
                scratch->incoming[IN_LINE][target] += scratch->outgoing[IN_LINE][source];
            if (target + source == size * size - 1)
                scratch->incoming[OPPOSITE][target] += scratch->outgoing[OPPOSITE][source];
            if (!digit || get_observed_digit(&features->evidence[target]) != digit)
                continue;
            const float distance = (1 - correlate_templates(&features->templates[source],
                                                            &features->templates[target])) /
                                   GLYPH_DISTANCE_SCALE;
            scratch->incoming[SAME_DIGIT][target] += scratch->outgoing[SAME_DIGIT][source];
            scratch->incoming[SAME_GLYPH][target] +=
                scratch->outgoing[SAME_GLYPH][source] / (1 + distance * distance);
        }
}

VECTORIZED static const network_weight *update_state(const network_weight *weights,
                                                     context_model_scratch *scratch, int cell)
{
    float input[CONTEXT_STATE_SIZE + MESSAGES_SIZE];
    memcpy(input, scratch->state[cell], sizeof scratch->state[cell]);
    for (int head = 0; head < HEAD_COUNT; head++) {
        head_message mean = scratch->incoming[head][cell];
        const float weight = mean[3];
        mean /= weight + PRIOR_WEIGHT;
        mean[3] = log1pf(weight) / 2;
        memcpy(&input[CONTEXT_STATE_SIZE + MESSAGE_SIZE * head], &mean, sizeof mean);
    }
    return add_residual(weights, input, CONTEXT_STATE_SIZE + MESSAGES_SIZE, scratch->state[cell]);
}

static const network_weight *run_layer(const network_weight *weights, const grid_features *features,
                                       context_model_scratch *scratch)
{
    const int count = features->size * features->size;
    const network_weight *update_weights = weights;
    const network_weight *next_weights = weights;
    for (int cell = 0; cell < count; cell++)
        update_weights = compute_messages(weights, scratch, cell);
    for (int cell = 0; cell < count; cell++) {
        for (int head = 0; head < KEYED_HEAD_COUNT; head++)
            send_by_key(scratch, head, count, cell);
        send_by_relation(scratch, features, cell);
    }
    for (int cell = 0; cell < count; cell++)
        next_weights = update_state(update_weights, scratch, cell);
    return next_weights;
}

static void apply_softmax(float values[], int count)
{
    float max_value = -INFINITY;
    float total = 0;
    for (int i = 0; i < count; i++)
        max_value = fmaxf(max_value, values[i]);
    for (int i = 0; i < count; i++)
        total += values[i] = expf(fmaxf(values[i] - max_value, -40));
    for (int i = 0; i < count; i++)
        values[i] /= total;
}

static cell_probabilities decode_output(cell_output output, const grid_features *features, int cell)
{
    const cell_evidence *evidence = &features->evidence[cell];
    apply_softmax(output.class_logits, 4);
    cell_probabilities probabilities = {
        .given_log_odds = {output.partition_logit, output.inverse_logit - output.partition_logit,
                           SINGLE_STYLE_LOG_ODDS},
        .classes = {output.class_logits[0], output.class_logits[1], 0, output.class_logits[2],
                    output.class_logits[3]},
        .handwritten = sigmoid(evidence->handwriting_log_odds)};
    // The classifiers have seen the handwriting that this model is fitted on, so it trusts them too
    // much. It may sharpen only the probabilities of print.
    const float gain = fminf(2 * sigmoid(output.trust_logit),
                             2 - sigmoid(HANDWRITING_SCALE * features->cells[cell].handwriting));
    for (int digit = 1; digit <= features->size; digit++)
        probabilities.digits[digit] = gain * logf(evidence->digit_probabilities[digit]);
    apply_softmax(&probabilities.digits[1], features->size);
    return probabilities;
}

VECTORIZED static const network_weight *embed_cell(const network_weight *weights,
                                                   const cell_features *features,
                                                   context_model_scratch *scratch, int cell)
{
    float input[FEATURE_COUNT];
    float keys[STYLE_KEYS_SIZE];
    memcpy(input, features, sizeof input);
    const float *style = &input[offsetof(cell_features, style) / sizeof *input];
    weights = apply_dense_layer(weights, style, STYLE_FEATURE_COUNT, keys, STYLE_KEYS_SIZE);
    for (int i = 0; i < STYLE_KEYS_SIZE; i++)
        scratch->keys[LEARNED_HEAD_COUNT + i / KEY_SIZE][i % KEY_SIZE][cell] = keys[i];
    memset(scratch->state[cell], 0, sizeof scratch->state[cell]);
    return add_residual(weights, input, FEATURE_COUNT, scratch->state[cell]);
}

void run_context_model(const grid_features *features, context_model_scratch *scratch,
                       cell_probabilities probabilities[],
                       float role_log_priors[ROLE_HYPOTHESIS_COUNT])
{
    const int count = features->size * features->size;
    const network_weight *const first_weights = get_model_weights("context.f32").data;
    const network_weight *weights = first_weights;
    for (int cell = 0; cell < count; cell++)
        weights = embed_cell(first_weights, &features->cells[cell], scratch, cell);
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        weights = run_layer(weights, features, scratch);
    memset(role_log_priors, 0, ROLE_HYPOTHESIS_COUNT * sizeof *role_log_priors);
    for (int cell = 0; cell < count; cell++) {
        float values[sizeof(cell_output) / sizeof(float)];
        cell_output output;
        apply_dense_layer(weights, scratch->state[cell], CONTEXT_STATE_SIZE, values,
                          sizeof values / sizeof *values);
        memcpy(&output, values, sizeof output);
        probabilities[cell] = decode_output(output, features, cell);
        for (int i = 0; i < ROLE_HYPOTHESIS_COUNT; i++)
            role_log_priors[i] += output.role_logits[i] / (float)count;
    }
}
