// Seeded property tests of every constraint type and rule, against brute force.
#include "core/constraints/puzzle_shapes.h"
#include "core/render/sheet.h"
#include "core/solver/general/search.h"
#include "core/solver/solver.h"
#include "core/solver/step_iterator.h"
#include "core/solver/techniques/techniques.h"
#include "variant_checker.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

// Adds the digits of every satisfying assignment of the cells from `index` on to `support`, and
// checks the validator and the propagator on each full assignment.
static void enumerate_assignments(const constraint_view *view, int size,
                                  const digit_set *candidates, int index, int *digits,
                                  digit_set *support)
{
    if (index < view->cell_count) {
        unsigned allowed = candidates[index];
        for (int i = 0; i < index; i++)
            if (view->cells[i] == view->cells[index])
                allowed &= digit_to_set(digits[i]);
            else if (view->handler->site == SITE_LINE)
                allowed &= ~digit_to_set(digits[i]);
        FOR_DIGITS (digit, (int)allowed) {
            digits[index] = digit;
            enumerate_assignments(view, size, candidates, index + 1, digits, support);
        }
        return;
    }
    const bool is_satisfied = check_constraint(view, size, digits);
    digit_set singles[MAX_SIZE];
    uint8_t board[MAX_CELLS] = {};
    unsigned all_digits = 0;
    for (int i = 0; i < view->cell_count; i++) {
        all_digits |= singles[i] = digit_to_set(board[view->cells[i]] = (uint8_t)digits[i]);
        support[i] |= is_satisfied ? singles[i] : 0;
    }
    bool is_accepted = view->handler->propagate(view, size, singles);
    for (int i = 0; i < view->cell_count; i++)
        is_accepted &= singles[i] != 0;
    assert_int_equal(is_accepted, is_satisfied);
    const bool has_repeat =
        view->handler->has_distinct_digits && count_bits(all_digits) < view->cell_count;
    assert_int_equal(has_repeat ||
                         has_any_cell(view->handler->find_violating_cells(view, size, board)),
                     !is_satisfied);
    for (int i = 0; i < view->cell_count && is_satisfied; i++) {
        board[view->cells[(i * 7 + digits[0]) % view->cell_count]] = 0;
        assert_false(has_any_cell(view->handler->find_violating_cells(view, size, board)));
    }
}

static void test_propagators_and_validators_agree_with_brute_force(void **)
{
    uint64_t seed = 1;
    for (int type = 0; type < LISTED_TYPE_COUNT; type++) {
        int pruned_count = 0, supported_count = 0;
        for (int round = 0; round < 240; round++) {
            const int size = 4 + round % 6;
            cell_index cells[MAX_SIZE];
            const constraint_view view =
                make_random_constraint(&seed, LISTED_TYPES[type], size, nullptr, cells);
            digit_set candidates[MAX_SIZE] = {}, remaining[MAX_SIZE], support[MAX_SIZE] = {};
            for (int i = 0; i < view.cell_count; i++)
                for (int count =
                         1 + random_below(&seed, view.handler->site == SITE_DIAGONAL ? 3 : 6);
                     count; count--)
                    candidates[i] |= digit_to_set(1 + random_below(&seed, size));
            enumerate_assignments(&view, size, candidates, 0, (int[MAX_SIZE]){}, support);
            memcpy(remaining, candidates, sizeof candidates);
            const bool is_consistent = view.handler->propagate(&view, size, remaining);
            assert_true(is_consistent || !support[0]);
            for (int i = 0; i < view.cell_count && is_consistent; i++)
                assert_int_equal((support[i] & ~remaining[i]) | (remaining[i] & ~candidates[i]), 0);
            supported_count += support[0] != 0;
            pruned_count += support[0] && memcmp(remaining, candidates, sizeof candidates) != 0;
        }
        assert_true(supported_count > 20 && pruned_count > 5);
    }
}

