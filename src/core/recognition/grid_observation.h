// All the evidence about one grid. The pipeline adds to it, and inference only reads it.
#ifndef NINE_RECOGNITION_GRID_OBSERVATION_H
#define NINE_RECOGNITION_GRID_OBSERVATION_H

#include "core/recognition/clue_text.h"
#include "core/recognition/context_model.h"
#include "core/recognition/notes.h"
#include "core/recognition/sums.h"

typedef enum : uint8_t {
    DEFECT_NONE,
    DEFECT_BLURRED,
    DEFECT_TOO_SMALL,
    DEFECT_CUT_OFF,
    DEFECT_DAMAGED // part of the image file could not be decoded
} image_defect;

typedef struct {
    float height; // as a fraction of the cell
    glyph_template pixels;
    invalid_symbol symbol; // its name, if it is not one of the grid's symbols
} cell_glyph;

// What the image shows of the rules.
typedef struct {
    symbol_set symbols;
    bool was_screened;   // `may_have_rules` is valid
    bool may_have_rules; // a quick test has found signs of drawn constraints, cages or extra units
    bool has_sites;      // `sites` and `texts` are valid
    structure_sites sites;
    clue_texts texts;
    bool has_cages;        // `cage_label` and `sums` are valid
    edge_label cage_label; // which shows the boundaries of the cages
    sum_evidence sums[MAX_CELLS];
} structure_observation;

// The values of the PDF form fields that cover cells. These are exact.
typedef struct {
    cell_set filled_cells;
    cell_set read_only_cells;
    digit_board digits;              // 0 in a filled cell whose value is several digits...
    digit_set candidates[MAX_CELLS]; // ...which are then these
} form_observation;

// The rules of a grid as inferred, and what is unknown about them.
typedef struct {
    puzzle_spec spec;
    spec_uncertainty uncertainty;
    digit_board solution;        // if the rules have a unique one without givens; otherwise empty
    unsigned undrawn_rule_flags; // rules that are not drawn; each would make the solution unique
    bool boxes_assumed;          // no box lines were found, so the grid may be a jigsaw
    bool has_unknown_drawings;   // they fit no supported type, or the text names such a type
    bool may_be_incomplete;      // a missing rule is more probable than a misprint
    bool is_ambiguous;           // other rules with another solution are nearly as probable
} rule_estimate;

// Whether another grid lies where a part of the same samurai would.
typedef enum : uint8_t {
    NEIGHBOR_NONE,
    NEIGHBOR_ALIGNED,
    NEIGHBOR_AMBIGUOUS // aligned, and it has many solutions
} samurai_neighbor;

// Evidence from the rest of the page, from other meshes of the same grid, and from other frames.
typedef struct {
    unsigned caption_rule_flags; // what find_rules_in_text() found in the text near the grid
    samurai_neighbor neighbor;
    bool has_unknown_drawings;      // in another mesh
    digit_board suspected_mistakes; // entries that contradicted the solution in another mesh
    bool has_keyframe_rules;
    rule_estimate keyframe_rules; // in a video, replaces the inference from `structure`
    bool is_unconfirmed;          // in a video, too few frames have agreed so far
} context_observation;

// Zero-initialize. Too large for the stack.
typedef struct {
    grid_mesh mesh;      // with `has_cells`, points[0][0] is the outer corner of r1c1
    float image_side;    // the shorter side of the image, in pixels
    float page_fraction; // as in cell_features
    image_defect defect;

    float mesh_log_odds; // that the mesh lies on a Sudoku, from its lines and ink alone

    bool were_digits_requested;
    bool are_cells_plausible; // they look like a Sudoku's, whatever its rules are
    bool has_cells;           // the grid may be a Sudoku, and the next four fields are valid
    cell_probabilities cells[MAX_CELLS];
    cell_glyph glyphs[MAX_CELLS];
    cascade_stage stages[MAX_CELLS];
    float role_log_priors[ROLE_HYPOTHESIS_COUNT];

    structure_observation structure;
    notes_observation notes; // recognized last; no inference depends on them
    form_observation form;
    context_observation context;
} grid_observation;

// Runs the context model on `features`, which were measured from `images` and `cascade`, and stores
// the mesh and the evidence about the cells. A `defect` of DEFECT_DAMAGED is preserved.
void observation_update_cells(grid_observation *observation, const cell_images *images,
                              const cascade_state *cascade, const grid_features *features,
                              context_model_scratch *scratch);

#endif
