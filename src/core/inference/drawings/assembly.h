// Converts a labeling to constraints, and computes their prior.
#ifndef NINE_INFERENCE_DRAWINGS_ASSEMBLY_H
#define NINE_INFERENCE_DRAWINGS_ASSEMBLY_H

#include "core/inference/drawings/drawing_evidence.h"

typedef struct {
    puzzle_spec spec;
    unsigned rule_flags;  // those that the labeling has added to `spec`
    bool is_malformed;    // a drawing fits no type, and is missing from `spec`
    float reading_cost;   // of what is drawn: its sites, its rules, and any unusual drawings
    float total_cost;     // also of what it means
    cell_set line_cells;  // the first cell of each line
    cell_set chain_cells; // as in path_list
} assembled_drawings;

// Sets `drawings->spec` to `base_spec` with the constraints and the undrawn rules of `labeling`.
void assemble_drawings(const drawing_evidence *evidence, const drawing_labeling *labeling,
                       const puzzle_spec *base_spec, assembled_drawings *drawings);

// Returns the givens of `labeling`.
digit_board assemble_givens(const drawing_evidence *evidence, const drawing_labeling *labeling);

#endif
