// Decides whether a lattice is a Sudoku. Crosswords, kakuro and tables of numbers are lattices too.
#ifndef NINE_INFERENCE_PLAUSIBILITY_H
#define NINE_INFERENCE_PLAUSIBILITY_H

#include "core/inference/grid_model.h"

// The inputs of the plausibility model, which models/stages/lattices.py fits. Every field is a
// float. A count is the logarithm of 1 plus the count, and a fraction is of all the cells.
typedef struct {
    float mesh_log_odds; // from the mesh model
    float log_size;
    float log_contrast; // of a typical given
    float is_mirrored;  // as the back of the page shows through
    float digit_fraction, notes_fraction, occluded_fraction, out_of_class_fraction;
    float confident_count;      // of the digits
    float out_of_class_count;   // of the distinct glyphs that no Sudoku has
    float above_size_count;     // such as a 9 in an 8 x 8 lattice
    float handwritten_fraction; // of the confident digits
    // The pairs of confident digits in one row or column: the count that would be equal if they
    // were random, and the ratio of the observed count to that, up to 2.
    float expected_repeat_count, repeat_ratio;
} plausibility_features;

// Measures the cells that `cascade` has classified. `mesh_log_odds` and `is_mirrored` are copied.
plausibility_features measure_plausibility_features(const cell_images *images,
                                                    const cascade_state *cascade,
                                                    float mesh_log_odds, bool is_mirrored);

// Returns the log-odds that the lattice is a Sudoku. The digits need not have a solution: they
// matter only where the lines are ambiguous.
float run_plausibility_model(const plausibility_features *features);

// Returns whether the cells of `model` are those of a Sudoku, or else its cages or drawn
// constraints.
bool is_plausible_sudoku(const grid_model *model, nine_status status);

#endif
