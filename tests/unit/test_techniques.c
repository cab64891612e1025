// Tests that every solving technique is sound, and has the expected name and rating.
#include "core/solver/techniques/implications.h"
#include "core/solver/techniques/technique_table.h"
#include "core/solver/techniques/techniques.h"
#include "puzzles.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

constexpr int TEXT_SIZE = 8192;
constexpr int FIRST_ROW = 0;
constexpr int FIRST_BOX = 18;
constexpr int NAKED_PAIR_RATING = 30; // a step of this rating implies that no single remains

// Asserts that `step` agrees with the solution, makes progress, and has a complete explanation.
static void assert_sound(const candidate_grid *before, const solver_step *step)
{
    bool makes_progress = step->digit != 0;
    if (step->digit) {
        assert_true(has_cell(before->empty, step->cell));
        assert_int_equal(step->digit, before->solution.digit[step->cell]);
    }
    for (int cell = 0; cell < before->constraints->cell_count; cell++) {
        assert_false(step->eliminate[cell] & digit_to_set(before->solution.digit[cell]));
        assert_false((step->eliminate[cell] | step->pattern[cell]) & ~before->candidates[cell]);
        makes_progress |= step->eliminate[cell] != 0;
    }
    assert_true(makes_progress && step->focus);
    assert_int_equal(step->explanation.text[step->explanation.length - 1], '.');
    assert_null(strchr(step->explanation.text, '{'));
}

// The easiest step rarely uses these techniques, so they are also called directly.
static const solver_technique RARE_TECHNIQUES[] = {
    {find_naked_subset, "naked quad", .parameter = 4},
    {find_hidden_subset, "hidden quad", .parameter = 4},
    {find_fish, "swordfish", .parameter = 3, .flags = PER_DIGIT},
    {find_fish, "jellyfish", .parameter = 4, .flags = PER_DIGIT},
    {find_grouped_links, "links", .parameter = 4, .flags = PER_DIGIT},
    {find_wing, "VWXYZ-wing", .parameter = 5},
    {find_aligned_pair, "aligned pair", .parameter = 0},
    {find_unique_loop, "unique loop", .parameter = 12},
    {find_bug, "BUG", .parameter = 0},
    {find_chain, "X-chain", .parameter = UNIT_LINKS, .flags = PER_DIGIT},
    {find_multiple_chains, "multiple chains", .parameter = CELL_LINKS | UNIT_LINKS},
    {find_dynamic_chain, "dynamic chain", .parameter = CELL_LINKS | UNIT_LINKS | DYNAMIC_LINKS},
};
constexpr int RARE_TECHNIQUE_COUNT = sizeof RARE_TECHNIQUES / sizeof *RARE_TECHNIQUES;

static void try_rare_techniques(const candidate_grid *grid, solver_step *step, uint64_t *seed,
                                int match_counts[RARE_TECHNIQUE_COUNT])
{
    for (int i = 0; i < RARE_TECHNIQUE_COUNT; i++) {
        solver_technique technique = RARE_TECHNIQUES[i];
        technique.digit = technique.flags != PER_DIGIT ? 0 : 1 + random_below(seed, 9);
        step_clear(step);
        if (technique.find(grid, &technique, step)) {
            assert_sound(grid, step);
            match_counts[i]++;
        }
    }
}

// Checks that neither the record of earlier searches nor the bounds of chains change a step.
static void assert_same_without_shortcuts(const candidate_grid *grid, const solver_step *expected)
{
    candidate_grid uncached_grid = *grid;
    memset(uncached_grid.searched_versions, 0, sizeof uncached_grid.searched_versions);
    solver_step step = {};
    apply_easiest_step(&uncached_grid, &step);
    assert_string_equal(step.technique, expected->technique);
    assert_memory_equal(step.eliminate, expected->eliminate, sizeof step.eliminate);
    if (!strstr(expected->technique, "chain"))
        return;
    technique_finder *const finders[] = {find_chain, find_multiple_chains};
    for (int i = 0; i < 2; i++) {
        solver_technique technique = {.parameter = CELL_LINKS | UNIT_LINKS};
        solver_step bounded_step = {}, exhaustive_step = {};
        finders[i](grid, &technique, &bounded_step);
        technique.skipped_cells = ~grid->empty; // any skipped cell disables the bounds
        finders[i](grid, &technique, &exhaustive_step);
        assert_memory_equal(bounded_step.pattern, exhaustive_step.pattern, sizeof step.pattern);
    }
}

static void test_no_step_contradicts_the_solution(void **)
{
    uint64_t seed = 1;
    int match_counts[RARE_TECHNIQUE_COUNT] = {};
    char text[TEXT_SIZE];
    solver_step step = {.explanation = {.constraints = &classic_constraints,
                                        .text = text,
                                        .capacity = sizeof text}};
    for (int round = 0; round < 500; round++) {
        digit_board solution = make_random_solution(&seed),
                    givens = make_minimal_puzzle(&seed, &solution);
        candidate_grid grid;
        candidate_grid_init(&grid, &classic_constraints, &givens, &solution);
        int max_rating = 0;
        while (has_any_cell(grid.empty)) {
            candidate_grid before = grid;
            apply_easiest_step(&grid, &step);
            assert_sound(&before, &step);
            max_rating = step.rating > max_rating ? step.rating : max_rating;
            if (step.rating >= NAKED_PAIR_RATING) {
                assert_same_without_shortcuts(&before, &step);
                try_rare_techniques(&before, &step, &seed, match_counts);
            }
        }
        assert_true(max_rating < GUESS_RATING);
        const puzzle_state puzzle = {
            .constraints = &classic_constraints, .givens = givens, .solution = solution};
        assert_float_equal(state_compute_rating(&puzzle), max_rating / 10.0, 0.01);
    }
    for (int i = 0; i < RARE_TECHNIQUE_COUNT; i++)
        if (match_counts[i] == 0)
            fail_msg("%s never applied", RARE_TECHNIQUES[i].name);
}

