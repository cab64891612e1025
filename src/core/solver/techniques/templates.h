// A template of a digit is a set of its candidates that gives every unit the digit exactly once.
#ifndef NINE_SOLVER_TECHNIQUES_TEMPLATES_H
#define NINE_SOLVER_TECHNIQUES_TEMPLATES_H

#include "core/solver/techniques/candidate_grid.h"

// Returns true if every candidate of `digit` is in a template, so that no technique that uses only
// this digit can eliminate one. The search is bounded, and returns false if it reaches its limit.
bool is_covered_by_templates(const candidate_grid *grid, int digit);

#endif
