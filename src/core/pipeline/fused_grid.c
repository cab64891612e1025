// Fuses every frame until a grid is confirmed, and afterwards accepts only persistent changes.
#include "core/pipeline/fused_grid.h"

#include "core/inference/infer_grid.h"

#include <string.h>

// Consecutive frames that confirm a result, or a change of a confirmed cell.
constexpr int CONFIRMATION_FRAME_COUNT = 3;
// For an invalid puzzle, since in a video a recognition error is more probable than a misprint.
constexpr int INVALID_CONFIRMATION_FRAME_COUNT = 8;
constexpr float MAX_CONTRADICTED_PROBABILITY = 0.1F;
constexpr float KNOWN_ROLE_LOG_ODDS = 8;

int count_uncertain_cells(const grid_result *result)
{
    int count = 0;
    for (int cell = 0; cell < result->constraints.cell_count; cell++)
        count += result->cells[cell].is_uncertain;
    return count;
}

bool fused_grid_is_confirmed(const fused_grid *fused)
{
    return fused->agreement_count >= (fused->grid.result.status == NINE_SOLVED
                                          ? CONFIRMATION_FRAME_COUNT
                                          : INVALID_CONFIRMATION_FRAME_COUNT);
}

void fused_grid_set_rules(fused_grid *fused, const page_grid *keyframe)
{
    fused->grid.observation.context =
        (context_observation){.neighbor = keyframe->observation.context.neighbor,
                              .has_keyframe_rules = true,
                              .keyframe_rules = keyframe->result.rules};
    fused->grid.observation.structure = keyframe->observation.structure;
}

void fused_grid_init(fused_grid *fused, const page_grid *keyframe)
{
    memset(fused, 0, sizeof *fused);
    fused->grid = *keyframe;
    fused_grid_set_rules(fused, keyframe);
}

static void swap_first_two(float values[])
{
    const float first = values[0];
    values[0] = values[1];
    values[1] = first;
}

// The order of the first two role hypotheses is arbitrary, so that of `frame` is matched to `grid`.
static void align_role_hypotheses(const page_grid *grid, grid_observation *frame)
{
    const int cell_count = mesh_get_cell_count(&frame->mesh);
    float agreement = 0;
    for (int cell = 0; cell < cell_count; cell++) {
        const float *fused_odds = grid->observation.cells[cell].given_log_odds;
        const float *frame_odds = frame->cells[cell].given_log_odds;
        if (grid->result.cells[cell].digit)
            agreement += (sigmoid(fused_odds[0]) - sigmoid(fused_odds[1])) *
                         (sigmoid(frame_odds[0]) - sigmoid(frame_odds[1]));
    }
    if (agreement >= 0)
        return;
    swap_first_two(frame->role_log_priors);
    for (int cell = 0; cell < cell_count; cell++)
        swap_first_two(frame->cells[cell].given_log_odds);
}

static void copy_cell(grid_observation *target, const grid_observation *source, int cell)
{
    target->cells[cell] = source->cells[cell];
    target->glyphs[cell] = source->glyphs[cell];
}

// The weight of a frame falls with the number of cells that are uncertain in it alone.
static void fuse_cells(fused_grid *fused, const page_grid *frame, cell_set cells)
{
    grid_observation *observation = &fused->grid.observation;
    const float weight = 1 / (float)(1 + count_uncertain_cells(&frame->result));
    FOR_CELLS (cell, cells) {
        fusion_add_frame(&fused->cells[cell], &frame->observation.cells[cell], weight);
        fused->contradiction_counts[cell] = 0;
        copy_cell(observation, &frame->observation, cell);
        fusion_get_probabilities(&fused->cells[cell], &observation->cells[cell]);
    }
    memcpy(observation->role_log_priors, frame->observation.role_log_priors,
           sizeof observation->role_log_priors);
    observation->defect = frame->observation.defect;
    observation->page_fraction = frame->observation.page_fraction;
}

// If enough consecutive frames contradict a confirmed `cell`, the player has written in it, and the
// earlier frames are discarded. A given that disappears is taken to be occluded. Returns whether
// `frame` agrees with the cell or has replaced it.
static bool revise_cell(fused_grid *fused, const grid_observation *frame, int cell)
{
    const cell_probabilities *observed = &frame->cells[cell];
    const cell_result *confirmed = &fused->grid.result.cells[cell];
    const bool is_given = confirmed->cell_class == NINE_GIVEN;
    const bool is_occluded =
        observed->classes[CELL_CLASS_OCCLUDED] > 0.5F || (is_given && !find_best_value(observed));
    const bool is_contradicted = !is_occluded && get_digit_probability(observed, confirmed->digit) <
                                                     MAX_CONTRADICTED_PROBABILITY;
    int *contradiction_count = &fused->contradiction_counts[cell];
    *contradiction_count = is_contradicted ? *contradiction_count + 1 : 0;
    if (*contradiction_count < CONFIRMATION_FRAME_COUNT)
        return !is_occluded && !is_contradicted;
    *contradiction_count = 0;
    fused->cells[cell] = (fused_probabilities){};
    fusion_add_frame(&fused->cells[cell], observed, 1);
    copy_cell(&fused->grid.observation, frame, cell);
    for (int i = 0; fused->grid.result.status == NINE_SOLVED && i < ROLE_HYPOTHESIS_COUNT; i++)
        fused->grid.observation.cells[cell].given_log_odds[i] =
            is_given ? KNOWN_ROLE_LOG_ODDS : -KNOWN_ROLE_LOG_ODDS;
    return true;
}

// Returns whether the digits and their roles have stayed the same.
static bool update_result(page_grid *grid)
{
    cell_result previous[MAX_CELLS];
    memcpy(previous, grid->result.cells, sizeof previous);
    infer_grid(&grid->observation, &grid->overrides, &grid->result);
    for (int cell = 0; cell < grid->result.constraints.cell_count; cell++) {
        const cell_result *current = &grid->result.cells[cell];
        if (previous[cell].digit != current->digit ||
            (previous[cell].cell_class == NINE_GIVEN) != (current->cell_class == NINE_GIVEN))
            return false;
    }
    return true;
}

cell_set fused_grid_add_frame(fused_grid *fused, page_grid *frame, cell_set cells)
{
    const bool was_confirmed = fused_grid_is_confirmed(fused);
    if (was_confirmed && count_uncertain_cells(&frame->result) > MAX_UNCERTAIN_CELLS_PER_FRAME) {
        memset(fused->contradiction_counts, 0, sizeof fused->contradiction_counts);
        return (cell_set){};
    }
    align_role_hypotheses(&fused->grid, &frame->observation);
    cell_set accepted_cells = cells;
    if (was_confirmed) {
        FOR_CELLS (cell, cells)
            if (!revise_cell(fused, &frame->observation, cell))
                remove_cell(&accepted_cells, cell);
    } else {
        fuse_cells(fused, frame, cells);
    }
    const bool is_unchanged = update_result(&fused->grid);
    if (!fused->grid.result.is_confident)
        fused->agreement_count = 0;
    else if (!was_confirmed)
        fused->agreement_count = is_unchanged ? fused->agreement_count + 1 : 1;
    return accepted_cells;
}
