// The file has the least and the greatest value of each input, followed by the networks. Each has
// two hidden layers of equal width.
#include "core/base/ensemble.h"

#include "core/base/clamp.h"
#include "core/base/dense_layer.h"
#include "core/base/model_weights.h"

constexpr int MEMBER_COUNT = 5;
constexpr int HIDDEN_COUNT = 32;

void run_ensemble(const char *file_name, const void *inputs, size_t input_size, void *outputs,
                  size_t output_size)
{
    const int input_count = (int)(input_size / sizeof(float));
    const int output_count = (int)(output_size / sizeof(float));
    const network_weight *weights = get_model_weights(file_name).data;

    // A perceptron extrapolates arbitrarily, so the inputs are clamped to the range of its
    // training.
    float clamped[MAX_ENSEMBLE_INPUT_SIZE / sizeof(float)];
    memcpy(clamped, inputs, input_size);
    for (int i = 0; i < input_count; i++)
        clamped[i] = clamp(clamped[i], weights[i], weights[input_count + i]);
    weights += (ptrdiff_t)2 * input_count;

    float means[MAX_ENSEMBLE_OUTPUT_SIZE / sizeof(float)] = {};
    for (int member = 0; member < MEMBER_COUNT; member++) {
        float first[HIDDEN_COUNT], second[HIDDEN_COUNT];
        weights = apply_relu_layer(weights, clamped, input_count, first, HIDDEN_COUNT);
        weights = apply_relu_layer(weights, first, HIDDEN_COUNT, second, HIDDEN_COUNT);
        weights = apply_dense_layer(weights, second, HIDDEN_COUNT, first, output_count);
        for (int i = 0; i < output_count; i++)
            means[i] += first[i] / MEMBER_COUNT;
    }
    memcpy(outputs, means, output_size);
}
