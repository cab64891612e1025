// A two-dimensional convolution with 8-bit weights, evaluated in floating point.
#ifndef NINE_BASE_CONVOLUTION_H
#define NINE_BASE_CONVOLUTION_H

#include <stddef.h>
#include <stdint.h>

constexpr int CONVOLUTION_GROUP_SIZE = 16;  // output channels; their count is a multiple of this
constexpr int MAX_CONVOLUTION_INPUTS = 720; // the kernel's area times the input channels

// A view of a square map with interleaved channels. It may be the interior of a padded map.
typedef struct {
    float *values; // of the top left position
    int side;      // in positions
    int channel_count;
    ptrdiff_t row_stride; // in floats
} feature_map;

static inline float *get_features(const feature_map *map, int row, int column)
{
    return map->values + row * map->row_stride + (ptrdiff_t)column * map->channel_count;
}

typedef struct {
    int kernel_size, stride, dilation;
    int padding;    // positions that are read beyond each side of the input, and must exist
    bool is_linear; // it has no ReLU
} convolution_shape;

// Adds the convolution of `input` and a bias to `output`, and then applies a ReLU. `output` must
// therefore be initialized, to zeros or to a residual.
//
// `weights` is aligned for floats. It has a float bias for each output channel, a float scale for
// each, and then int8 values in the order [group][kernel row][kernel column][input][group member].
// Returns the address that follows them.
const void *apply_convolution(const void *weights, const convolution_shape *shape,
                              const feature_map *input, const feature_map *output);

#endif
