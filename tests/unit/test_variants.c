// Tests of the general solver and the techniques on variants.
#include "core/inference/cages.h"
#include "core/solver/solver.h"
#include "core/solver/techniques/technique_table.h"
#include "puzzles.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

// Swaps cells of equal digits between boxes, wherever the regions stay connected.
static void randomize_regions(uint64_t *seed, constraint_set *constraints,
                              const digit_board *solution)
{
    uint8_t regions[MAX_CELLS] = {}, areas[MAX_CELLS];
    for (const cell_group *box = constraints->groups + 2 * constraints->size;
         box < constraints->groups + 3 * constraints->size; box++)
        for (int i = 0; i < constraints->size; i++)
            regions[box->cells[i]] = box->number;
    constraints->spec.region_edges = find_boundary_edges(constraints->size, regions);
    for (int attempt = 0; attempt < 1000; attempt++) {
        const int first_cell = random_below(seed, constraints->cell_count),
                  second_cell = random_below(seed, constraints->cell_count);
        if (solution->digit[first_cell] != solution->digit[second_cell])
            continue;
        uint8_t swapped[MAX_CELLS];
        memcpy(swapped, regions, sizeof swapped);
        swapped[first_cell] = regions[second_cell];
        swapped[second_cell] = regions[first_cell];
        const edge_set edges = find_boundary_edges(constraints->size, swapped);
        if (label_areas(constraints->size, &edges, areas) == constraints->size) {
            memcpy(regions, swapped, sizeof regions);
            constraints->spec.region_edges = edges;
        }
    }
}

// With `omits_sums`, some cages get no sum.
static void add_random_cages(uint64_t *seed, puzzle_spec *spec, const digit_board *solution,
                             bool omits_sums)
{
    uint8_t cage_labels[MAX_CELLS];
    digit_set cage_digits[MAX_CELLS] = {};
    for (int cell = 0; cell < spec->size * spec->size; cell++) {
        const int neighbor =
            random_below(seed, 2) && cell % spec->size ? cell - 1 : cell - spec->size;
        const digit_set digit = digit_to_set(solution->digit[cell]);
        const bool joins_neighbor =
            neighbor >= 0 && !(cage_digits[cage_labels[neighbor]] & digit) &&
            count_bits(cage_digits[cage_labels[neighbor]]) < 2 + random_below(seed, 3);
        cage_labels[cell] = joins_neighbor ? cage_labels[neighbor] : (uint8_t)cell;
        cage_digits[cage_labels[cell]] |= digit;
        spec->sums[cage_labels[cell]] += solution->digit[cell];
    }
    for (int cell = 0; omits_sums && cell < spec->size * spec->size;
         cell += 1 + random_below(seed, 6))
        spec->sums[cell] = 0;
    spec->cage_edges = find_boundary_edges(spec->size, cage_labels);
}

// Builds `constraints` with random rules, and returns one of its solutions.
static digit_board build_random_constraints(uint64_t *seed, constraint_set *constraints, int size,
                                            int box_width)
{
    const unsigned optional_rules = size == 9   ? RULE_DIAGONAL | RULE_HYPER
                                    : size == 4 ? RULE_HYPER
                                                : RULE_DIAGONAL;
    const unsigned rule_flags = (unsigned)random_below(seed, 16);
    assert_true(
        constraint_set_build(constraints, &(puzzle_spec){.size = size,
                                                         .rule_flags = rule_flags & optional_rules,
                                                         .box_width = box_width}));
    digit_board givens, solutions[2];
    do {
        givens = (digit_board){};
        for (int digit = 1; digit < size; digit++)
            givens.digit[random_below(seed, constraints->cell_count)] = (uint8_t)digit;
    } while (!count_puzzle_solutions(constraints, &givens, 1, solutions));
    constraints->spec.rule_flags |= rule_flags & (RULE_JIGSAW | RULE_KILLER);
    randomize_regions(seed, constraints, &solutions[0]);
    add_random_cages(seed, &constraints->spec, &solutions[0], random_below(seed, 2));
    assert_true(constraint_set_build(constraints, &constraints->spec));
    assert_false(has_any_cell(find_conflicting_cells(constraints, &solutions[0])));
    return solutions[0];
}

