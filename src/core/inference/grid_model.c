// Conditions an observation on rules and known cells.
#include "core/inference/grid_model.h"

#include "core/inference/cages.h"
#include "core/inference/k_best_search.h"

#include <string.h>

void model_init(grid_model *model, const grid_observation *observation)
{
    memset(model, 0, sizeof *model);
    model->observation = observation;
    model->cell_count = mesh_get_cell_count(&observation->mesh);
    memcpy(model->cells, observation->cells, (size_t)model->cell_count * sizeof *model->cells);
    memcpy(model->role_log_priors, observation->role_log_priors, sizeof model->role_log_priors);
}

void model_set_spec(grid_model *model, const puzzle_spec *spec)
{
    constraint_set_build(&model->constraints, spec);
    model->rules.spec = model->constraints.spec;
    model->rules.solution = (digit_board){};
    if (!(spec->rule_flags & RULE_KILLER))
        return;
    // A partial layout of cages usually needs its givens, and is slow to search without them.
    const bool is_complete = compute_caged_fraction(spec) == 1 && !spec->constraints.count;
    int64_t budget = is_complete ? DEFAULT_SEARCH_BUDGET : SHARED_SEARCH_BUDGET;
    solve_with_memo(model->memo, &model->constraints, &(digit_board){}, &budget,
                    &model->rules.solution);
}

void model_set_cell(grid_model *model, int cell, int digit, nine_kind cell_class)
{
    cell_probabilities *probabilities = &model->cells[cell];
    *probabilities = (cell_probabilities){.handwritten = probabilities->handwritten};
    for (int i = 0; i < ROLE_HYPOTHESIS_COUNT; i++)
        probabilities->given_log_odds[i] = cell_class == NINE_GIVEN ? INFINITY : -INFINITY;
    probabilities->classes[cell_class] = 1;
    probabilities->digits[digit ? digit : 1] = 1;
    add_cell(&model->known_cells, cell);
}
