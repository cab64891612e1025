// One procedure for each evidence_type.
#include "core/pipeline/recognizer.h"

#include "core/inference/drawings/drawing_presence.h"
#include "core/pipeline/structure_evidence.h"
#include "core/recognition/cage_removal.h"
#include "core/recognition/debug_images.h"
#include "core/recognition/orientation.h"
#include "core/recognition/rotation.h"
#include "core/recognition/small_digits.h"
#include "core/recognition/structure.h"

#include <string.h>

void recognizer_start(grid_recognizer *recognizer, const image_pyramid *pyramid,
                      const grid_mesh *mesh, grid_observation *observation)
{
    notify_mesh_stage(recognizer->observer, pyramid, mesh);
    memset(observation, 0, sizeof *observation);
    observation->mesh = *mesh;
    rotate_mesh(&observation->mesh, find_levelling_rotation(mesh));
    extract_cell_images(&recognizer->images, pyramid, &observation->mesh);
    notify_cells_stage(recognizer->observer, "cut", &recognizer->images);
    observation->image_side = fminf((float)pyramid->page->width, (float)pyramid->page->height);
}

void recognizer_observe_cells(grid_recognizer *recognizer, grid_observation *observation)
{
    measure_features(&recognizer->images, &recognizer->cascade, &recognizer->features);
    observation_update_cells(observation, &recognizer->images, &recognizer->cascade,
                             &recognizer->features, &recognizer->scratch);
}

// Updates all that depends on the cell images, after they have changed.
static void observe_images(grid_recognizer *recognizer, grid_observation *observation)
{
    notify_cells_stage(recognizer->observer, "read", &recognizer->images);
    if (!observation->has_cells)
        return;
    recognizer_observe_cells(recognizer, observation);
    observation->structure.symbols =
        alphabet_get_symbols(recognizer->cascade.alphabet, observation->mesh.size);
}

static bool has_drawings(const structure_observation *structure)
{
    return structure->has_sites && has_probable_drawings(&structure->sites);
}

// With drawn constraints, there may be so few givens that notes and lines pass for small digits.
static void reset_cells(grid_recognizer *recognizer, const structure_observation *structure)
{
    if (!has_drawings(structure))
        magnify_small_digits(&recognizer->images);
    cascade_init(&recognizer->cascade);
}

[[nodiscard]] static nine_error start_cascade(grid_recognizer *recognizer, error_info *error)
{
    const nine_error error_code = classify_with_template_matching(
        recognizer->classifier, &recognizer->images, &recognizer->cascade, error);
    return error_code ? error_code
                      : classify_with_small_model(recognizer->classifier, &recognizer->images,
                                                  &recognizer->cascade, error);
}

// Completes the cascade after start_cascade() and sets `has_cells`, if the cells or the drawings
// may be those of a Sudoku.
[[nodiscard]] static nine_error complete_cascade(grid_recognizer *recognizer,
                                                 const plausibility_features *features,
                                                 grid_observation *observation, error_info *error)
{
    const structure_observation *structure = &observation->structure;
    observation->are_cells_plausible = run_plausibility_model(features) > 0;
    observation->has_cells =
        observation->are_cells_plausible || structure->has_cages || has_drawings(structure);
    if (!observation->has_cells)
        return NINE_OK;
    return classify_uncertain_with_large_model(recognizer->classifier, &recognizer->images,
                                               &recognizer->cascade, error);
}

// Arrowheads and the corners of lines resemble rotated digits, so other glyphs must show the
// orientation.
static bool can_find_orientation(const cell_images *images, const structure_observation *structure)
{
    constexpr int MIN_GLYPH_COUNT = 3;
    if (!has_drawings(structure))
        return true;
    const cell_set drawn_cells = find_drawn_cells(&structure->sites);
    int glyph_count = 0;
    for (int cell = 0; cell < mesh_get_cell_count(&images->mesh); cell++)
        glyph_count += !has_cell(drawn_cells, cell) &&
                       2 * images->cells[cell].dark_contrast > images->contrast;
    return glyph_count >= MIN_GLYPH_COUNT;
}

