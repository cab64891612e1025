// Declares the finders, each of which searches for one instance of a solving technique.
#ifndef NINE_SOLVER_TECHNIQUES_TECHNIQUES_H
#define NINE_SOLVER_TECHNIQUES_TECHNIQUES_H

#include "core/solver/techniques/step.h"

typedef struct solver_technique solver_technique;

// Searches `grid` for one deduction. On success, fills in the cleared `step`, including an
// explanation that lacks only the conclusion, and returns true. Otherwise leaves `step` cleared.
typedef bool technique_finder(const candidate_grid *grid, const solver_technique *technique,
                              solver_step *step);

struct solver_technique {
    technique_finder *find;
    const char *name;
    int rating;    // of the simplest instance, in tenths
    int parameter; // its meaning is stated with each finder below
    int flags;     // any of the technique flags below
    int digit;     // the digit to search for if PER_DIGIT is set, and otherwise 0

    // These let a finder skip work, and never change its result.
    int searched_version;   // of the grid, at which this technique found nothing; or 0
    cell_set skipped_cells; // the result is known to change none of them
};

// Returns whether the candidates of `unit` have changed since `technique` last found nothing.
static inline bool is_unit_changed(const candidate_grid *grid, const solver_technique *technique,
                                   int unit)
{
    return grid->unit_versions[unit] > technique->searched_version;
}

// Technique flags. A technique with no _ONLY flag is valid for any set of units.
constexpr int PER_DIGIT = 1; // uses the candidates of one digit, and is called for each digit
constexpr int CLASSIC_ONLY = 2;
constexpr int KILLER_ONLY = 4;
constexpr int SAMURAI_ONLY = 8;

// Values of `parameter` that select the units to search.
constexpr int IN_LINES = 0; // the rows and columns
constexpr int IN_BOXES = 1; // the boxes and all other units

// These return the range [first, end) of the unit indexes that `technique->parameter` selects.
static inline int get_first_unit(const candidate_grid *grid, const solver_technique *technique)
{
    return technique->parameter == IN_BOXES ? get_first_box(grid) : 0;
}

static inline int get_end_unit(const candidate_grid *grid, const solver_technique *technique)
{
    return technique->parameter == IN_BOXES ? grid->unit_count : get_first_box(grid);
}

// singles.c. For a hidden single, `parameter` is IN_BOXES or IN_LINES.
technique_finder find_last_cell, find_hidden_single, find_naked_single;

// Places the hidden singles of the units from `first_unit` on, until none remains. They had none at
// the grid's `searched_version`, which may be 0.
void place_hidden_singles(candidate_grid *grid, int first_unit, int searched_version);

// intersections.c. `parameter` is IN_BOXES for pointing, and IN_LINES for claiming. A "direct"
// technique places the hidden single that its eliminations would reveal.
technique_finder find_locked_candidates, find_direct_locked_candidates;

// subsets.c. `parameter` is the number of cells in the subset.
technique_finder find_naked_subset, find_hidden_subset, find_direct_hidden_subset;

// fish.c. `parameter` is the number of base lines.
technique_finder find_fish;

// strong_links.c. `parameter` is the maximum number of strong links.
technique_finder find_skyscraper, find_kite, find_ungrouped_links, find_grouped_links;

// wings.c. For a wing, `parameter` is the number of cells.
technique_finder find_xy_wing, find_wing, find_aligned_pair;

// uniqueness.c. For a unique loop, `parameter` is the maximum number of cells.
technique_finder find_unique_loop, find_bug;

// cages.c
technique_finder find_last_cage_cell, find_cage_combinations, find_cage_pointing,
    find_cage_claiming;

// listed_constraints.c. A step is named after the type of its constraint.
technique_finder find_constraint_elimination, find_constraint_pointing;

// Appends a sentence for each of `digits` that is missing from one of the empty `cells` only
// because of a constraint such as the anti-knight rule, which a player is less likely to see than a
// unit.
void explain_constraint_exclusions(const candidate_grid *grid, cell_set cells, digit_set digits,
                                   explanation_text *text);

// rule_of_45.c. `parameter` is the number of empty cells in the sum.
technique_finder find_rule_of_45;

// overlaps.c. For find_in_other_grids, `parameter` is the maximum rating of the steps in them.
technique_finder find_overlap, find_in_other_grids;

// chains.c. `parameter` holds the link flags of implications.h.
technique_finder find_chain, find_multiple_chains, find_dynamic_chain;

#endif
