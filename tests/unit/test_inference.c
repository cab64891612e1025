// Tests what inference repairs, what it leaves uncertain, and which evidence it requests.
#include "core/inference/infer_grid.h"
#include "observations.h"
#include "puzzles.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

typedef struct {
    grid_observation observation;
    grid_overrides overrides;
    grid_result result;
    digit_board givens, solution;
} inference_fixture;

// The puzzle is minimal, so every given is necessary.
static int set_up(void **state)
{
    uint64_t seed = 7;
    inference_fixture *fixture = *state = calloc(1, sizeof *fixture);
    if (!fixture)
        return -1;
    fixture->solution = make_random_solution(&seed);
    fixture->givens = make_minimal_puzzle(&seed, &fixture->solution);
    observe_givens(&fixture->observation, &fixture->givens);
    return 0;
}

static int tear_down(void **state)
{
    free(*state);
    return 0;
}

static nine_status infer_status(inference_fixture *fixture)
{
    infer_grid(&fixture->observation, &fixture->overrides, &fixture->result);
    return fixture->result.status;
}

// Returns the first cell from `start` on that holds a given, or the first that does not.
static int find_cell(const inference_fixture *fixture, int start, bool is_given)
{
    while ((fixture->givens.digit[start] != 0) != is_given)
        start++;
    return start;
}

// Returns the next given in the row of `cell`.
static int find_conflicting_digit(const inference_fixture *fixture, int cell)
{
    const int other = find_cell(fixture, cell + 1, true);
    assert_int_equal(other / 9, cell / 9);
    return fixture->givens.digit[other];
}

static void add_fix(inference_fixture *fixture, int cell, int digit)
{
    const puzzle_fix fix = {
        .row = (uint8_t)(cell / 9), .column = (uint8_t)(cell % 9), .digit = (uint8_t)digit};
    assert_true(overrides_add_fix(&fixture->overrides, fix, &classic_constraints.spec));
}

static void confirm_uncertain_cells(inference_fixture *fixture)
{
    for (int cell = 0; cell < NINE_CELLS; cell++)
        if (fixture->result.cells[cell].is_uncertain)
            add_fix(fixture, cell, fixture->result.cells[cell].digit);
}

static int observe_repairable_given(inference_fixture *fixture)
{
    const int cell = find_cell(fixture, 0, true);
    observe_ambiguous_cell(&fixture->observation, cell, NINE_GIVEN,
                           find_conflicting_digit(fixture, cell), 0.8F,
                           fixture->givens.digit[cell]);
    return cell;
}

static void test_rules_repair_ambiguous_given(void **state)
{
    inference_fixture *fixture = *state;
    const int cell = observe_repairable_given(fixture);
    assert_int_equal(infer_status(fixture), NINE_SOLVED);
    assert_int_equal(fixture->result.cells[cell].digit, fixture->givens.digit[cell]);
    assert_true(fixture->result.cells[cell].is_repaired);
    assert_true(fixture->result.is_confident);
}

static void test_misprint_in_blurred_image_is_uncertain_until_confirmed(void **state)
{
    inference_fixture *fixture = *state;
    const int cell = find_cell(fixture, 0, true);
    observe_cell(&fixture->observation, cell, NINE_GIVEN, find_conflicting_digit(fixture, cell));
    assert_int_equal(infer_status(fixture), NINE_CONFLICT);
    assert_true(fixture->result.is_confident);
    fixture->observation.defect = DEFECT_BLURRED;
    assert_int_equal(infer_status(fixture), NINE_CONFLICT);
    assert_true(fixture->result.cells[cell].is_uncertain);
    confirm_uncertain_cells(fixture);
    assert_int_equal(infer_status(fixture), NINE_CONFLICT);
    assert_true(fixture->result.is_confident);
}

static void test_possibly_occluded_given_is_uncertain_until_fixed(void **state)
{
    inference_fixture *fixture = *state;
    const int cell = find_cell(fixture, 0, true);
    cell_probabilities *probabilities = observe_cell(&fixture->observation, cell, NINE_EMPTY, 0);
    assert_int_equal(infer_status(fixture), NINE_MANY_SOLUTIONS);
    assert_true(fixture->result.is_confident);
    probabilities->classes[CELL_CLASS_OCCLUDED] = 0.02F;
    infer_status(fixture);
    assert_true(fixture->result.cells[cell].is_uncertain);
    add_fix(fixture, cell, fixture->givens.digit[cell]);
    assert_int_equal(infer_status(fixture), NINE_SOLVED);
    assert_int_equal(fixture->result.cells[cell].cell_class, NINE_GIVEN);
    assert_true(fixture->result.is_confident);
}