static const unsigned UNDRAWN_RULES[] = {
    RULE_RISING_DIAGONAL, RULE_FALLING_DIAGONAL, RULE_ANTI_KNIGHT,
    RULE_ANTI_KING,       RULE_NON_CONSECUTIVE,  RULE_DISJOINT_GROUPS,
    RULE_NEGATIVE_KROPKI, RULE_NEGATIVE_XV,      RULE_NEGATIVE_CONSECUTIVE};
constexpr int UNDRAWN_RULE_COUNT = sizeof UNDRAWN_RULES / sizeof *UNDRAWN_RULES;

// Returns whether the units or the one undrawn rule forbid the digits `a` and `b` in two cells.
static bool is_pair_forbidden(const constraint_set *constraints, int first, int second, int a,
                              int b)
{
    const int size = constraints->size, width = constraints->box_width,
              height = constraints->box_height;
    const unsigned rule = constraints->spec.rule_flags;
    const int r1 = first / size, c1 = first % size, r2 = second / size, c2 = second % size;
    const int rows = abs(r1 - r2), columns = abs(c1 - c2);
    if (a == b)
        return !rows || !columns || (r1 / height == r2 / height && c1 / width == c2 / width) ||
               (rule == RULE_RISING_DIAGONAL && r1 + c1 == size - 1 && r2 + c2 == size - 1) ||
               (rule == RULE_FALLING_DIAGONAL && r1 == c1 && r2 == c2) ||
               (rule == RULE_ANTI_KNIGHT && rows * columns == 2) ||
               (rule == RULE_ANTI_KING && rows * columns == 1) ||
               (rule == RULE_DISJOINT_GROUPS && rows % height == 0 && columns % width == 0);
    return rows + columns == 1 &&
           ((rule & (RULE_NON_CONSECUTIVE | RULE_NEGATIVE_CONSECUTIVE | RULE_NEGATIVE_KROPKI) &&
             abs(a - b) == 1) ||
            (rule == RULE_NEGATIVE_KROPKI && (a == 2 * b || b == 2 * a)) ||
            (rule == RULE_NEGATIVE_XV && (a + b == 5 || a + b == 10)));
}

static void test_undrawn_rules_forbid_exactly_their_pairs(void **)
{
    uint64_t seed = 2;
    for (int round = 0; round < 6 * UNDRAWN_RULE_COUNT; round++) {
        const int size = 4 + round / UNDRAWN_RULE_COUNT;
        constraint_set constraints;
        assert_true(constraint_set_build(
            &constraints,
            &(puzzle_spec){.size = size, .rule_flags = UNDRAWN_RULES[round % UNDRAWN_RULE_COUNT]}));
        for (int first = 0; first < size * size; first++)
            for (int second = random_below(&seed, 3); second < first; second += 3) {
                const int a = 1 + random_below(&seed, size);
                const int b = first - second == 1 || first - second == size
                                  ? 1 + random_below(&seed, size)
                                  : a;
                digit_board board = {};
                board.digit[first] = (uint8_t)a;
                board.digit[second] = (uint8_t)b;
                assert_int_equal(has_any_cell(find_conflicting_cells(&constraints, &board)),
                                 is_pair_forbidden(&constraints, first, second, a, b));
            }
    }
}

static void test_marks_are_exempt_from_their_negative_rule(void **)
{
    const struct {
        const constraint_handler *mark;
        unsigned rule_flag;
        bool is_conflict;
    } cases[] = {{&white_dot_handler, RULE_NEGATIVE_KROPKI, false},
                 {&black_dot_handler, RULE_NEGATIVE_KROPKI, false},
                 {&bar_handler, RULE_NEGATIVE_CONSECUTIVE, false},
                 {&greater_handler, RULE_NEGATIVE_KROPKI, true},
                 {&black_dot_handler, RULE_NON_CONSECUTIVE, true}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        constraint_set constraints = {.spec = {.size = 6, .rule_flags = cases[i].rule_flag}};
        assert_true(spec_add_constraint(
            &constraints.spec, &(constraint_view){cases[i].mark, 0, 2, (cell_index[]){7, 1}}));
        assert_true(constraint_set_build(&constraints, &constraints.spec));
        assert_int_equal(
            has_any_cell(find_conflicting_cells(&constraints, &(digit_board){{[1] = 1, [7] = 2}})),
            cases[i].is_conflict);
    }
}

