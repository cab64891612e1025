// The working state of one inference: an observation, conditioned on the rules and the known cells.
#ifndef NINE_INFERENCE_GRID_MODEL_H
#define NINE_INFERENCE_GRID_MODEL_H

#include "core/recognition/grid_observation.h"
#include "core/solver/search_memo.h"

typedef struct {
    const grid_observation *observation;
    search_memo *memo; // borrowed, or nullptr
    int cell_count;
    cell_probabilities cells[MAX_CELLS];
    float role_log_priors[ROLE_HYPOTHESIS_COUNT];
    cell_set known_cells;
    bool has_only_givens; // it looks like a printed answer
    bool are_rules_known; // the user has stated the rule flags
    rule_estimate rules;
    constraint_set constraints; // built from `rules.spec`
} grid_model;

// Starts with no rules and no known cells. `observation` must have cells, and outlive `model`.
void model_init(grid_model *model, const grid_observation *observation);

// Sets `rules.spec`, `rules.solution` and `constraints`. `spec` may be `&model->rules.spec`.
void model_set_spec(grid_model *model, const puzzle_spec *spec);

// Makes the contents of `cell` certain. `digit` is 0 unless `cell_class` is NINE_GIVEN or
// NINE_ENTRY.
void model_set_cell(grid_model *model, int cell, int digit, nine_kind cell_class);

#endif
