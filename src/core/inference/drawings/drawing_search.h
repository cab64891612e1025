// Finds the most probable drawn constraints of a grid, given that drawings are well formed and that
// a puzzle nearly always has a unique solution.
#ifndef NINE_INFERENCE_DRAWINGS_DRAWING_SEARCH_H
#define NINE_INFERENCE_DRAWINGS_DRAWING_SEARCH_H

#include "core/inference/drawings/drawing_evidence.h"
#include "core/solver/search_memo.h"

typedef struct {
    puzzle_spec spec;
    spec_uncertainty uncertainty; // of the constraints
    unsigned rule_flags;          // those that the drawings and the text have added to `spec`
    nine_status status;
    digit_board solution; // empty unless `status` is NINE_SOLVED
    bool has_givens;      // `status` was found with some
    float change_cost;    // of the changes to the most probable reading that `status` needed
    int removed_count;    // by how many constraints those changes have shortened the list
    bool is_ambiguous;    // other rules or givens with another solution are nearly as probable
    bool is_malformed;    // a drawing fits no type
} drawing_estimate;

// `base_spec` has the size, regions and cages. Each hypothesis adds one item of `units` to it, and
// is solved with the fixes of `overrides`, although `estimate->spec` does not have them. `memo` may
// be nullptr.
void search_drawings(const drawing_evidence *evidence, const puzzle_spec *base_spec,
                     const unit_hypotheses *units, const grid_overrides *overrides,
                     search_memo *memo, drawing_estimate *estimate);

#endif
