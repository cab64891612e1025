// A stem of strided convolutions reduces the input to one position for each site. Residual blocks
// then exchange information between the sites, and a 1 x 1 convolution gives the outputs.
#include "core/recognition/structure_network.h"

#include "core/base/model_weights.h"
#include "core/recognition/structure_input.h"

#include <stdlib.h>
#include <string.h>

constexpr int PATCH_SIDE = 4;           // luma pixels of one input position
constexpr float INPUT_SCALE = 1.F / 64; // from a plane's value to the network's input
constexpr int MAX_STEM_LAYERS = 3;      // the first has a 2 x 2 kernel; the others halve the map
constexpr int MAX_BLOCKS = 6;
constexpr int MAX_DILATION = 4;
constexpr int MAX_CHANNELS = 80;
constexpr int SITE_CLASSES_PER_AXIS = 4; // margin, border, cell center and inner line

typedef struct {
    const char *file_name;
    int resolution;
    bool has_chroma;
    int stem_layer_count, stem_channels[MAX_STEM_LAYERS];
    int block_count, dilations[MAX_BLOCKS];
    bool has_global_context[MAX_BLOCKS];
    int output_count;
} network_architecture;

static const network_architecture ARCHITECTURES[] = {
    [STRUCTURE_NETWORK_FULL] = {.file_name = "structure.i8",
                                .resolution = STRUCTURE_LUMA_RESOLUTION,
                                .has_chroma = true,
                                .stem_layer_count = 3,
                                .stem_channels = {32, 48, 80},
                                .block_count = 6,
                                .dilations = {1, 2, 1, 4, 2, 1},
                                .has_global_context = {[2] = true, [4] = true},
                                .output_count = 96},
    [STRUCTURE_NETWORK_GATE] = {.file_name = "structure_gate.i8",
                                .resolution = STRUCTURE_GATE_RESOLUTION,
                                .stem_layer_count = 2,
                                .stem_channels = {16, 32},
                                .block_count = 1,
                                .dilations = {1},
                                .output_count = 16},
};

// The zeroed maps of one forward pass. `values` is null in any that could not be allocated.
typedef struct {
    int8_t *planes;
    feature_map stem_inputs[MAX_STEM_LAYERS];
    feature_map sites[2]; // including a padding of MAX_DILATION
} network_buffers;

static feature_map allocate_map(int side, int channel_count)
{
    const ptrdiff_t row_stride = (ptrdiff_t)side * channel_count;
    return (feature_map){calloc((size_t)(side * row_stride), sizeof(float)), side, channel_count,
                         row_stride};
}

static bool allocate_buffers(const network_architecture *network, int size,
                             network_buffers *buffers)
{
    const int plane_side = (size + 2) * network->resolution;
    buffers->planes = malloc((size_t)plane_side * (size_t)plane_side * 3 / 2);
    bool is_allocated = buffers->planes;
    int side = plane_side / PATCH_SIDE;
    int channel_count = PATCH_SIDE * PATCH_SIDE * (network->has_chroma ? 3 : 2) / 2;
    for (int i = 0; i < network->stem_layer_count; i++) {
        buffers->stem_inputs[i] = allocate_map(side, channel_count);
        is_allocated &= buffers->stem_inputs[i].values != nullptr;
        side = i ? side / 2 : side - 1;
        channel_count = network->stem_channels[i];
    }
    for (int i = 0; i < 2; i++) {
        buffers->sites[i] = allocate_map(side + 2 * MAX_DILATION, channel_count);
        is_allocated &= buffers->sites[i].values != nullptr;
    }
    return is_allocated;
}

static void free_buffers(network_buffers *buffers)
{
    free(buffers->planes);
    for (int i = 0; i < MAX_STEM_LAYERS; i++)
        free(buffers->stem_inputs[i].values);
    free(buffers->sites[0].values);
    free(buffers->sites[1].values);
}

// Copies each square of `patch_side` pixels of `plane` to the channels from `first_channel`.
static void copy_patches(const int8_t *plane, int patch_side, int first_channel,
                         const feature_map *input)
{
    for (int y = 0; y < input->side * patch_side; y++) {
        float *features =
            get_features(input, y / patch_side, 0) + first_channel + y % patch_side * patch_side;
        for (int column = 0; column < input->side; column++, features += input->channel_count)
            for (int x = 0; x < patch_side; x++)
                features[x] = INPUT_SCALE * (float)*plane++;
    }
}

static void prepare_input(const network_architecture *network, const image_pyramid *pyramid,
                          const grid_mesh *mesh, const network_buffers *buffers)
{
    const feature_map *input = &buffers->stem_inputs[0];
    sample_structure_luma(pyramid, mesh, network->resolution, buffers->planes);
    copy_patches(buffers->planes, PATCH_SIDE, 0, input);
    if (!network->has_chroma)
        return;
    constexpr int CHROMA_PATCH_AREA = PATCH_SIDE * PATCH_SIDE / 4;
    sample_structure_chroma(pyramid, mesh, buffers->planes);
    for (int i = 0; i < 2; i++)
        copy_patches(buffers->planes + (ptrdiff_t)i * CHROMA_PATCH_AREA * input->side * input->side,
                     PATCH_SIDE / 2, (4 + i) * CHROMA_PATCH_AREA, input);
}

