// Seeded property tests: inference is pure, and a fix that restates a digit changes nothing else.
#include "core/inference/infer_grid.h"
#include "observations.h"
#include "puzzles.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

constexpr int SEED_COUNT = 4;
constexpr int FIXES_PER_SEED = 6;

typedef enum : uint8_t {
    SCENARIO_CLASSIC,
    SCENARIO_KILLER,
    SCENARIO_SAMURAI,
    SCENARIO_INCOMPLETE_SAMURAI,
    SCENARIO_SECOND_MESH,
    SCENARIO_VIDEO,
    SCENARIO_COUNT
} scenario;

typedef struct {
    int part_count;
    grid_observation observations[SAMURAI_PART_COUNT];
    grid_overrides overrides;
} inference_input;

typedef struct {
    inference_input input, input_copy;
    grid_result expected[SAMURAI_PART_COUNT], actual[SAMURAI_PART_COUNT];
} property_fixture;

static void infer_puzzle(const inference_input *input, grid_result results[])
{
    const grid_observation *parts = input->observations;
    if (input->part_count == 1)
        infer_grid(parts, &input->overrides, results);
    else
        infer_samurai(
            (const grid_observation *[]){parts, parts + 1, parts + 2, parts + 3, parts + 4},
            &input->overrides,
            (grid_result *[]){results, results + 1, results + 2, results + 3, results + 4});
}

// Observes `given_percent` of the cells as givens and a few as entries. Some digits are ambiguous,
// and some empty cells may be occluded.
static void observe_noisy_grid(uint64_t *seed, const digit_board *solution, int given_percent,
                               grid_observation *observation)
{
    observe_givens(observation, &(digit_board){});
    for (int cell = 0; cell < NINE_CELLS; cell++) {
        const int digit = solution->digit[cell];
        const int percentile = random_below(seed, 100);
        const nine_kind cell_class = percentile < given_percent        ? NINE_GIVEN
                                     : percentile < given_percent + 10 ? NINE_ENTRY
                                                                       : NINE_EMPTY;
        cell_probabilities *probabilities =
            observe_cell(observation, cell, cell_class, cell_class ? digit : 0);
        if (random_below(seed, 15))
            continue;
        const float probability = 0.1F * (float)(1 + random_below(seed, 9));
        if (cell_class)
            observe_ambiguous_cell(observation, cell, cell_class, digit, probability,
                                   digit % 9 + 1);
        else
            probabilities->classes[CELL_CLASS_OCCLUDED] = probability / 3;
    }
}

// The cages are vertical triples.
static void observe_cages(const digit_board *solution, grid_observation *observation)
{
    structure_observation *structure = &observation->structure;
    uint8_t cages[MAX_CELLS] = {};
    for (int cell = 0; cell < NINE_CELLS; cell++) {
        cages[cell] = (uint8_t)(cell / 27 * 27 + cell % 9);
        structure->sites.cells[cell].log_odds[CELL_LABEL_CAGED] = 10;
        structure->sums[cell] =
            (sum_evidence){.costs = {0, INFINITY, INFINITY, INFINITY, INFINITY}};
        structure->sums[cages[cell]].sums[0] += solution->digit[cell];
    }
    observe_boundaries(observation, EDGE_LABEL_CAGE, cages);
    structure->has_cages = true;
    structure->cage_label = EDGE_LABEL_CAGE;
}

