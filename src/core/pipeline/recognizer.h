// Fetches evidence about one grid from its image, and adds it to an observation.
#ifndef NINE_PIPELINE_RECOGNIZER_H
#define NINE_PIPELINE_RECOGNIZER_H

#include "core/base/observer.h"
#include "core/inference/grid_result.h"
#include "core/inference/plausibility.h"
#include "core/recognition/template_matching.h"

// Only `classifier`, `observer` and `exemplars.count` need initialization. Too large for the stack.
typedef struct {
    const cell_classifier *classifier;
    const stage_observer *observer;
    page_exemplars exemplars;
    cell_images images;
    cascade_state cascade;
    grid_features features;
    context_model_scratch scratch;
} grid_recognizer;

// Extracts the cell images of `mesh`, and resets `observation` to one without cells. `pyramid` must
// outlive all later calls for this grid.
void recognizer_start(grid_recognizer *recognizer, const image_pyramid *pyramid,
                      const grid_mesh *mesh, grid_observation *observation);

// The first half of EVIDENCE_DIGITS: makes the cell images upright, classifies them with the small
// model, and measures `features` from that. Fails only if the classifier does.
[[nodiscard]] nine_error recognizer_probe_cells(grid_recognizer *recognizer,
                                                grid_observation *observation,
                                                plausibility_features *features, error_info *error);

// Adds the evidence of `request->type` to `observation`. Fails only if the classifier does.
[[nodiscard]] nine_error fetch_evidence(grid_recognizer *recognizer,
                                        const evidence_request *request,
                                        grid_observation *observation, error_info *error);

// Recognizes the candidates in the cells that `result` classifies as notes, in a grid up to 9 x 9.
[[nodiscard]] nine_error fetch_notes(const grid_recognizer *recognizer, const grid_result *result,
                                     notes_observation *notes, error_info *error);

// Replaces the cell images by those of an upright `mesh` in another frame of a video. The
// classifications are kept.
void recognizer_load_frame(grid_recognizer *recognizer, const image_pyramid *frame,
                           const grid_mesh *mesh, const puzzle_spec *spec);

// Stores the evidence about the cells, as they have been classified so far, in `observation`.
void recognizer_observe_cells(grid_recognizer *recognizer, grid_observation *observation);

#endif
