// Tests of the classic solver and the caches of solutions.
#include "core/solver/classic/search.h"
#include "core/solver/search_memo.h"
#include "core/solver/solution_cache.h"
#include "core/solver/solver.h"
#include "puzzles.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

typedef uint64_t search_function(const digit_board *givens, uint64_t limit,
                                 digit_board solutions[2], const cancellation_token *cancellation);

// Returns the search functions that this processor supports by `index`, and then nullptr.
static search_function *get_search_function(int index)
{
    search_function *functions[4] = {search_portable};
#if defined(__x86_64__)
    functions[1] = processor_has_avx2() ? search_avx2 : nullptr;
    functions[2] = processor_has_avx512() ? search_avx512 : nullptr;
#endif
    return functions[index];
}

static void assert_is_solution(const digit_board *givens, const digit_board *solution)
{
    assert_int_equal(board_count_filled(solution), NINE_CELLS);
    assert_int_equal(count_cells(find_conflicting_cells(&classic_constraints, solution)), 0);
    digit_board merged = board_merge(givens, solution);
    assert_memory_equal(&merged, solution, sizeof merged);
}

static void assert_solution_count(const digit_board *givens, uint64_t limit, uint64_t expected)
{
    for (int i = 0; get_search_function(i); i++) {
        digit_board solutions[2] = {};
        assert_int_equal(get_search_function(i)(givens, limit, solutions, nullptr), expected);
        for (uint64_t index = 0; index < expected && index < 2; index++)
            assert_is_solution(givens, &solutions[index]);
        if (expected > 1)
            assert_memory_not_equal(&solutions[0], &solutions[1], sizeof *solutions);
    }
}

static void test_counts_agree_with_backtracking(void **)
{
    uint64_t seed = 1;
    int outcome_counts[3] = {};
    for (int round = 0; round < 400; round++) {
        digit_board solution = make_random_solution(&seed),
                    givens = make_minimal_puzzle(&seed, &solution);
        for (int change_count = random_below(&seed, 5); change_count > 0; change_count--) {
            int cell = random_below(&seed, NINE_CELLS);
            givens.digit[cell] = (uint8_t)(givens.digit[cell] ? 0 : random_below(&seed, 10));
        }
        uint64_t limit = 1 + (uint64_t)random_below(&seed, 60);
        uint64_t expected = count_by_backtracking(&classic_constraints, givens, limit);
        assert_solution_count(&givens, limit, expected);
        outcome_counts[expected < 2 ? expected : 2]++;
    }
    for (int i = 0; i < 3; i++)
        assert_true(outcome_counts[i] > 20);
}

static void test_results_are_invariant_under_isomorphism(void **)
{
    uint64_t seed = 2;
    for (int round = 0; round < 300; round++) {
        digit_board solution = make_random_solution(&seed),
                    givens = make_minimal_puzzle(&seed, &solution);
        digit_board other = make_isomorph(seed, &givens), expected = make_isomorph(seed, &solution),
                    solutions;
        assert_int_equal(solve_puzzle(&classic_constraints, &other, &solutions), NINE_SOLVED);
        assert_memory_equal(&solutions, &expected, sizeof solutions);

        memset(givens.digit, 0, 5);
        other = make_isomorph(seed, &givens);
        assert_solution_count(&other, 500,
                              count_puzzle_solutions(&classic_constraints, &givens, 500, nullptr));
    }
}

// In box 9, the digits 1, 2 and 3 have only two possible cells, while the rest of the board is
// unconstrained. Without probing, the search finds that again under every guess elsewhere.
static void test_probing_finds_a_contradiction_away_from_the_guesses(void **)
{
    digit_board givens = parse_board_line("......1.."
                                          "......2.."
                                          "......3.."
                                          "........."
                                          "........."
                                          "........."
                                          "123......"
                                          ".......4."
                                          ".......5.");
    for (uint64_t seed = 0; seed < 40; seed++) {
        digit_board other = make_isomorph(seed, &givens);
        assert_solution_count(&other, 2, 0);
    }
}

static void test_each_status_is_reported(void **)
{
    uint64_t seed = 3;
    digit_board full = make_random_solution(&seed), givens = {}, solutions;
    assert_int_equal(solve_puzzle(&classic_constraints, &givens, &solutions), NINE_MANY_SOLUTIONS);
    assert_int_equal(count_puzzle_solutions(&classic_constraints, &givens, 0, nullptr), 0);
    assert_solution_count(&givens, 1000, 1000);
    assert_int_equal(solve_puzzle(&classic_constraints, &full, &solutions), NINE_SOLVED);
    for (int other = 1; other < NINE_CELLS; other++) {
        givens = (digit_board){.digit = {7}};
        givens.digit[other] = 7;
        assert_int_equal(solve_puzzle(&classic_constraints, &givens, &solutions),
                         other < 9 || other % 9 == 0 || (other < 27 && other % 9 < 3)
                             ? NINE_CONFLICT
                             : NINE_MANY_SOLUTIONS);
    }
    givens = (digit_board){.digit = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}};
    assert_int_equal(solve_puzzle(&classic_constraints, &givens, &solutions), NINE_NO_SOLUTION);
}

static void test_solution_cache_changes_no_result(void **)
{
    uint64_t seed = 3;
    for (int round = 0; round < 10; round++) {
        const digit_board solution = make_random_solution(&seed),
                          puzzle = make_minimal_puzzle(&seed, &solution);
        solution_cache cache = {};
        for (int trial = 0; trial < 500; trial++) {
            digit_board givens = puzzle, expected, solutions;
            for (int change_count = random_below(&seed, 4); change_count > 0; change_count--) {
                const int cell = random_below(&seed, NINE_CELLS);
                const int digit = trial % 4 ? solution.digit[cell] : 1 + random_below(&seed, 9);
                givens.digit[cell] = (uint8_t)(givens.digit[cell] ? 0 : digit);
            }
            assert_int_equal(solve_with_cache(&cache, &classic_constraints, &givens, &solutions),
                             solve_puzzle(&classic_constraints, &givens, &expected));
            assert_memory_equal(&solutions, &expected, sizeof solutions);
        }
    }
}

static void test_search_memo_changes_no_result(void **)
{
    static search_memo memo;
    static const unsigned rule_flags[] = {RULE_DIAGONAL, RULE_ANTI_KNIGHT, RULE_NON_CONSECUTIVE};
    static const int budgets[] = {20, 5, 0, 100'000, 20, 100'000, 1000, 1};
    for (int i = 0; i < 12; i++) {
        constraint_set constraints;
        assert_true(constraint_set_build(
            &constraints, &(puzzle_spec){.size = 6, .rule_flags = rule_flags[i % 3]}));
        const digit_board givens = {{1, (uint8_t)(i / 3), 0, 5}};
        for (size_t j = 0; j < sizeof budgets / sizeof *budgets; j++) {
            int64_t budget = budgets[j], expected_budget = budgets[j];
            digit_board solution, expected;
            assert_int_equal(solve_with_memo(&memo, &constraints, &givens, &budget, &solution),
                             solve_with_budget(&constraints, &givens, &expected_budget, &expected));
            assert_int_equal(budget, expected_budget);
            assert_memory_equal(&solution, &expected, sizeof solution);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_counts_agree_with_backtracking),
        cmocka_unit_test(test_results_are_invariant_under_isomorphism),
        cmocka_unit_test(test_probing_finds_a_contradiction_away_from_the_guesses),
        cmocka_unit_test(test_each_status_is_reported),
        cmocka_unit_test(test_solution_cache_changes_no_result),
        cmocka_unit_test(test_search_memo_changes_no_result),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