// Each corner is a random solution, relabeled to match the box that it shares with the center.
static void observe_samurai(uint64_t *seed, const digit_board *center, inference_input *input)
{
    grid_observation *central_part = &input->observations[SAMURAI_CENTER];
    *central_part = input->observations[0];
    input->part_count = SAMURAI_PART_COUNT;
    for (int part = 0; part < SAMURAI_PART_COUNT; part++) {
        if (part == SAMURAI_CENTER)
            continue;
        digit_board solution = make_random_solution(seed);
        uint8_t labels[10] = {};
        for (int cell = 0; cell < NINE_CELLS; cell++)
            if (map_part_cell(part, cell, SAMURAI_CENTER) >= 0)
                labels[solution.digit[cell]] =
                    center->digit[map_part_cell(part, cell, SAMURAI_CENTER)];
        for (int cell = 0; cell < NINE_CELLS; cell++)
            solution.digit[cell] = labels[solution.digit[cell]];
        observe_noisy_grid(seed, &solution, 65, &input->observations[part]);
        for (int cell = 0; cell < NINE_CELLS; cell++)
            if (map_part_cell(part, cell, SAMURAI_CENTER) >= 0)
                input->observations[part].cells[cell] =
                    central_part->cells[map_part_cell(part, cell, SAMURAI_CENTER)];
    }
}

static void generate_input(uint64_t *seed, scenario type, inference_input *input)
{
    memset(input, 0, sizeof *input);
    input->part_count = 1;
    grid_observation *observation = &input->observations[0];
    context_observation *context = &observation->context;
    const digit_board solution = make_random_solution(seed);
    observe_noisy_grid(seed, &solution, type == SCENARIO_INCOMPLETE_SAMURAI ? 25 : 55, observation);
    if (type == SCENARIO_KILLER)
        observe_cages(&solution, observation);
    if (type == SCENARIO_SAMURAI)
        observe_samurai(seed, &solution, input);
    if (type == SCENARIO_INCOMPLETE_SAMURAI)
        context->neighbor = NEIGHBOR_AMBIGUOUS;
    if (type == SCENARIO_SECOND_MESH) {
        const int cell = random_below(seed, NINE_CELLS);
        const int wrong_digit = solution.digit[cell] % 9 + 1;
        observe_ambiguous_cell(observation, cell, NINE_ENTRY, wrong_digit, 0.55F,
                               solution.digit[cell]);
        context->suspected_mistakes.digit[cell] = (uint8_t)wrong_digit;
        context->has_unknown_drawings = true;
    }
    if (type == SCENARIO_VIDEO)
        *context = (context_observation){.has_keyframe_rules = true,
                                         .keyframe_rules.spec = classic_constraints.spec,
                                         .is_unconfirmed = true};
}

// `fix` may be nullptr. Otherwise its cell may differ in confidence, runner-up and repair.
static void assert_equal_results(const grid_result *expected, const grid_result *actual,
                                 const puzzle_fix *fix)
{
    assert_int_equal(actual->status, expected->status);
    assert_int_equal(actual->is_confident, expected->is_confident);
    assert_int_equal(actual->request.type, expected->request.type);
    assert_int_equal(actual->rules.spec.rule_flags, expected->rules.spec.rule_flags);
    assert_memory_equal(actual->rules.spec.sums, expected->rules.spec.sums, NINE_CELLS);
    assert_memory_equal(&actual->rules.uncertainty, &expected->rules.uncertainty,
                        sizeof actual->rules.uncertainty);
    assert_true(actual->score == expected->score);
    for (int cell = 0; cell < NINE_CELLS; cell++) {
        const cell_result *expected_cell = &expected->cells[cell];
        const cell_result *actual_cell = &actual->cells[cell];
        assert_int_equal(actual_cell->digit, expected_cell->digit);
        assert_int_equal(actual_cell->cell_class, expected_cell->cell_class);
        assert_int_equal(actual_cell->is_uncertain, expected_cell->is_uncertain);
        assert_int_equal(actual_cell->is_inconsistent, expected_cell->is_inconsistent);
        if (fix && cell == fix_find_cell(fix, &expected->rules.spec))
            continue;
        assert_int_equal(actual_cell->is_repaired, expected_cell->is_repaired);
        assert_int_equal(actual_cell->runner_up, expected_cell->runner_up);
        assert_true(actual_cell->confidence == expected_cell->confidence);
    }
}