static void test_invalid_symbol_is_not_repaired_to_the_missing_given(void **state)
{
    inference_fixture *fixture = *state;
    const int cell = find_cell(fixture, 0, true);
    cell_probabilities *probabilities =
        observe_cell(&fixture->observation, cell, NINE_GIVEN, fixture->givens.digit[cell]);
    probabilities->classes[NINE_GIVEN] = 0.005F;
    probabilities->classes[CELL_CLASS_INVALID] = 0.995F;
    assert_int_equal(infer_status(fixture), NINE_MANY_SOLUTIONS);
    assert_int_equal(fixture->result.cells[cell].digit, 0);
    assert_true(has_cell(fixture->result.invalid_cells, cell));
    add_fix(fixture, cell, 0);
    infer_status(fixture);
    assert_false(has_any_cell(fixture->result.invalid_cells));
}

static void test_occluded_cell_is_uncertain_in_solved_puzzle(void **state)
{
    inference_fixture *fixture = *state;
    const int cell = find_cell(fixture, 0, false);
    cell_probabilities *probabilities = observe_cell(&fixture->observation, cell, NINE_EMPTY, 0);
    probabilities->classes[NINE_EMPTY] = probabilities->classes[CELL_CLASS_OCCLUDED] = 0.5F;
    assert_int_equal(infer_status(fixture), NINE_SOLVED);
    assert_true(fixture->result.cells[cell].is_uncertain);
}

static void test_wrong_entry_is_repaired_uncertain_or_reported_by_its_probability(void **state)
{
    inference_fixture *fixture = *state;
    const int cell = find_cell(fixture, 0, false);
    const int correct_digit = fixture->solution.digit[cell];
    const int wrong_digit = correct_digit % 9 + 1;
    const struct {
        float wrong_probability;
        int suspected_digit; // by another mesh
        int expected_digit;
        bool is_uncertain;
    } cases[] = {{0.55F, 0, correct_digit, false},
                 {0.55F, wrong_digit, wrong_digit, true},
                 {0.997F, 0, wrong_digit, true},
                 {0.9999999F, 0, wrong_digit, false}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        observe_ambiguous_cell(&fixture->observation, cell, NINE_ENTRY, wrong_digit,
                               cases[i].wrong_probability, correct_digit);
        fixture->observation.context.suspected_mistakes.digit[cell] =
            (uint8_t)cases[i].suspected_digit;
        assert_int_equal(infer_status(fixture), NINE_SOLVED);
        assert_int_equal(fixture->result.cells[cell].cell_class, NINE_ENTRY);
        assert_int_equal(fixture->result.cells[cell].digit, cases[i].expected_digit);
        assert_int_equal(fixture->result.cells[cell].is_uncertain, cases[i].is_uncertain);
    }
}

static void test_solution_does_not_turn_notes_into_entry(void **state)
{
    inference_fixture *fixture = *state;
    const int cell = find_cell(fixture, 0, false);
    cell_probabilities *probabilities =
        observe_cell(&fixture->observation, cell, NINE_ENTRY, fixture->solution.digit[cell]);
    probabilities->classes[NINE_ENTRY] = 0.45F;
    probabilities->classes[NINE_NOTES] = 0.55F;
    infer_status(fixture);
    assert_int_equal(fixture->result.cells[cell].cell_class, NINE_NOTES);
    assert_true(fixture->result.cells[cell].is_uncertain);
}

static void test_rules_select_which_style_is_given(void **state)
{
    inference_fixture *fixture = *state;
    for (int i = 0, cell = -1; i < 20; i++) {
        cell = find_cell(fixture, cell + 1, false);
        observe_cell(&fixture->observation, cell, NINE_ENTRY, fixture->solution.digit[cell]);
    }
    for (int cell = 0; cell < NINE_CELLS; cell++)
        fixture->observation.cells[cell].given_log_odds[0] *= -1;
    fixture->observation.role_log_priors[0] = 4;
    assert_int_equal(infer_status(fixture), NINE_SOLVED);
    const digit_board givens = result_get_givens(&fixture->result);
    assert_memory_equal(&givens, &fixture->givens, sizeof givens);
    assert_true(fixture->result.is_confident);
}

