// Infers the cells that hold no given. Most entries are correct, so the solution may decide an
// ambiguous digit; a clearly written wrong digit is reported as written.
#ifndef NINE_INFERENCE_ENTRIES_H
#define NINE_INFERENCE_ENTRIES_H

#include "core/inference/givens.h"
#include "core/recognition/grid_observation.h"

typedef struct {
    const constraint_set *constraints;
    const cell_probabilities *cells; // with the role hypothesis of `estimate` applied
    const cell_glyph *glyphs;
    const given_estimate *estimate;
} entry_context;

typedef struct {
    int digit; // 0 for none
    float error_probability;
} entry_estimate;

// The solution's digit replaces the observed one only if the error probability of doing so is below
// `max_error_probability`, so an uncertain entry never reveals the solution.
entry_estimate estimate_entry(const entry_context *context, int cell, float max_error_probability);

#endif