// These puzzles may have several solutions, but a sound step agrees with each of them.
static void test_steps_are_sound_at_other_sizes(void **)
{
    const int box_sizes[][2] = {{2, 2}, {3, 2}, {2, 4}, {4, 3}, {4, 4}};
    uint64_t seed = 3;
    char text[TEXT_SIZE];
    for (size_t i = 0; i < sizeof box_sizes / sizeof *box_sizes; i++) {
        constraint_set constraints;
        build_box_constraints(&constraints, box_sizes[i][0], box_sizes[i][1]);
        digit_board solution = {}, givens = {};
        for (int cell = 0; cell < constraints.cell_count; cell++) {
            const int row = cell / constraints.size,
                      shift = row % constraints.box_height * constraints.box_width +
                              row / constraints.box_height;
            solution.digit[cell] = (uint8_t)((cell + shift) % constraints.size + 1);
            givens.digit[cell] = random_below(&seed, 100) < 45 ? solution.digit[cell] : 0;
        }
        candidate_grid grid;
        candidate_grid_init(&grid, &constraints, &givens, &solution);
        solver_step step = {.explanation = {.text = text, .capacity = sizeof text}};
        while (has_any_cell(grid.empty)) {
            const candidate_grid before = grid;
            apply_easiest_step(&grid, &step);
            assert_sound(&before, &step);
        }
    }
}

// Returns a grid with every candidate in every cell.
static candidate_grid create_empty_grid(void)
{
    candidate_grid grid;
    candidate_grid_init(&grid, &classic_constraints, &(digit_board){}, &(digit_board){});
    return grid;
}

// Eliminates `digit` from `unit`, except at `positions`.
static void restrict_digit(candidate_grid *grid, int digit, int unit, unsigned positions)
{
    FOR_CELLS (cell, grid->units[unit] & ~positions_to_cells(grid, unit, positions))
        candidate_grid_eliminate(grid, cell, digit_to_set(digit));
}

static void assert_easiest_step(candidate_grid *grid, const char *expected_name,
                                int expected_rating, const char *expected_conclusion)
{
    char text[TEXT_SIZE];
    solver_step step = {.explanation = {.constraints = &classic_constraints,
                                        .text = text,
                                        .capacity = sizeof text}};
    apply_easiest_step(grid, &step);
    assert_string_equal(step.technique, expected_name);
    assert_int_equal(step.rating, expected_rating);
    assert_string_equal(strstr(text, "So "), expected_conclusion);
}

static void test_patterns_have_expected_names_and_ratings(void **)
{
    candidate_grid grid = create_empty_grid();
    restrict_digit(&grid, 5, FIRST_BOX, 0003);
    assert_easiest_step(&grid, "pointing", 26,
                        "So remove 5 from r1c4, r1c5, r1c6, r1c7, r1c8 and r1c9.");

    grid = create_empty_grid();
    restrict_digit(&grid, 5, FIRST_ROW + 0, 0021);
    restrict_digit(&grid, 5, FIRST_ROW + 4, 0041);
    assert_easiest_step(&grid, "skyscraper", 40, "So remove 5 from r2c6, r3c6, r4c5 and r6c5.");

    grid = create_empty_grid();
    candidate_grid_eliminate(
        &grid, 0, get_all_digits(&classic_constraints) & ~(digit_to_set(1) | digit_to_set(2)));
    candidate_grid_eliminate(
        &grid, 4, get_all_digits(&classic_constraints) & ~(digit_to_set(1) | digit_to_set(3)));
    candidate_grid_eliminate(
        &grid, 36, get_all_digits(&classic_constraints) & ~(digit_to_set(2) | digit_to_set(3)));
    assert_easiest_step(&grid, "XY-wing", 42, "So remove 3 from r5c5.");

    grid = create_empty_grid();
    FOR_CELLS (cell, cell_to_set(0) | cell_to_set(1) | cell_to_set(27))
        candidate_grid_eliminate(&grid, cell,
                                 get_all_digits(&classic_constraints) &
                                     ~(digit_to_set(1) | digit_to_set(2)));
    solver_step step = {};
    assert_true(find_unique_loop(&grid, &(solver_technique){.rating = 45, .parameter = 4}, &step));
    assert_int_equal(step.eliminate[28], digit_to_set(1) | digit_to_set(2));
}

static void test_guess_is_reported_as_guess(void **)
{
    uint64_t seed = 2;
    digit_board solution = make_random_solution(&seed);
    candidate_grid grid, before;
    candidate_grid_init(&grid, &classic_constraints, &(digit_board){}, &solution);
    before = grid;
    char text[TEXT_SIZE];
    solver_step step = {.explanation = {.constraints = &classic_constraints,
                                        .text = text,
                                        .capacity = sizeof text}};
    apply_easiest_step(&grid, &step);
    assert_sound(&before, &step);
    assert_string_equal(step.technique, "guess");
    assert_non_null(strstr(text, "this is a guess"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_no_step_contradicts_the_solution),
        cmocka_unit_test(test_steps_are_sound_at_other_sizes),
        cmocka_unit_test(test_patterns_have_expected_names_and_ratings),
        cmocka_unit_test(test_guess_is_reported_as_guess),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