static void test_fix_keeps_the_class_that_was_read_despite_other_fixes(void **state)
{
    inference_fixture *fixture = *state;
    int entry_cells[20];
    for (int i = 0, cell = -1; i < 20; i++) {
        entry_cells[i] = cell = find_cell(fixture, cell + 1, false);
        observe_cell(&fixture->observation, cell, NINE_ENTRY, fixture->solution.digit[cell])
            ->given_log_odds[1] *= -1;
    }
    fixture->observation.role_log_priors[0] = 4;
    infer_status(fixture);
    assert_int_equal(fixture->result.cells[entry_cells[19]].cell_class, NINE_ENTRY);

    // These fixes favor hypothesis 1, in which every digit is a given. The last states no class.
    for (int i = 0; i < 20; i++) {
        add_fix(fixture, entry_cells[i], fixture->solution.digit[entry_cells[i]]);
        fixture->overrides.fixes[i].cell_class = i < 19 ? NINE_GIVEN : NINE_EMPTY;
    }
    assert_int_equal(infer_status(fixture), NINE_SOLVED);
    assert_int_equal(fixture->result.cells[entry_cells[19]].cell_class, NINE_ENTRY);
}

static void test_uncertain_rules_are_confirmed_by_rule_flags_and_not_by_digits(void **state)
{
    inference_fixture *fixture = *state;
    observe_cell(&fixture->observation, find_cell(fixture, 0, true), NINE_EMPTY, 0);
    fixture->observation.context.has_unknown_drawings = true;
    assert_int_equal(infer_status(fixture), NINE_MANY_SOLUTIONS);
    confirm_uncertain_cells(fixture);
    assert_int_equal(infer_status(fixture), NINE_MANY_SOLUTIONS);
    assert_false(fixture->result.is_confident);
    fixture->overrides.has_rule_flags = true;
    assert_int_equal(infer_status(fixture), NINE_MANY_SOLUTIONS);
    assert_true(fixture->result.is_confident);
}

static void test_restated_cell_is_not_repaired_to_suit_a_later_fix(void **state)
{
    inference_fixture *fixture = *state;
    const int given_cell = find_cell(fixture, 0, true);
    const int digit = fixture->givens.digit[given_cell];
    observe_ambiguous_cell(&fixture->observation, given_cell, NINE_GIVEN, digit, 0.99F,
                           digit % 9 + 1);
    add_fix(fixture, given_cell, digit);
    add_fix(fixture, find_cell(fixture, given_cell / 9 * 9, false), digit);
    assert_int_equal(infer_status(fixture), NINE_CONFLICT);
    assert_int_equal(fixture->result.cells[given_cell].digit, digit);
}

static void test_only_necessary_evidence_is_requested(void **state)
{
    inference_fixture *fixture = *state;
    const evidence_request *request = &fixture->result.request;
    fixture->observation.structure.has_sites = false;
    infer_status(fixture);
    assert_int_equal(request->type, EVIDENCE_NONE);

    fixture->overrides = (grid_overrides){.has_rule_flags = true, .rule_flags = RULE_JIGSAW};
    infer_status(fixture);
    assert_int_equal(request->type, EVIDENCE_STRUCTURE);

    fixture->overrides.has_rule_flags = false;
    const int repaired_cell = observe_repairable_given(fixture);
    infer_status(fixture);
    assert_int_equal(request->type, EVIDENCE_STRUCTURE);

    fixture->observation.structure.has_sites = true;
    infer_status(fixture);
    assert_int_equal(request->type, EVIDENCE_RECLASSIFICATION);
    for (int cell = 0; cell < NINE_CELLS; cell++)
        assert_int_equal(request->stages[cell],
                         cell == repaired_cell ? STAGE_AUGMENTED : STAGE_UNCLASSIFIED);

    fixture->observation.stages[repaired_cell] = STAGE_AUGMENTED;
    infer_status(fixture);
    assert_int_equal(request->type, EVIDENCE_NONE);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_rules_repair_ambiguous_given),
        TEST(test_misprint_in_blurred_image_is_uncertain_until_confirmed),
        TEST(test_possibly_occluded_given_is_uncertain_until_fixed),
        TEST(test_occluded_cell_is_uncertain_in_solved_puzzle),
        TEST(test_invalid_symbol_is_not_repaired_to_the_missing_given),
        TEST(test_wrong_entry_is_repaired_uncertain_or_reported_by_its_probability),
        TEST(test_solution_does_not_turn_notes_into_entry),
        TEST(test_rules_select_which_style_is_given),
        TEST(test_fix_keeps_the_class_that_was_read_despite_other_fixes),
        TEST(test_uncertain_rules_are_confirmed_by_rule_flags_and_not_by_digits),
        TEST(test_restated_cell_is_not_repaired_to_suit_a_later_fix),
        TEST(test_only_necessary_evidence_is_requested),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
