// Translates the rules and givens of a puzzle to the constraints of a search_problem.
#ifndef NINE_SOLVER_GENERAL_TRANSLATE_H
#define NINE_SOLVER_GENERAL_TRANSLATE_H

#include "core/solver/general/problem.h"

// Adds `givens` and the constraints of `problem->rules` to a new `problem`. Returns false if they
// exceed its limits.
[[nodiscard]] bool translate_puzzle(search_problem *problem, const digit_board *givens);

#endif
