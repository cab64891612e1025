// A classifier cascade: a cell goes on to a slower, more accurate stage only if it is uncertain.
//
// The grid must be upright. Each function that takes a classifier returns that classifier's errors.
#ifndef NINE_RECOGNITION_CASCADE_H
#define NINE_RECOGNITION_CASCADE_H

#include "core/recognition/alphabet.h"
#include "core/recognition/evidence.h"

// The last stage that has classified a cell, in ascending order of time and accuracy.
typedef enum : uint8_t {
    STAGE_UNCLASSIFIED,   // a blank cell remains at this stage
    STAGE_TEMPLATE_MATCH, // the result of a matching printed glyph was copied
    STAGE_SMALL_MODEL,
    STAGE_LARGE_MODEL,
    STAGE_AUGMENTED // test-time augmentation: the glyph was centered and classified at two scales
} cascade_stage;

typedef struct {
    class_probabilities classes[MAX_CELLS]; // undefined for a cell at STAGE_UNCLASSIFIED
    cascade_stage stages[MAX_CELLS];
    symbol_alphabet alphabet;
    bool are_zeros_empty; // the grid has a printed 0 in place of each empty cell
    // From NETWORK_SYMBOLS, for the cells that STAGE_LARGE_MODEL finds out of class; otherwise 0.
    invalid_symbol invalid_symbols[MAX_CELLS];
} cascade_state;

// Sets every cell to STAGE_UNCLASSIFIED, and the alphabet to the default.
void cascade_init(cascade_state *cascade);

// Returns the network for `stage`. A grid larger than 9 x 9 uses NETWORK_SYMBOLS at every stage.
network_id select_network(const cell_images *images, cascade_stage stage);

// Takes each unclassified cell that is not blank to STAGE_SMALL_MODEL. It then selects the
// alphabet of a grid larger than 9 x 9, and sets `are_zeros_empty`.
[[nodiscard]] nine_error classify_with_small_model(const cell_classifier *classifier,
                                                   const cell_images *images,
                                                   cascade_state *cascade, error_info *error);

// Advances each cell until its result is confident or it is at STAGE_LARGE_MODEL.
[[nodiscard]] nine_error classify_uncertain_with_large_model(const cell_classifier *classifier,
                                                             const cell_images *images,
                                                             cascade_state *cascade,
                                                             error_info *error);

// Advances `cell` until it is at `stage` or a later one.
[[nodiscard]] nine_error classify_cell_to_stage(const cell_classifier *classifier,
                                                const cell_images *images, int cell,
                                                cascade_stage stage, cascade_state *cascade,
                                                error_info *error);

// Converts the class probabilities of `cell` to evidence. An unclassified cell counts as empty.
cell_evidence compute_cell_evidence(const cell_images *images, const cascade_state *cascade,
                                    int cell);

// Returns whether the center of `cell` has no more contrast than bleed-through from the back of a
// page.
bool is_cell_faint(const cell_images *images, int cell);

#endif