static digit_board sample_givens(uint64_t *seed, const digit_board *solution, int percent)
{
    digit_board givens = *solution;
    for (int cell = 0; cell < MAX_CELLS; cell++)
        givens.digit[cell] = random_below(seed, 100) < percent ? givens.digit[cell] : 0;
    return givens;
}

static const struct {
    int size, box_width, percent; // of givens, enough to keep backtracking fast
} GRID_TYPES[] = {{4, 2, 15}, {6, 3, 25},  {6, 2, 25}, {8, 4, 38},
                  {9, 3, 38}, {12, 3, 52}, {16, 4, 60}};
constexpr int GRID_TYPE_COUNT = sizeof GRID_TYPES / sizeof *GRID_TYPES;

static void test_counts_agree_with_backtracking(void **)
{
    uint64_t seed = 1;
    int outcome_counts[3] = {};
    for (int round = 0; round < 350; round++) {
        const int grid_type = round % (round < 28 ? GRID_TYPE_COUNT : GRID_TYPE_COUNT - 2);
        constraint_set constraints;
        const digit_board solution = build_random_constraints(
            &seed, &constraints, GRID_TYPES[grid_type].size, GRID_TYPES[grid_type].box_width);
        digit_board givens = sample_givens(&seed, &solution, GRID_TYPES[grid_type].percent),
                    solutions[2];
        const int cell = random_below(&seed, constraints.cell_count);
        if (round % 3 == 0 && constraints.spec.sums[cell])
            constraints.spec.sums[cell]++;
        else if (round % 3 == 0)
            givens.digit[cell] = (uint8_t)(1 + random_below(&seed, constraints.size));
        constraint_set_build(&constraints, &constraints.spec);
        const uint64_t limit = 2 + (uint64_t)random_below(&seed, 20);
        const uint64_t count = count_puzzle_solutions(&constraints, &givens, limit, solutions);
        assert_int_equal(count, count_by_backtracking(&constraints, givens, limit));
        for (uint64_t i = 0; i < count && i < 2; i++) {
            const digit_board merged = board_merge(&givens, &solutions[i]);
            assert_memory_equal(&merged, &solutions[i], sizeof merged);
            assert_int_equal(board_count_filled(&merged), constraints.cell_count);
            assert_false(has_any_cell(find_conflicting_cells(&constraints, &merged)));
        }
        outcome_counts[count < 2 ? count : 2]++;
    }
    for (int i = 0; i < 3; i++)
        assert_true(outcome_counts[i] > 20);
}

// These puzzles may have several solutions, but a sound step agrees with each of them.
static void test_no_step_contradicts_the_solution(void **)
{
    static const char *const expected_techniques[] = {"last cell of a cage", "rule of 45",
                                                      "cage combinations",   "cage pointing",
                                                      "cage claiming",       "grouped turbot fish"};
    constexpr int technique_count = sizeof expected_techniques / sizeof *expected_techniques;
    int use_counts[technique_count] = {};
    uint64_t seed = 2;
    char text[16384];
    for (int round = 0; round < 200; round++) {
        constraint_set constraints;
        const digit_board solution =
            build_random_constraints(&seed, &constraints, round % 2 ? 9 : 6, 3);
        const digit_board givens =
            sample_givens(&seed, &solution, constraints.spec.rule_flags & RULE_KILLER ? 0 : 30);
        constraints.is_classic = false; // disables the techniques that assume a unique solution
        candidate_grid grid;
        candidate_grid_init(&grid, &constraints, &givens, &solution);
        solver_step step = {.explanation = {.text = text, .capacity = sizeof text}};
        while (has_any_cell(grid.empty)) {
            apply_easiest_step(&grid, &step);
            assert_true(!step.digit || step.digit == solution.digit[step.cell]);
            FOR_CELLS (cell, grid.empty)
                assert_true(grid.candidates[cell] & digit_to_set(solution.digit[cell]));
            assert_int_equal(text[step.explanation.length - 1], '.');
            for (int i = 0; i < technique_count; i++)
                use_counts[i] += !strcmp(step.technique, expected_techniques[i]);
        }
    }
    for (int i = 0; i < technique_count; i++)
        if (!use_counts[i])
            fail_msg("%s never applied", expected_techniques[i]);
}