static int get_site_class(int index, int side)
{
    const int distance = index < side / 2 ? index : side - 1 - index;
    return distance < 2 ? distance : 2 + distance % 2;
}

// Sets each site to the embedding of its row's and column's classes. Returns the next weights.
static const void *embed_site_classes(const float *embeddings, const feature_map *sites)
{
    const ptrdiff_t count = sites->channel_count;
    for (int row = 0; row < sites->side; row++)
        for (int column = 0; column < sites->side; column++) {
            const int site_class = get_site_class(row, sites->side) * SITE_CLASSES_PER_AXIS +
                                   get_site_class(column, sites->side);
            memcpy(get_features(sites, row, column), embeddings + site_class * count,
                   (size_t)count * sizeof(float));
        }
    return embeddings + count * SITE_CLASSES_PER_AXIS * SITE_CLASSES_PER_AXIS;
}

// Computes `context` from the mean and maximum of each channel, so that a site can be compared
// with the style of the whole grid. Returns the next weights.
static const void *compute_global_context(const void *weights, const feature_map *sites,
                                          float context[])
{
    const int count = sites->channel_count;
    float pooled[2 * MAX_CHANNELS] = {}, hidden[MAX_CHANNELS] = {};
    const float site_weight = 1 / (float)(sites->side * sites->side);
    for (int site = 0; site < sites->side * sites->side; site++) {
        const float *features = get_features(sites, site / sites->side, site % sites->side);
        for (int k = 0; k < count; k++) {
            pooled[k] += site_weight * features[k];
            pooled[count + k] = features[k] > pooled[count + k] ? features[k] : pooled[count + k];
        }
    }
    const feature_map hidden_map = {hidden, 1, count, 0};
    weights = apply_convolution(weights, &(convolution_shape){1, 1, 1, 0, false},
                                &(feature_map){pooled, 1, 2 * count, 0}, &hidden_map);
    return apply_convolution(weights, &(convolution_shape){1, 1, 1, 0, true}, &hidden_map,
                             &(feature_map){context, 1, count, 0});
}

static void copy_residual(const feature_map *input, const float context[],
                          const feature_map *output)
{
    for (int row = 0; row < input->side; row++)
        for (int column = 0; column < input->side; column++) {
            const float *source = get_features(input, row, column);
            float *target = get_features(output, row, column);
            for (int k = 0; k < input->channel_count; k++)
                target[k] = source[k] + context[k];
        }
}

static void run_layers(const network_architecture *network, const network_buffers *buffers,
                       const feature_map *outputs)
{
    feature_map sites[2];
    for (int i = 0; i < 2; i++) {
        sites[i] = buffers->sites[i];
        sites[i].values = get_features(&sites[i], MAX_DILATION, MAX_DILATION);
        sites[i].side = outputs->side;
    }
    const void *weights = embed_site_classes(get_model_weights(network->file_name).data, &sites[0]);
    for (int i = 0; i < network->stem_layer_count; i++) {
        const convolution_shape shape = {i ? 3 : 2, i ? 2 : 1, 1, 0, false};
        const bool is_last = i + 1 == network->stem_layer_count;
        weights = apply_convolution(weights, &shape, &buffers->stem_inputs[i],
                                    is_last ? &sites[0] : &buffers->stem_inputs[i + 1]);
    }
    for (int i = 0; i < network->block_count; i++) {
        const feature_map *input = &sites[i % 2], *output = &sites[1 - i % 2];
        float context[MAX_CHANNELS] = {};
        if (network->has_global_context[i])
            weights = compute_global_context(weights, input, context);
        copy_residual(input, context, output);
        const convolution_shape shape = {3, 1, network->dilations[i], network->dilations[i], false};
        weights = apply_convolution(weights, &shape, input, output);
    }
    apply_convolution(weights, &(convolution_shape){1, 1, 1, 0, true},
                      &sites[network->block_count % 2], outputs);
}

nine_error run_structure_network(structure_network_id network, const image_pyramid *pyramid,
                                 const grid_mesh *mesh, feature_map *outputs, error_info *error)
{
    const network_architecture *architecture = &ARCHITECTURES[network];
    network_buffers buffers = {};
    *outputs = (feature_map){};
    if (allocate_buffers(architecture, mesh->size, &buffers))
        *outputs = allocate_map(2 * mesh->size + 3, architecture->output_count);
    if (outputs->values) {
        prepare_input(architecture, pyramid, mesh, &buffers);
        run_layers(architecture, &buffers, outputs);
    }
    free_buffers(&buffers);
    if (!outputs->values)
        return set_allocation_error(error, 0,
                                    "the structure network's feature maps of a %d x %d grid",
                                    mesh->size, mesh->size);
    return NINE_OK;
}
