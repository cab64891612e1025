// Solves the puzzle with each undrawn rule in turn.
#include "core/inference/undrawn_rules.h"

#include "core/formats/rule_names.h"
#include "core/inference/k_best_search.h"

constexpr unsigned SINGLE_DIAGONALS = RULE_RISING_DIAGONAL | RULE_FALLING_DIAGONAL;
// One of the few solutions of a misprinted puzzle may satisfy these by chance.
constexpr unsigned WEAK_RULES = RULE_DIAGONAL | SINGLE_DIAGONALS | RULE_HYPER;

static bool is_solved_with_rule(const puzzle_spec *spec, const digit_board *givens,
                                unsigned rule_flag, search_memo *memo)
{
    puzzle_spec extended_spec = *spec;
    extended_spec.rule_flags |= rule_flag;
    constraint_set constraints;
    digit_board solution;
    int64_t search_budget = SHARED_SEARCH_BUDGET;
    return constraint_set_build(&constraints, &extended_spec) &&
           solve_with_memo(memo, &constraints, givens, &search_budget, &solution) == NINE_SOLVED;
}

void find_undrawn_rules(const digit_board *givens, search_memo *memo, rule_estimate *rules)
{
    const puzzle_spec *spec = &rules->spec;
    const int given_count = board_count_filled(givens);
    if (!given_count && !may_have_no_givens(spec))
        return;
    FOR_RULES (flag, UNDRAWN_RULES & ~spec->rule_flags) {
        const bool is_implied = flag & SINGLE_DIAGONALS &&
                                (spec->rule_flags | rules->undrawn_rule_flags) & RULE_DIAGONAL;
        if (!is_implied && is_solved_with_rule(spec, givens, flag, memo))
            rules->undrawn_rule_flags |= flag;
    }
    // No puzzle with only units has so few givens that one misprint would leave these.
    const int min_given_count =
        spec->size == CLASSIC_SIZE && !spec->rule_flags ? 16 : spec->size - 2;
    rules->may_be_incomplete |= rules->undrawn_rule_flags & ~WEAK_RULES ||
                                (!may_have_no_givens(spec) && given_count < min_given_count);
}
