// Conditions a decided puzzle on exact information: the values of form fields, and the user's
// fixes.
#ifndef NINE_INFERENCE_CONDITIONING_H
#define NINE_INFERENCE_CONDITIONING_H

#include "core/formats/overrides.h"
#include "core/inference/puzzle_model.h"

// Each function takes a decided `puzzle`, updates its models, and decides it again if necessary.

void condition_on_form_values(const puzzle_model *puzzle);

// A fix takes effect only if it contradicts the result or confirms an uncertain cell. One that
// restates a confident cell therefore changes nothing but the confidence of that cell.
void condition_on_fixes(const puzzle_model *puzzle, const grid_overrides *overrides);

#endif