// Builds random rules of `size` with a random solution, and `constraint_count` attempts to add a
// constraint that it satisfies, of one to four types.
static digit_board make_variant(uint64_t *seed, int size, int constraint_count,
                                constraint_set *constraints)
{
    digit_board solutions[2] = {}, givens;
    do {
        const int rule = random_below(seed, 2 * UNDRAWN_RULE_COUNT);
        constraint_set_build(constraints, &(puzzle_spec){.size = size,
                                                         .rule_flags = rule < UNDRAWN_RULE_COUNT
                                                                           ? UNDRAWN_RULES[rule]
                                                                       : rule % 4 ? 0
                                                                                  : RULE_DIAGONAL});
        givens = (digit_board){};
        for (int i = 0; i < size; i++)
            givens.digit[random_below(seed, size * size)] = (uint8_t)(1 + i);
    } while (
        !search_general(constraints, &givens, 1, &(int64_t){1000}, solutions, nullptr, nullptr));
    int types[4];
    for (int i = 0; i < 4; i++)
        types[i] = random_below(seed, LISTED_TYPE_COUNT);
    for (int i = 0, type_count = 1 + random_below(seed, 4); i < constraint_count; i++)
        add_satisfied_constraint(seed, LISTED_TYPES[types[i % type_count]], solutions,
                                 &constraints->spec);
    assert_true(constraint_set_build(constraints, &constraints->spec));
    assert_false(has_any_cell(find_conflicting_cells(constraints, solutions)));
    return solutions[0];
}

static void test_solution_counts_agree_with_backtracking(void **)
{
    uint64_t seed = 3;
    int outcome_counts[3] = {};
    for (int round = 0; round < 300; round++) {
        const int size = round % 2 ? 4 : 5 + round / 2 % 5;
        constraint_set constraints;
        digit_board givens =
            make_variant(&seed, size, 1 + random_below(&seed, 2 * size), &constraints);
        for (int i = 0; i < (size == 4 ? 60 : 24 + size * size / 3); i++)
            givens.digit[random_below(&seed, size * size)] = 0;
        if (round % 3 == 0) {
            cell_index cells[MAX_SIZE];
            const constraint_view view = make_random_constraint(
                &seed, LISTED_TYPES[round % LISTED_TYPE_COUNT], size, nullptr, cells);
            assert_true(spec_add_constraint(&constraints.spec, &view));
            assert_true(constraint_set_build(&constraints, &constraints.spec));
        }
        const uint64_t expected = count_by_backtracking(&constraints, givens, 300);
        assert_int_equal(count_puzzle_solutions(&constraints, &givens, 300, nullptr), expected);
        outcome_counts[expected < 2 ? expected : 2]++;
    }
    for (int i = 0; i < 3; i++)
        assert_true(outcome_counts[i] > 25);
}

constexpr int MAX_TEST_WORK = 6000;

// Adds digits of `solution` until a search within MAX_TEST_WORK finds fewer than `limit` solutions,
// and returns them.
static digit_board choose_givens(uint64_t *seed, const constraint_set *constraints,
                                 const digit_board *solution, uint64_t limit)
{
    digit_board givens = {};
    for (;;) {
        int64_t budget = MAX_TEST_WORK;
        if (search_general(constraints, &givens, limit, &budget, nullptr, nullptr, nullptr) <
                limit &&
            budget >= 0)
            return givens;
        for (int i = 0; i < 2; i++) {
            const int cell = random_below(seed, constraints->cell_count);
            givens.digit[cell] = solution->digit[cell];
        }
    }
}