static puzzle_fix add_fix(inference_input *input, const grid_result *part, int cell, int digit)
{
    puzzle_fix fix = {
        .row = (uint8_t)(cell / 9), .column = (uint8_t)(cell % 9), .digit = (uint8_t)digit};
    assert_int_equal(fix_resolve(&part->constraints, &fix), cell);
    assert_true(overrides_add_fix(&input->overrides, fix, &part->rules.spec));
    return fix;
}

static void test_inference_is_repeatable_and_preserves_its_inputs(void **state)
{
    property_fixture *fixture = *state;
    inference_input *input = &fixture->input;
    uint64_t seed = 1;
    for (scenario type = 0; type < SCENARIO_COUNT; type++) {
        generate_input(&seed, type, input);
        infer_puzzle(input, fixture->expected);
        add_fix(input, fixture->expected, random_below(&seed, NINE_CELLS), 5);
        memcpy(&fixture->input_copy, input, sizeof *input);
        infer_puzzle(input, fixture->expected);
        memset(fixture->actual, 0xA5, sizeof fixture->actual);
        infer_puzzle(input, fixture->actual);
        assert_memory_equal(input, &fixture->input_copy, sizeof *input);
        for (int part = 0; part < input->part_count; part++)
            assert_equal_results(&fixture->expected[part], &fixture->actual[part], nullptr);
    }
}

// Whether a fix of `cell` of `part` would resolve an uncertainty, in any part that has the cell.
static bool is_confirmable(const property_fixture *fixture, int part, int cell)
{
    for (int other = 0; other < fixture->input.part_count; other++) {
        const int other_cell = map_part_cell(part, cell, other);
        if (other_cell >= 0 && has_cell(fixture->expected[other].confirmable_cells, other_cell))
            return true;
    }
    return false;
}

// Returns whether a cell was restated. If `prefers_uncertain`, it is one that is marked uncertain.
static bool check_restating_fix(property_fixture *fixture, uint64_t *seed, bool prefers_uncertain)
{
    inference_input *input = &fixture->input;
    const int part = random_below(seed, input->part_count);
    const grid_result *result = &fixture->expected[part];
    int cell = random_below(seed, NINE_CELLS);
    for (int i = 0; prefers_uncertain && i < NINE_CELLS && !result->cells[cell].is_uncertain; i++)
        cell = (cell + 1) % NINE_CELLS;
    const bool is_restated = !is_confirmable(fixture, part, cell);
    const puzzle_fix fix = add_fix(input, result, cell, result->cells[cell].digit);
    infer_puzzle(input, fixture->actual);
    for (int i = 0; is_restated && i < input->part_count; i++)
        assert_equal_results(&fixture->expected[i], &fixture->actual[i], &fix);
    assert_false(has_cell(fixture->actual[part].confirmable_cells, cell));
    memcpy(fixture->expected, fixture->actual, sizeof fixture->expected);
    return is_restated;
}

static void test_restating_fix_changes_nothing_else(void **state)
{
    property_fixture *fixture = *state;
    uint64_t seed = 2;
    for (scenario type = 0; type < SCENARIO_COUNT; type++) {
        int unconfident_count = 0;
        for (int i = 0; i < SEED_COUNT; i++) {
            generate_input(&seed, type, &fixture->input);
            infer_puzzle(&fixture->input, fixture->expected);
            assert_int_equal(fixture->expected->rules.spec.rule_flags,
                             type == SCENARIO_KILLER    ? RULE_KILLER
                             : type == SCENARIO_SAMURAI ? RULE_SAMURAI
                                                        : 0);
            for (int j = 0; j < FIXES_PER_SEED; j++)
                if (check_restating_fix(fixture, &seed, j % 3 == 1))
                    unconfident_count += !fixture->expected->is_confident;
        }
        assert_true(unconfident_count > 0); // there was uncertainty to preserve
    }
}

static int set_up(void **state)
{
    *state = calloc(1, sizeof(property_fixture));
    return *state ? 0 : -1;
}

static int tear_down(void **state)
{
    free(*state);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_inference_is_repeatable_and_preserves_its_inputs),
        cmocka_unit_test(test_restating_fix_changes_nothing_else),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