nine_error recognizer_probe_cells(grid_recognizer *recognizer, grid_observation *observation,
                                  plausibility_features *features, error_info *error)
{
    reset_cells(recognizer, &observation->structure);
    int rotation = 0;
    nine_error error_code = NINE_OK;
    if (!match_page_exemplars(&recognizer->exemplars, &recognizer->images, &recognizer->cascade) &&
        can_find_orientation(&recognizer->images, &observation->structure))
        error_code = rotate_upright(recognizer->classifier, &recognizer->images,
                                    &recognizer->cascade, &rotation, error);
    if (rotation > 0) // any edges were classified in another orientation
        observation->structure.has_sites = false;
    if (!error_code)
        error_code = start_cascade(recognizer, error);
    if (!error_code)
        *features = measure_plausibility_features(&recognizer->images, &recognizer->cascade,
                                                  observation->mesh_log_odds,
                                                  rotation >= FIRST_MIRRORED_ROTATION);
    return error_code;
}

[[nodiscard]] static nine_error fetch_digits(grid_recognizer *recognizer,
                                             grid_observation *observation, error_info *error)
{
    observation->were_digits_requested = true;
    plausibility_features features;
    nine_error error_code = recognizer_probe_cells(recognizer, observation, &features, error);
    if (!error_code)
        error_code = complete_cascade(recognizer, &features, observation, error);
    if (!error_code)
        observe_images(recognizer, observation);
    return error_code;
}

// The test errs towards drawn rules, since missing them costs more than looking in vain.
[[nodiscard]] static nine_error
screen_structure(const cell_images *images, structure_observation *structure, error_info *error)
{
    float log_odds = 0;
    const nine_error error_code =
        detect_drawn_rules(images->pyramid, &images->mesh, &log_odds, error);
    structure->was_screened = true;
    structure->may_have_rules = log_odds > -1;
    return error_code;
}

[[nodiscard]] static nine_error fetch_structure(grid_recognizer *recognizer,
                                                grid_observation *observation, error_info *error)
{
    nine_error error_code = observe_structure(recognizer->classifier, &recognizer->images,
                                              &observation->structure, error);
    if (error_code || !observation->structure.has_cages)
        return error_code;
    observation->were_digits_requested = true;
    reset_cells(recognizer, &observation->structure);
    if ((error_code = start_cascade(recognizer, error)))
        return error_code;
    const plausibility_features features = measure_plausibility_features(
        &recognizer->images, &recognizer->cascade, observation->mesh_log_odds, false);
    error_code = complete_cascade(recognizer, &features, observation, error);
    if (!error_code)
        observe_images(recognizer, observation);
    return error_code;
}

[[nodiscard]] static nine_error reclassify_cells(grid_recognizer *recognizer,
                                                 const cascade_stage stages[],
                                                 grid_observation *observation, error_info *error)
{
    for (int cell = 0; cell < mesh_get_cell_count(&observation->mesh); cell++) {
        const nine_error error_code =
            classify_cell_to_stage(recognizer->classifier, &recognizer->images, cell, stages[cell],
                                   &recognizer->cascade, error);
        if (error_code)
            return error_code;
    }
    recognizer_observe_cells(recognizer, observation);
    return NINE_OK;
}

nine_error fetch_evidence(grid_recognizer *recognizer, const evidence_request *request,
                          grid_observation *observation, error_info *error)
{
    switch (request->type) {
    case EVIDENCE_SCREENING:
        return screen_structure(&recognizer->images, &observation->structure, error);
    case EVIDENCE_DIGITS:
        return fetch_digits(recognizer, observation, error);
    case EVIDENCE_STRUCTURE:
        return fetch_structure(recognizer, observation, error);
    case EVIDENCE_RECLASSIFICATION:
        return reclassify_cells(recognizer, request->stages, observation, error);
    case EVIDENCE_NONE:
        break;
    }
    return NINE_OK;
}

nine_error fetch_notes(const grid_recognizer *recognizer, const grid_result *result,
                       notes_observation *notes, error_info *error)
{
    const constraint_set *constraints = &result->constraints;
    digit_board digits = {};
    cell_set note_cells = {};
    for (int cell = 0; cell < constraints->cell_count; cell++) {
        digits.digit[cell] = (uint8_t)result->cells[cell].digit;
        if (result->cells[cell].cell_class == NINE_NOTES && constraints->size <= CLASSIC_SIZE)
            add_cell(&note_cells, cell);
    }
    return recognize_notes(recognizer->classifier, &recognizer->images, constraints, &digits,
                           note_cells, notes, error);
}

void recognizer_load_frame(grid_recognizer *recognizer, const image_pyramid *frame,
                           const grid_mesh *mesh, const puzzle_spec *spec)
{
    extract_cell_images(&recognizer->images, frame, mesh);
    if (spec->rule_flags & RULE_KILLER)
        erase_cage_marks(&recognizer->images, spec->sums);
    if (!spec->constraints.count)
        magnify_small_digits(&recognizer->images);
}
