// Tests solve paths that start from a player's notes, and the links of their chains.
#include "core/solver/solver.h"
#include "core/solver/step_iterator.h"
#include "puzzles.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

// Returns a random puzzle whose notes list every candidate that the givens allow.
static puzzle_state create_fully_noted_puzzle(uint64_t *seed)
{
    const digit_board solution = make_random_solution(seed);
    puzzle_state state = {.constraints = &classic_constraints,
                          .givens = make_minimal_puzzle(seed, &solution)};
    digit_set candidates[MAX_CELLS];
    board_compute_candidates(state.constraints, &state.givens, candidates);
    for (int cell = 0; cell < state.constraints->cell_count; cell++)
        state_set_notes(&state, cell, candidates[cell]);
    state_evaluate(&state);
    return state;
}

static bool is_random_event(uint64_t *seed, int percent)
{
    return random_below(seed, 100) < percent;
}

// Applies six types of corruption, each at a random rate. By index, they remove a wrong note,
// remove the correct note, add a note, add an entry, clear a cell's notes, and mark them uncertain.
static void corrupt_notes(puzzle_state *state, uint64_t *seed)
{
    static const int PERCENTAGES[] = {0, 0, 4, 30};
    int rate[6];
    for (int i = 0; i < 6; i++)
        rate[i] = PERCENTAGES[random_below(seed, 4)];
    FOR_CELLS (cell, state->note_cells) {
        digit_set notes = state->notes[cell];
        for (int digit = 1; digit <= 9; digit++) {
            if (is_random_event(seed, rate[digit == state->solution.digit[cell]]))
                notes &= (digit_set)~digit_to_set(digit);
            if (is_random_event(seed, rate[2]))
                notes |= digit_to_set(digit);
        }
        if (is_random_event(seed, rate[3] / 2))
            state->entries.digit[cell] = (uint8_t)(1 + random_below(seed, 9));
        state_set_notes(state, cell,
                        state->entries.digit[cell] || is_random_event(seed, rate[4]) ? 0 : notes);
        if (state->notes[cell] && is_random_event(seed, rate[5]))
            add_cell(&state->uncertain_notes, cell);
    }
    state_evaluate(state);
}

static bool is_node_true(const candidate_grid *grid, const chain_node *node)
{
    FOR_CELLS (cell, node->cells)
        if (grid->solution.digit[cell] == node->digit)
            return true;
    return false;
}

// The ends of a weak link are never both true, and those of a strong link never both false.
static void assert_valid_links(const candidate_grid *grid, const inference_chain *chain)
{
    for (const chain_link *link = chain->links; link < chain->links + chain->count; link++) {
        assert_false(has_any_cell(link->from.cells & ~grid->cells_by_digit[link->from.digit]));
        assert_false(has_any_cell(link->to.cells & ~grid->cells_by_digit[link->to.digit]));
        const int true_end_count = is_node_true(grid, &link->from) + is_node_true(grid, &link->to);
        assert_true(link->strong ? true_end_count > 0 || chain->is_net : true_end_count < 2);
    }
}

static void test_steps_are_sound_with_corrupted_notes(void **)
{
    uint64_t seed = 5;
    int complete_notes_count = 0, correction_count = 0, chain_count = 0;
    for (int round = 0; round < 600; round++) {
        puzzle_state puzzle = create_fully_noted_puzzle(&seed);
        corrupt_notes(&puzzle, &seed);
        step_iterator iterator;
        step_iterator_init(&iterator, &puzzle);
        complete_notes_count += !iterator.notes.is_partial;
        correction_count += has_any_cell(iterator.notes.missing_solution);
        for (candidate_grid before = iterator.grid; step_iterator_next(&iterator);
             before = iterator.grid) {
            const solver_step *step = &iterator.step;
            assert_true(!step->digit || step->digit == puzzle.solution.digit[step->cell]);
            for (int cell = 0; cell < puzzle.constraints->cell_count; cell++)
                assert_false(step->eliminate[cell] & digit_to_set(puzzle.solution.digit[cell]));
            assert_valid_links(&before, &iterator.chain);
            chain_count += iterator.chain.count > 0;
        }
        assert_memory_equal(&iterator.grid.filled, &puzzle.solution, sizeof puzzle.solution);
    }
    assert_true(complete_notes_count > 100 && complete_notes_count < 500 && correction_count > 20 &&
                chain_count > 100);
}

