// Selects the rules of a grid from one list of scored hypotheses. The givens are inferred anew
// under each, or else a diagonal puzzle would be repaired into a classic one.
#ifndef NINE_INFERENCE_RULE_HYPOTHESES_H
#define NINE_INFERENCE_RULE_HYPOTHESES_H

#include "core/formats/overrides.h"
#include "core/inference/role_hypotheses.h"

// Sets the rules of `model` to those with the highest posterior, and stores the best roles under
// them in `roles`. If `overrides` has rule flags, every hypothesis has those, less RULE_SAMURAI.
void select_rules(grid_model *model, const grid_overrides *overrides, role_selection *roles);

// Whether this mesh or another of the same grid shows drawings of unsupported constraints.
bool has_unknown_drawings(const grid_observation *observation);

#endif
