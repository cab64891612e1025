// The output of inference for one grid.
#ifndef NINE_INFERENCE_GRID_RESULT_H
#define NINE_INFERENCE_GRID_RESULT_H

#include "core/recognition/grid_observation.h"

typedef struct {
    nine_kind cell_class;
    int digit;        // 0 unless the cell is a given or an entry
    int runner_up;    // the most probable other digit; 0 for none
    float confidence; // the probability of `digit` from the image alone
    bool is_uncertain;
    bool is_repaired;     // the rules overruled the most probable digit
    bool is_inconsistent; // with the solution, or without one with the rules
} cell_result;

typedef enum : uint8_t {
    EVIDENCE_NONE,
    EVIDENCE_SCREENING, // test quickly whether any rule is drawn
    EVIDENCE_DIGITS,    // find the orientation, and classify the cells
    EVIDENCE_STRUCTURE, // classify the sites, and read their numbers; with cages, the cells too
    EVIDENCE_RECLASSIFICATION // classify some cells at a later stage of the cascade
} evidence_type;

// The evidence that could change a result.
typedef struct {
    evidence_type type;              // the next to fetch from the grid's image
    cascade_stage stages[MAX_CELLS]; // the stage for each cell, with EVIDENCE_RECLASSIFICATION
    unsigned caption_rule_flags;     // the rules to look for in the caption
} evidence_request;

// If the observation has no cells, or its structure is requested before any decision can be made,
// only `request` is set and all else is zero.
typedef struct {
    evidence_request request;
    bool is_sudoku;
    float score; // the log-odds that the result is correct, by which meshes are compared

    grid_mesh mesh;
    image_defect defect;
    rule_estimate rules;
    constraint_set constraints; // built from `rules.spec`
    bool are_rules_known;       // the overrides state the rule flags
    bool may_be_samurai_part;   // it has many solutions, and the rest of a samurai may be missing

    nine_status status;     // of the givens
    bool is_confident;      // no cell, edge or sum is uncertain
    bool roles_unknown;     // givens and entries are indistinguishable, so all count as givens
    bool is_printed_answer; // a solution as books print it, and not a player's grid
    float given_height;     // the median, as a fraction of the cell
    cell_result cells[MAX_CELLS];
    // The cells that clearly hold a printed sign other than the grid's symbols. They are
    // NINE_EMPTY, and the observation's `glyphs` name the signs.
    cell_set invalid_cells;
    cell_set confirmable_cells;       // the uncertain cells that a fix would make certain
    cell_set known_cells;             // set by a fix or a form field...
    digit_set known_notes[MAX_CELLS]; // ...with these candidates
} grid_result;

static inline digit_board result_get_givens(const grid_result *result)
{
    digit_board givens = {};
    for (int cell = 0; cell < result->constraints.cell_count; cell++)
        if (result->cells[cell].cell_class == NINE_GIVEN)
            givens.digit[cell] = (uint8_t)result->cells[cell].digit;
    return givens;
}

// Whether the grid has been joined with four others to a samurai.
static inline bool result_is_samurai_part(const grid_result *result)
{
    return result->rules.spec.rule_flags & RULE_SAMURAI;
}

#endif
