// Gives Python the inputs and the raw outputs of the structure network and of its gate.
#include "core/recognition/structure_input.h"
#include "core/recognition/structure_network.h"

#include <stdlib.h>
#include <string.h>

// Sets the planes of structure_input.h. Returns a nine_error.
int sample_structure_planes(const image_buffer *page, const grid_mesh *mesh, int8_t luma[],
                            int8_t chroma[], int8_t gate_luma[])
{
    image_pyramid pyramid;
    const nine_error error_code = pyramid_build(&pyramid, page, &(error_info){});
    if (error_code)
        return error_code;
    sample_structure_luma(&pyramid, mesh, STRUCTURE_LUMA_RESOLUTION, luma);
    sample_structure_chroma(&pyramid, mesh, chroma);
    sample_structure_luma(&pyramid, mesh, STRUCTURE_GATE_RESOLUTION, gate_luma);
    pyramid_free(&pyramid);
    return NINE_OK;
}

// Sets `values` to the outputs of a structure_network_id, as [row][column][channel]. Returns a
// nine_error.
int compute_structure_outputs(int network, const image_buffer *page, const grid_mesh *mesh,
                              float values[])
{
    image_pyramid pyramid;
    feature_map outputs;
    error_info error;
    nine_error error_code = pyramid_build(&pyramid, page, &error);
    if (error_code)
        return error_code;
    error_code = run_structure_network(network, &pyramid, mesh, &outputs, &error);
    if (!error_code)
        memcpy(values, outputs.values, (size_t)(outputs.side * outputs.row_stride) * sizeof(float));
    free(outputs.values);
    pyramid_free(&pyramid);
    return error_code;
}