static void test_elimination_in_notes_is_not_repeated(void **)
{
    uint64_t seed = 6;
    int elimination_count = 0;
    for (int round = 0; round < 40; round++) {
        puzzle_state puzzle = create_fully_noted_puzzle(&seed);
        step_iterator continuous, resumed;
        for (step_iterator_init(&continuous, &puzzle); step_iterator_next(&continuous);) {
            step_iterator_init(&resumed, &puzzle);
            assert_true(step_iterator_next(&resumed));
            assert_string_equal(resumed.text, continuous.text);
            if (continuous.step.digit)
                puzzle.entries.digit[continuous.step.cell] = (uint8_t)continuous.step.digit;
            FOR_CELLS (cell, puzzle.note_cells)
                state_set_notes(&puzzle, cell, continuous.grid.candidates[cell]);
            elimination_count += !continuous.step.digit;
        }
    }
    assert_true(elimination_count > 40);
}

static void test_partial_and_uncertain_notes_are_ignored(void **)
{
    uint64_t seed = 7;
    puzzle_state puzzle = create_fully_noted_puzzle(&seed);
    const int cell = get_first_cell(puzzle.note_cells);
    const digit_set wrong_digit = digit_to_set(puzzle.solution.digit[cell] % 9 + 1);
    state_set_notes(&puzzle, cell, wrong_digit);
    note_review review;
    review_notes(&puzzle, &review);
    assert_true(is_single_cell(review.missing_solution) && has_cell(review.missing_solution, cell));

    add_cell(&puzzle.uncertain_notes, cell);
    review_notes(&puzzle, &review);
    assert_false(has_any_cell(review.missing_solution) || review.eliminated[cell] ||
                 review.is_partial);

    FOR_CELLS (other_cell, puzzle.note_cells) // the player has not noted any 9 yet
        state_set_notes(&puzzle, other_cell,
                        other_cell == cell ? 0 : puzzle.notes[other_cell] & ~digit_to_set(9));
    review_notes(&puzzle, &review);
    assert_false(has_any_cell(review.missing_solution));

    FOR_CELLS (other_cell, puzzle.note_cells)
        state_set_notes(&puzzle, other_cell, other_cell % 2 ? 0 : wrong_digit);
    review_notes(&puzzle, &review);
    assert_memory_equal(review.eliminated, (digit_set[MAX_CELLS]){}, sizeof review.eliminated);
    assert_true(review.is_partial && !has_any_cell(review.missing_solution));
}

static void assert_eureka(const inference_chain *chain, const char *expected)
{
    char text[EUREKA_SIZE];
    append_eureka_chain(&(explanation_text){.constraints = &classic_constraints,
                                            .text = text,
                                            .capacity = sizeof text},
                        chain);
    assert_string_equal(text, expected);
}

static void test_chains_are_formatted_in_eureka_notation(void **)
{
    const chain_node target = {cell_to_set(0), 3}, first = {cell_to_set(4), 3},
                     second = {cell_to_set(4), 7}, group = {cell_to_set(13) | cell_to_set(22), 7},
                     last = {cell_to_set(9), 3};
    inference_chain chain = {};
    chain_add_link(&chain, target, first, false);
    chain_add_link(&chain, first, second, true);
    chain_add_link(&chain, second, group, false);
    chain_add_link(&chain, group, last, true);
    chain_add_link(&chain, last, target, false);
    assert_eureka(&chain, "(3=7)r1c5 - (7)r23c5 = (3)r2c1");
    chain.count = 3;
    chain_add_link(&chain, last, target, false);
    assert_eureka(&chain, "(3)r1c1 - (3=7)r1c5 - (7)r23c5 || (3)r2c1 - (3)r1c1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_steps_are_sound_with_corrupted_notes),
        cmocka_unit_test(test_elimination_in_notes_is_not_repeated),
        cmocka_unit_test(test_partial_and_uncertain_notes_are_ignored),
        cmocka_unit_test(test_chains_are_formatted_in_eureka_notation),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