static void test_exhausted_shared_budget_gives_too_hard(void **)
{
    constraint_set constraints;
    constraint_set_build(&constraints, &(puzzle_spec){.size = 16});
    digit_board givens = {}, solution;
    int64_t budget = 2000;
    int call_count = 0;
    while (solve_with_budget(&constraints, &givens, &budget, &solution) == NINE_MANY_SOLUTIONS)
        assert_in_range(++call_count, 1, 100);
    assert_true(call_count > 0 && budget == 0);
    assert_int_equal(solve_with_budget(&constraints, &givens, &budget, &solution), NINE_TOO_HARD);
    assert_false(
        state_is_confident(&(puzzle_state){.constraints = &constraints, .status = NINE_TOO_HARD}));
    givens.digit[0] = givens.digit[1] = 1;
    assert_int_equal(solve_with_budget(&constraints, &givens, &budget, &solution), NINE_CONFLICT);
}

static void test_invalid_specs_have_no_solution(void **)
{
    const struct {
        puzzle_spec spec;
        spec_error expected_error;
    } cases[] = {
        {{.size = 17}, SPEC_ERROR_SIZE},
        {{.size = 6, .box_width = 4}, SPEC_ERROR_SIZE},
        {{.size = 6, .rule_flags = RULE_SAMURAI}, SPEC_ERROR_SIZE},
        {{.size = 9, .rule_flags = RULE_JIGSAW}, SPEC_ERROR_REGIONS},
        {{.size = 6, .rule_flags = RULE_HYPER}, SPEC_ERROR_WINDOWS},
        {{.size = 9, .rule_flags = RULE_KILLER, .sums = {45}}, SPEC_ERROR_CAGE_SIZE},
        {{.size = 9, .rule_flags = RULE_KILLER, .sums = {3, 4}}, SPEC_ERROR_CAGE_SUMS},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        constraint_set constraints;
        digit_board solution;
        assert_false(constraint_set_build(&constraints, &cases[i].spec));
        assert_int_equal(constraints.spec_error, cases[i].expected_error);
        assert_int_equal(solve_puzzle(&constraints, &(digit_board){}, &solution), NINE_NO_SOLUTION);
    }
    constraint_set constraints;
    assert_true(constraint_set_build(&constraints, &classic_constraints.spec) &&
                constraints.is_classic);
}

static const char KILLER_ID[] =
    "3x3k:zzzc,____ab__aaa________a_bba_bda_aa__a___b_baa_ba___c___ab___aaa______b_ab_b___aa_c_"
    "_ab__ba,8_21_11_12_21a39k12b11_29c1a9e9a3a17b35b16_30f12a10a13a14d24e9_18c9a12d";