// These puzzles are too open for brute force, and need learned nogoods and derived sums. An unsound
// one loses solutions, and different ones in the searches with another given.
static void test_counts_of_open_puzzles_are_the_sums_over_a_cell(void **)
{
    uint64_t seed = 4;
    int64_t max_work = 0;
    for (int round = 0; round < 48; round++) {
        const int size = 9 - round % 4 / 3;
        constraint_set constraints;
        const digit_board solution =
            make_variant(&seed, size, 25 + random_below(&seed, 20), &constraints);
        digit_board givens = choose_givens(&seed, &constraints, &solution, 80), unused;
        const uint64_t count = count_puzzle_solutions(&constraints, &givens, 80, nullptr);
        int64_t budget = DEFAULT_SEARCH_BUDGET;
        assert_int_equal(solve_with_budget(&constraints, &givens, &budget, &unused),
                         count > 1 ? NINE_MANY_SOLUTIONS : NINE_SOLVED);
        max_work =
            DEFAULT_SEARCH_BUDGET - budget > max_work ? DEFAULT_SEARCH_BUDGET - budget : max_work;
        const int cell = get_first_cell(board_find_differences(&givens, &solution));
        uint64_t total = 0;
        for (givens.digit[cell] = 1; givens.digit[cell] <= size; givens.digit[cell]++)
            total += count_puzzle_solutions(&constraints, &givens, 80, nullptr);
        assert_int_equal(total, count);
    }
    assert_true(max_work > MAX_TEST_WORK / 6);
}

static void test_search_stops_at_its_budget(void **)
{
    constraint_set constraints;
    const unsigned rule_flags = RULE_ANTI_KNIGHT | RULE_NEGATIVE_KROPKI | RULE_NEGATIVE_XV;
    assert_true(
        constraint_set_build(&constraints, &(puzzle_spec){.size = 9, .rule_flags = rule_flags}));
    int64_t budget = 200;
    digit_board solution;
    assert_int_equal(solve_with_budget(&constraints, &(digit_board){}, &budget, &solution),
                     NINE_TOO_HARD);
    assert_int_equal(budget, 0);
}

static void test_hints_are_sound_and_use_every_type(void **)
{
    uint64_t seed = 5;
    bool has_step[LISTED_TYPE_COUNT] = {};
    static step_iterator iterator;
    for (int round = 0; round < 48; round++) {
        constraint_set constraints;
        puzzle_state state = {.constraints = &constraints};
        const int size = 4 + round % 6;
        const digit_board solution = make_variant(&seed, size, size * size / 2, &constraints);
        state.givens = choose_givens(&seed, &constraints, &solution, 2);
        state_evaluate(&state);
        assert_memory_equal(&state.solution, &solution, sizeof solution);
        for (step_iterator_init(&iterator, &state); step_iterator_next(&iterator);) {
            const solver_step *step = &iterator.step;
            assert_true(!step->digit || step->digit == solution.digit[step->cell]);
            for (int cell = 0; cell < size * size; cell++)
                assert_false(step->eliminate[cell] & digit_to_set(solution.digit[cell]));
            assert_null(strchr(iterator.text, '{'));
            for (int type = 0; type < LISTED_TYPE_COUNT; type++)
                has_step[type] |= !strcmp(step->technique, LISTED_TYPES[type]->type_name);
        }
    }
    for (int type = 0; type < LISTED_TYPE_COUNT; type++)
        if (!has_step[type])
            fail_msg("no step of the type %s", LISTED_TYPES[type]->type_name);
}

