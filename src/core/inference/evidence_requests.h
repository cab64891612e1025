// Chooses the evidence to fetch next, so that a grid costs only the recognition that it needs.
#ifndef NINE_INFERENCE_EVIDENCE_REQUESTS_H
#define NINE_INFERENCE_EVIDENCE_REQUESTS_H

#include "core/formats/overrides.h"
#include "core/inference/grid_result.h"

// Returns the evidence without which nothing can be decided. EVIDENCE_NONE means that a decision is
// possible if `observation` has cells, and otherwise that it is no Sudoku.
evidence_type find_required_evidence(const grid_observation *observation,
                                     const grid_overrides *overrides);

// Sets `result->request` to the evidence that could change the otherwise complete `result`.
void request_further_evidence(const grid_observation *observation, grid_result *result);

#endif