static void test_public_api_reports_variant_rules(void **)
{
    char text[512];
    snprintf(text, sizeof text, "2x2:2d3c4a3d\n%s\n", KILLER_ID);
    nine_reader *reader = nine_reader_new();
    const nine_grid *grid;
    assert_int_equal(nine_open_memory(reader, text, strlen(text)), NINE_OK);
    assert_int_equal(nine_read_page(reader, 1), NINE_OK);
    assert_int_equal(nine_next_grid(reader, &grid), NINE_OK);
    assert_non_null(strstr(nine_current_page(reader)->advice, "4 x 4"));
    assert_true(grid->number == 2 && grid->rules == NINE_RULE_KILLER);
    assert_true(grid->status == NINE_SOLVED && grid->cages[0] == 1 && grid->regions[80] == 9);
    assert_float_equal(nine_rate(grid), 0, 0);

    nine_steps *steps = nine_steps_new(grid);
    int placed_count = 0;
    for (const nine_step *step; (step = nine_steps_next(steps));
         placed_count += step->place_count) {
        assert_string_not_equal(step->technique, "guess");
        assert_true(!step->place_count || step->place->digit == grid->solution[step->place->cell]);
    }
    assert_int_equal(placed_count, NINE_CELLS);
    nine_steps_free(steps);

    assert_int_equal(nine_fix(reader, grid, 0, grid->solution[0] % 9 + 1, NINE_GIVEN), NINE_OK);
    assert_true(grid->status != NINE_SOLVED && grid->status != NINE_MANY_SOLUTIONS);
    nine_reader_free(reader);
}

// Returns a killer that has a unique solution without givens.
static puzzle_spec make_unique_killer(uint64_t seed)
{
    constraint_set constraints;
    digit_board solution, solutions[2];
    count_puzzle_solutions(&classic_constraints, &(digit_board){}, 1, solutions);
    do {
        constraints.spec = (puzzle_spec){.size = 9, .rule_flags = RULE_KILLER};
        add_random_cages(&seed, &constraints.spec, &solutions[0], false);
    } while (!constraint_set_build(&constraints, &constraints.spec) ||
             solve_puzzle(&constraints, &(digit_board){}, &solution) != NINE_SOLVED);
    return constraints.spec;
}

static void test_similarly_misread_sums_are_repaired_and_marked_uncertain(void **)
{
    const puzzle_spec expected_spec = make_unique_killer(1);
    static structure_observation structure = {.sites.size = 9, .cage_label = EDGE_LABEL_CAGE};
    FOR_EDGES (cell, axis, 9)
        structure.sites.edges[axis][cell].log_odds[EDGE_LABEL_CAGE] =
            has_cell(expected_spec.cage_edges.after[axis], cell) ? 10 : -10;
    sum_evidence *sums = structure.sums;
    cell_set misread = {};
    for (int cell = 0; cell < NINE_CELLS; cell++) {
        const uint8_t sum = expected_spec.sums[cell], sum_with_extra_digit = (uint8_t)(sum + 10);
        structure.sites.cells[cell].log_odds[CELL_LABEL_CAGED] = 10;
        sums[cell] = (sum_evidence){{sum}, {0, INFINITY, INFINITY, INFINITY, INFINITY}};
        if (sum && sum < 10 && count_cells(misread) < 8) {
            sums[cell].sums[0] = sum_with_extra_digit, sums[cell].sums[1] = sum,
            sums[cell].costs[1] = 2;
            add_cell(&misread, cell);
        }
    }
    assert_int_equal(count_cells(misread), 8);
    puzzle_spec spec = {.size = 9, .rule_flags = RULE_KILLER};
    spec_uncertainty uncertainty = {};
    infer_cages(&structure, &(digit_board){}, &spec, &uncertainty);
    assert_memory_equal(spec.sums, expected_spec.sums, sizeof spec.sums);
    assert_false(has_any_cell(uncertainty.sums ^ misread));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_counts_agree_with_backtracking),
        cmocka_unit_test(test_no_step_contradicts_the_solution),
        cmocka_unit_test(test_exhausted_shared_budget_gives_too_hard),
        cmocka_unit_test(test_invalid_specs_have_no_solution),
        cmocka_unit_test(test_public_api_reports_variant_rules),
        cmocka_unit_test(test_similarly_misread_sums_are_repaired_and_marked_uncertain),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
