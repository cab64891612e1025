// Fully connected layers for the small neural networks in src/core.
//
// A layer's parameters are `output_count` biases, followed by one row of `output_count` weights for
// each input.
#ifndef NINE_BASE_DENSE_LAYER_H
#define NINE_BASE_DENSE_LAYER_H

#include "core/base/simd.h"

#include <stddef.h>
#include <string.h>

constexpr int DENSE_LANE_COUNT = 8;  // floats in a dense_vector
constexpr int MAX_DENSE_VECTORS = 3; // accumulators that are kept in registers

// A float that may alias the bytes of a file embedded from models/weights.
typedef float network_weight [[gnu::may_alias]];
static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the weight files are little-endian");

typedef float dense_vector [[gnu::vector_size(DENSE_LANE_COUNT * sizeof(float))]];

// Computes `vector_count` * DENSE_LANE_COUNT consecutive outputs of a layer. `weights` points to
// the bias of the first one, and `output_count` is the row stride. The vectors are explicit because
// the compiler would vectorize across the inputs instead, which is several times slower.
ALWAYS_INLINE void compute_output_block(const network_weight *weights, const float inputs[],
                                        int input_count, float outputs[], int output_count,
                                        int vector_count)
{
    dense_vector sums[MAX_DENSE_VECTORS];
    for (int v = 0; v < vector_count; v++)
        memcpy(&sums[v], weights + (ptrdiff_t)v * DENSE_LANE_COUNT, sizeof *sums);
    for (int i = 0; i < input_count; i++) {
        weights += output_count;
        for (int v = 0; v < vector_count; v++) {
            dense_vector row;
            memcpy(&row, weights + (ptrdiff_t)v * DENSE_LANE_COUNT, sizeof row);
            sums[v] += inputs[i] * row;
        }
    }
    for (int v = 0; v < vector_count; v++)
        memcpy(outputs + (ptrdiff_t)v * DENSE_LANE_COUNT, &sums[v], sizeof *sums);
}

// Applies the layer at `weights` to `inputs`, with no activation function. `outputs` must not
// overlap `inputs`. Returns the address of the next layer's parameters.
ALWAYS_INLINE const network_weight *apply_dense_layer(const network_weight *weights,
                                                      const float inputs[], int input_count,
                                                      float *restrict outputs, int output_count)
{
    int index = 0;
#pragma GCC unroll 3
    for (int vector_count = MAX_DENSE_VECTORS; vector_count > 0; vector_count--) {
        const int block_size = vector_count * DENSE_LANE_COUNT;
        for (; index + block_size <= output_count; index += block_size)
            compute_output_block(weights + index, inputs, input_count, outputs + index,
                                 output_count, vector_count);
    }
    for (; index < output_count; index++) {
        outputs[index] = weights[index];
        for (int i = 0; i < input_count; i++)
            outputs[index] += inputs[i] * weights[(i + 1) * output_count + index];
    }
    return weights + (ptrdiff_t)(input_count + 1) * output_count;
}

// Like apply_dense_layer(), followed by a ReLU.
ALWAYS_INLINE const network_weight *apply_relu_layer(const network_weight *weights,
                                                     const float inputs[], int input_count,
                                                     float *restrict outputs, int output_count)
{
    weights = apply_dense_layer(weights, inputs, input_count, outputs, output_count);
    for (int i = 0; i < output_count; i++)
        outputs[i] = outputs[i] > 0 ? outputs[i] : 0;
    return weights;
}

#endif
