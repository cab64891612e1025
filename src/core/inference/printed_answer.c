// The criteria for a printed answer.
#include "core/inference/printed_answer.h"

#include "core/inference/role_hypotheses.h"

constexpr int MAX_EMPTY_CELLS = 1;     // in the observation
constexpr int MAX_UNPRINTED_CELLS = 3; // in the result
constexpr float MIN_TYPESET_FRACTION = 0.85F;
// Fractions of the page. Two grids side by side, or two samurai one above the other, are smaller.
constexpr float MAX_GRID_PAGE_FRACTION = 0.44F;
constexpr float MAX_SAMURAI_PAGE_FRACTION = 0.8F;

// In a very small grid, print cannot be told from handwriting. It is still an answer if nearly all
// cells look like givens, since no puzzle leaves so few to the player.
static bool has_answer_appearance(const grid_model *model)
{
    float typeset_count = 0;
    int empty_count = 0;
    for (int cell = 0; cell < model->cell_count; cell++) {
        empty_count += !find_best_value(&model->cells[cell]) &&
                       model->cells[cell].classes[CELL_CLASS_INVALID] < 0.5F;
        typeset_count += 1 - model->cells[cell].handwritten;
    }
    if (empty_count > MAX_EMPTY_CELLS)
        return false;
    if (model->observation->defect != DEFECT_TOO_SMALL &&
        typeset_count >= MIN_TYPESET_FRACTION * (float)model->cell_count &&
        model->observation->page_fraction <= MAX_GRID_PAGE_FRACTION)
        return true;
    const int min_given_count = model->cell_count - model->cell_count / 16;
    return compute_expected_given_count(model) >= (float)min_given_count;
}

void detect_answer_appearance(grid_model models[], int part_count)
{
    // A part that the player has finished is small and full too, so a samurai is judged as a whole.
    const grid_observation *center = models[part_count / 2].observation;
    bool is_answer = part_count == 1 || (float)get_layout_side(part_count, center->mesh.size) *
                                                mesh_get_cell_size(&center->mesh) <=
                                            MAX_SAMURAI_PAGE_FRACTION * center->image_side;
    for (int part = 0; is_answer && part < part_count; part++)
        is_answer = has_answer_appearance(&models[part]);
    for (int part = 0; part < part_count; part++)
        models[part].has_only_givens = is_answer;
}

bool is_printed_answer(const grid_model *model, const grid_result *result)
{
    int unprinted_count = 0;
    for (int cell = 0; cell < model->cell_count; cell++)
        unprinted_count +=
            (!result->cells[cell].digit && !has_cell(result->invalid_cells, cell)) ||
            (result->cells[cell].cell_class == NINE_ENTRY && model->cells[cell].handwritten > 0.5F);
    return unprinted_count <= MAX_UNPRINTED_CELLS && !result->roles_unknown;
}
