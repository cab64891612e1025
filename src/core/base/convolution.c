// Computes a convolution in tiles of a few positions and one group of channels, which fit in
// vector registers.
#include "core/base/convolution.h"

#include "core/base/dense_layer.h"

#include <math.h>

constexpr int TILE_POSITIONS = 4;
constexpr int GROUP_VECTORS = CONVOLUTION_GROUP_SIZE / DENSE_LANE_COUNT;

// The dequantized kernel of one group of output channels.
typedef struct {
    alignas(dense_vector) float values[MAX_CONVOLUTION_INPUTS][CONVOLUTION_GROUP_SIZE];
    const network_weight *biases;
    int first_channel;
} group_kernel;

typedef float tile_values[TILE_POSITIONS][CONVOLUTION_GROUP_SIZE];

// Sets `products` for the positions whose first inputs are at `origins`. The vectors are explicit,
// and the loops over them unrolled, so that the sums stay in registers.
ALWAYS_INLINE void multiply_tile(const group_kernel *kernel, const convolution_shape *shape,
                                 const feature_map *input,
                                 const float *const origins[TILE_POSITIONS], tile_values products)
{
    dense_vector sums[TILE_POSITIONS][GROUP_VECTORS] = {};
    const float (*weights)[CONVOLUTION_GROUP_SIZE] = kernel->values;
    for (int row = 0; row < shape->kernel_size; row++)
        for (int column = 0; column < shape->kernel_size; column++) {
            const ptrdiff_t start =
                get_features(input, row * shape->dilation, column * shape->dilation) -
                input->values;
            for (ptrdiff_t i = start; i < start + input->channel_count; i++, weights++) {
#pragma GCC unroll 8
                for (int k = 0; k < TILE_POSITIONS * GROUP_VECTORS; k++) {
                    const int position = k / GROUP_VECTORS, v = k % GROUP_VECTORS;
                    dense_vector factors;
                    memcpy(&factors, &(*weights)[(ptrdiff_t)v * DENSE_LANE_COUNT], sizeof factors);
                    sums[position][v] += origins[position][i] * factors;
                }
            }
        }
    memcpy(products, sums, sizeof sums);
}

VECTORIZED static void convolve_group(const group_kernel *kernel, const convolution_shape *shape,
                                      const feature_map *input, const feature_map *output)
{
    const int position_count = output->side * output->side;
    const float minimum = shape->is_linear ? -INFINITY : 0;
    float biases[CONVOLUTION_GROUP_SIZE];
    memcpy(biases, kernel->biases, sizeof biases);
    for (int first = 0; first < position_count; first += TILE_POSITIONS) {
        // The last tile repeats its first position where it extends past the map.
        const float *origins[TILE_POSITIONS];
        float *targets[TILE_POSITIONS];
        for (int i = 0; i < TILE_POSITIONS; i++) {
            const int position = first + i < position_count ? first + i : first;
            const int row = position / output->side, column = position % output->side;
            origins[i] = get_features(input, row * shape->stride - shape->padding,
                                      column * shape->stride - shape->padding);
            targets[i] = get_features(output, row, column) + kernel->first_channel;
        }
        tile_values products;
        multiply_tile(kernel, shape, input, origins, products);
        for (int i = 0; i < TILE_POSITIONS && first + i < position_count; i++)
            for (int k = 0; k < CONVOLUTION_GROUP_SIZE; k++) {
                const float sum = targets[i][k] + biases[k] + products[i][k];
                targets[i][k] = sum > minimum ? sum : minimum;
            }
    }
}

const void *apply_convolution(const void *weights, const convolution_shape *shape,
                              const feature_map *input, const feature_map *output)
{
    const int input_count = shape->kernel_size * shape->kernel_size * input->channel_count;
    const network_weight *biases = weights, *scales = biases + output->channel_count;
    const int8_t *quantized = (const int8_t *)(scales + output->channel_count);
    for (int first = 0; first < output->channel_count; first += CONVOLUTION_GROUP_SIZE) {
        group_kernel kernel;
        kernel.biases = biases + first;
        kernel.first_channel = first;
        for (int i = 0; i < input_count; i++, quantized += CONVOLUTION_GROUP_SIZE)
            for (int k = 0; k < CONVOLUTION_GROUP_SIZE; k++)
                kernel.values[i][k] = (float)quantized[k] * scales[first + k];
        convolve_group(&kernel, shape, input, output);
    }
    return quantized;
}
