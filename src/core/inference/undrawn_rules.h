// Finds what a puzzle without a unique solution may lack.
#ifndef NINE_INFERENCE_UNDRAWN_RULES_H
#define NINE_INFERENCE_UNDRAWN_RULES_H

#include "core/inference/givens.h"
#include "core/recognition/grid_observation.h"

// The rules that may apply although nothing in the grid shows them.
constexpr unsigned UNDRAWN_RULES = RULE_DIAGONAL | RULE_RISING_DIAGONAL | RULE_FALLING_DIAGONAL |
                                   RULE_HYPER | RULE_ANTI_KNIGHT | RULE_ANTI_KING |
                                   RULE_NON_CONSECUTIVE | RULE_DISJOINT_GROUPS;

// Sets `undrawn_rule_flags` of `rules`, under which `givens` have many solutions. Also sets
// `may_be_incomplete` if a missing rule is more probable than a misprint. `memo` may be nullptr.
void find_undrawn_rules(const digit_board *givens, search_memo *memo, rule_estimate *rules);

#endif
