// Classifies the cells of a labeled grid, for models/training/grid_samples.py. classify_grid() sets
// the current grid, which the other functions measure.
#include "library.h"

#include "core/inference/mistake_model.h"
#include "core/pipeline/recognizer.h"
#include "core/recognition/template_matching.h"

#include <stdlib.h>
#include <string.h>

static grid_recognizer recognizer;
static grid_observation observation;

// Inference requests a later stage for a cell that is uncertain or differs from the solution.
static cascade_stage select_stage(int cell, int correct_digit)
{
    const cell_evidence evidence =
        compute_cell_evidence(&recognizer.images, &recognizer.cascade, cell);
    const int digit = get_observed_digit(&evidence);
    const bool is_suspect =
        digit != correct_digit ||
        evidence.digit * evidence.digit_probabilities[digit] < MODERATE_CONFIDENCE;
    return digit && is_suspect ? STAGE_AUGMENTED : STAGE_UNCLASSIFIED;
}

// `mesh` is upright. `sums` has the cage sum in each cell,
// or is nullptr. Cells are reclassified unless `solution` is nullptr.
void classify_grid(const image_buffer *page, const grid_mesh *mesh, const uint8_t sums[],
                   int constraint_count, const uint8_t solution[])
{
    static puzzle_spec spec;
    const int cell_count = mesh_get_cell_count(mesh);
    spec.rule_flags = sums ? RULE_KILLER : 0;
    spec.constraints.count = constraint_count;
    if (sums)
        memcpy(spec.sums, sums, (size_t)cell_count);
    image_pyramid pyramid = build_pyramid(page);
    recognizer_load_frame(&recognizer, &pyramid, mesh, &spec);

    const cell_classifier *classifier = get_classifier();
    cell_images *images = &recognizer.images;
    cascade_state *cascade = &recognizer.cascade;
    error_info error;
    cascade_init(cascade);
    if (classify_with_template_matching(classifier, images, cascade, &error) ||
        classify_with_small_model(classifier, images, cascade, &error) ||
        classify_uncertain_with_large_model(classifier, images, cascade, &error))
        abort();
    for (int cell = 0; solution && cell < cell_count; cell++)
        if (classify_cell_to_stage(classifier, images, cell, select_stage(cell, solution[cell]),
                                   cascade, &error))
            abort();
    measure_features(images, cascade, &recognizer.features);
    pyramid_free(&pyramid);
}

// Writes the context model's inputs. `correlations` has a row for each cell.
void get_context_inputs(cell_features features[], float digit_probabilities[],
                        int8_t observed_digits[], float correlations[])
{
    const grid_features *grid = &recognizer.features;
    const int cell_count = grid->size * grid->size;
    memcpy(features, grid->cells, (size_t)cell_count * sizeof *features);
    for (int cell = 0; cell < cell_count; cell++) {
        for (int digit = 1; digit <= grid->size; digit++)
            *digit_probabilities++ = grid->evidence[cell].digit_probabilities[digit];
        observed_digits[cell] = (int8_t)get_observed_digit(&grid->evidence[cell]);
        for (int other = 0; other < cell_count; other++)
            *correlations++ = correlate_templates(&grid->templates[cell], &grid->templates[other]);
    }
}

void get_context_outputs(cell_probabilities cells[], float role_log_priors[ROLE_HYPOTHESIS_COUNT])
{
    run_context_model(&recognizer.features, &recognizer.scratch, cells, role_log_priors);
}

// Writes a row for each entry that is recognized as a digit, and for each correct digit that is not
// the observed one. `is_misread` is whether the player wrote that correct digit. Returns the number
// of rows.
int list_mistake_examples(const uint8_t entries[], const uint8_t solution[],
                          mistake_features features[], bool is_misread[])
{
    observation_update_cells(&observation, &recognizer.images, &recognizer.cascade,
                             &recognizer.features, &recognizer.scratch);
    const int size = observation.mesh.size;
    digit_board solution_board = {};
    memcpy(solution_board.digit, solution, (size_t)size * (size_t)size);
    const solved_cells grid = {size * size, observation.cells, observation.glyphs, &solution_board};
    for (int cell = 0; cell < grid.cell_count; cell++) {
        float *classes = observation.cells[cell].classes;
        classes[NINE_ENTRY] = entries[cell] ? classes[NINE_GIVEN] : 0;
    }
    int count = 0;
    for (int cell = 0; cell < grid.cell_count; cell++)
        for (int digit = 1; grid.cells[cell].classes[NINE_ENTRY] > 0.5F && digit <= size; digit++)
            if (digit != find_best_digit_except(grid.cells[cell].digits, 0)) {
                features[count] = measure_mistake_features(&grid, cell, digit);
                is_misread[count++] = digit == entries[cell];
            }
    return count;
}