static void test_hints_name_their_cells_and_digits(void **)
{
    static const cell_index cells[] = {0, 1, 2, 3, 4, 5, 6, 7, 8};
    const struct {
        constraint_view view;
        int first_digit; // in r1c1
        const char *text;
    } cases[] = {{{&black_dot_handler, 0, 2, cells},
                  4,
                  "A black dot joins r1c1 and r1c2, so one is twice the other. r1c1 is 4, which "
                  "leaves only 2 or 8 for r1c2."},
                 {{&whisper_handler, 0, 3, cells},
                  0,
                  "r1c1 and r1c2 are neighbours on a whisper line, so they differ by at least 5. "
                  "No digit can go with 5."},
                 {{&thermo_handler, 0, 3, cells},
                  6,
                  "The 3 digits of the thermometer from r1c1 to r1c3 increase. r1c1 is 6."},
                 {{&arrow_handler, 0, 4, cells},
                  0,
                  "The circle of an arrow, r1c1, is the sum of r1c2, r1c3 and r1c4. Since cells "
                  "that see each other differ, r1c2, r1c3 and r1c4 add up to at least 6."},
                 {{&renban_handler, 0, 3, cells},
                  2,
                  "r1c1, r1c2 and r1c3 form a renban line, so they have 3 consecutive digits. With "
                  "their candidates, those can only be 1 to 3, or 2 to 4."},
                 {{&sandwich_handler, 5, 9, cells},
                  1,
                  "The sandwich clue of row 1 says that the digits between 1 and 9 add up to 5. "
                  "Those are 5; or 2 and 3. 1 and 9 can only be in r1c1, r1c3 and r1c4."}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        constraint_set constraints = {.spec = {.size = 9}};
        assert_true(spec_add_constraint(&constraints.spec, &cases[i].view));
        assert_true(constraint_set_build(&constraints, &constraints.spec));
        candidate_grid grid;
        candidate_grid_init(&grid, &constraints, &(digit_board){{(uint8_t)cases[i].first_digit}},
                            &(digit_board){});
        char text[STEP_TEXT_SIZE];
        solver_step step = {.explanation = {&constraints, text, 0, sizeof text}};
        assert_true(find_constraint_elimination(&grid, &(solver_technique){}, &step));
        assert_string_equal(text, cases[i].text);
    }
}

static void test_sheet_has_room_for_margin_clues(void **)
{
    constraint_set constraints = {.spec = {.size = 4}};
    assert_true(
        spec_add_constraint(&constraints.spec, &(constraint_view){&sandwich_handler, 5, 4,
                                                                  (cell_index[]){4, 5, 6, 7}}));
    assert_true(
        spec_add_constraint(&constraints.spec, &(constraint_view){&little_killer_handler, 5, 2,
                                                                  (cell_index[]){11, 14}}));
    assert_true(constraint_set_build(&constraints, &constraints.spec));
    const int side = get_figure_side(&constraints, 1);
    assert_int_equal(side, 6);
    image_buffer sheet;
    grid_mesh mesh;
    assert_int_equal(sheet_create(&sheet, 1, side, &(error_info){}), NINE_OK);
    sheet_draw_grid(&sheet, 0, side, (nine_point){}, &constraints, &mesh);
    assert_true(mesh_get_point(&mesh, -1, 0).x > 0 &&
                mesh_get_point(&mesh, 5, 0).x < (float)sheet.width);
    image_free(&sheet);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_propagators_and_validators_agree_with_brute_force),
        cmocka_unit_test(test_undrawn_rules_forbid_exactly_their_pairs),
        cmocka_unit_test(test_marks_are_exempt_from_their_negative_rule),
        cmocka_unit_test(test_solution_counts_agree_with_backtracking),
        cmocka_unit_test(test_counts_of_open_puzzles_are_the_sums_over_a_cell),
        cmocka_unit_test(test_search_stops_at_its_budget),
        cmocka_unit_test(test_hints_are_sound_and_use_every_type),
        cmocka_unit_test(test_hints_name_their_cells_and_digits),
        cmocka_unit_test(test_sheet_has_room_for_margin_clues),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
