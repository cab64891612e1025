// The detector's candidates and their features, for models/training/mesh_samples.py.
//
// Each measure_*() function writes one row of `features` for each of `count` meshes, and returns
// the number of floats in a row. `page` may be nullptr if `count` is 0.
#include "library.h"

#include "core/detection/cut_off_subgrid.h"
#include "core/detection/detector.h"
#include "core/detection/mesh_model.h"
#include "core/pipeline/recognizer.h"

#include <stdlib.h>

// Writes the first `capacity` candidates of `page` to `meshes`, and returns their number.
int list_candidate_meshes(const image_buffer *page, grid_mesh meshes[], int capacity)
{
    image_pyramid pyramid = build_pyramid(page);
    error_info error;
    grid_detector *detector = detector_new(&pyramid);
    if (!detector)
        abort();
    int count = 0;
    while (count < capacity && !detector_next_mesh(detector, &meshes[count], &error))
        count++;
    detector_free(detector);
    pyramid_free(&pyramid);
    return count;
}

// A row is a mesh_features, followed by 1 if the mesh is cut off and 0 otherwise.
int measure_geometry(const image_buffer *page, const grid_mesh meshes[], int count, void *features)
{
    struct {
        mesh_features features;
        float is_cut_off;
    } *rows = features;
    if (count) {
        image_pyramid pyramid = build_pyramid(page);
        for (int i = 0; i < count; i++) {
            measure_mesh_features(&pyramid, &meshes[i], &rows[i].features);
            rows[i].is_cut_off = (float)is_mesh_cut_off(&pyramid, &meshes[i]);
        }
        pyramid_free(&pyramid);
    }
    return sizeof *rows / sizeof(float);
}

// A row is a plausibility_features whose `mesh_log_odds` is 0.
int measure_cell_classes(const image_buffer *page, const grid_mesh meshes[], int count,
                         plausibility_features features[])
{
    static grid_recognizer recognizer;
    static grid_observation observation;
    static const stage_observer observer;
    if (count) {
        image_pyramid pyramid = build_pyramid(page);
        error_info error;
        recognizer.classifier = get_classifier();
        recognizer.observer = &observer;
        for (int i = 0; i < count; i++) {
            recognizer_start(&recognizer, &pyramid, &meshes[i], &observation);
            if (recognizer_probe_cells(&recognizer, &observation, &features[i], &error))
                abort();
        }
        pyramid_free(&pyramid);
    }
    return sizeof *features / sizeof(float);
}
