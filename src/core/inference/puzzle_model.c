// Decides the parts of a puzzle jointly, by coordinate ascent: each in turn, given the others.
#include "core/inference/puzzle_model.h"

#include "core/inference/cell_decisions.h"

constexpr int MAX_SWEEPS = 2; // a repair in the last part must reach the first

static void decide_part(const grid_model *model, grid_result *result)
{
    role_selection roles;
    select_roles(model, &roles);
    decide_cells(model, &roles, result);
}

// Stores the merged `givens` of all parts in the spec of each.
static void set_puzzle_givens(const puzzle_model *puzzle, const digit_board givens[])
{
    puzzle_board puzzle_givens = {};
    for (int part = 0; part < puzzle->part_count; part++)
        puzzle_board_add_part(&puzzle_givens, part, givens[part].digit);
    for (int part = 0; part < puzzle->part_count; part++)
        puzzle->models[part].rules.spec.puzzle_givens = puzzle_givens;
}

// Starts from the observed givens. Those inferred for a part alone would be biased, since a part
// alone has many solutions.
static void decide_jointly(const puzzle_model *puzzle)
{
    const int part_count = puzzle->part_count;
    grid_model *models = puzzle->models;
    grid_result *const *results = puzzle->results;
    digit_board givens[MAX_PARTS] = {};
    for (int part = 0; part < part_count; part++)
        givens[part] = get_observed_givens(&models[part], false);
    set_puzzle_givens(puzzle, givens);
    int stable_count = 0;
    for (int i = 0; i < MAX_SWEEPS * part_count && stable_count < part_count; i++) {
        const int part = i % part_count;
        model_set_spec(&models[part], &models[part].rules.spec);
        decide_part(&models[part], results[part]);
        const digit_board new_givens = result_get_givens(results[part]);
        stable_count =
            has_any_cell(board_find_differences(&givens[part], &new_givens)) ? 1 : stable_count + 1;
        givens[part] = new_givens;
        set_puzzle_givens(puzzle, givens);
    }

    bool is_status_uncertain = false;
    for (int part = 0; part < part_count; part++) {
        results[part]->rules.spec = models[part].rules.spec;
        constraint_set_build(&results[part]->constraints, &models[part].rules.spec);
        is_status_uncertain |= !results[part]->is_confident && results[part]->status != NINE_SOLVED;
    }
    for (int part = 0; is_status_uncertain && part < part_count; part++)
        if (results[part]->is_confident)
            mark_grid_uncertain(models[part].observation, results[part]);
}

void decide_puzzle(const puzzle_model *puzzle)
{
    if (puzzle->part_count > 1)
        decide_jointly(puzzle);
    else
        decide_part(puzzle->models, puzzle->results[0]);
}
