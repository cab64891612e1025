// Tests of the validator, of the evaluation of entries, and of boards as text.
#include "core/formats/fix.h"
#include "core/formats/text/reader.h"
#include "core/formats/text_writer.h"
#include "core/puzzle/validator.h"
#include "puzzles.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static void assert_next_violation(const constraint_set *constraints, const digit_board *board,
                                  constraint_violation *violation, const char *name, int digit,
                                  int cells)
{
    assert_true(find_next_violation(constraints, board, violation));
    assert_string_equal(violation->name, name);
    assert_int_equal(violation->digit, digit);
    assert_int_equal(count_cells(violation->cells), cells);
}

static void test_violations_are_ordered_by_unit_and_digit(void **)
{
    digit_board board = {
        .digit = {[0] = 4, [1] = 7, [2] = 7, [5] = 4, [8] = 4, [17] = 4, [40] = 2}};
    constraint_violation violation = {};
    assert_next_violation(&classic_constraints, &board, &violation, "row 1", 4, 3);
    assert_next_violation(&classic_constraints, &board, &violation, "row 1", 7, 2);
    assert_next_violation(&classic_constraints, &board, &violation, "column 9", 4, 2);
    assert_next_violation(&classic_constraints, &board, &violation, "box 1", 7, 2);
    assert_next_violation(&classic_constraints, &board, &violation, "box 3", 4, 2);
    assert_false(find_next_violation(&classic_constraints, &board, &violation));
}

static void test_classic_constant_equals_the_built_set(void **)
{
    constraint_set built = {};
    build_box_constraints(&built, 3, 3);
    assert_int_equal(built.group_count, classic_constraints.group_count);
    for (int i = 0; i < built.group_count; i++) {
        assert_string_equal(group_get_name(&built.groups[i]),
                            group_get_name(&classic_constraints.groups[i]));
        assert_memory_equal(built.groups[i].cells, classic_constraints.groups[i].cells,
                            sizeof built.groups[i].cells);
    }
}

static void test_other_sizes_and_cages(void **)
{
    constraint_set constraints;
    const uint8_t cage_labels[MAX_CELLS] = {[3] = 1, [4] = 1};
    assert_true(constraint_set_build(
        &constraints, &(puzzle_spec){.size = 16,
                                     .rule_flags = RULE_KILLER,
                                     .cage_edges = find_boundary_edges(16, cage_labels),
                                     .sums = {[3] = 20}}));
    digit_board board = {.digit = {[3] = 16, [4] = 4, [15] = 12, [255] = 12}};
    constraint_violation violation = {};
    assert_next_violation(&constraints, &board, &violation, "column 16", 12, 2);
    assert_string_equal(
        get_cell_name(&constraints, get_first_cell(drop_first_cell(violation.cells))), "r16c16");
    assert_false(find_next_violation(&constraints, &board, &violation));
    board.digit[4] = 5;
    assert_next_violation(&constraints, &board, &violation, "a cage", 0, 2);

    puzzle_fix fix;
    assert_string_equal(fix_parse("r16c10=g:entry", &fix), "");
    assert_true(fix_resolve(&constraints, &fix) == 249 && fix.digit == 16 &&
                fix.cell_class == NINE_ENTRY);
    assert_int_equal(fix_resolve(&classic_constraints, &fix), -1);

    char text[BOARD_TEXT_SIZE];
    build_box_constraints(&constraints, 2, 2);
    board_to_text(&constraints, &(digit_board){{1, [15] = 4}}, TEXT_FORMAT_GRID, text);
    assert_string_equal(text, "+-----+-----+\n| 1 . | . . |\n| . . | . . |\n+-----+-----+\n"
                              "| . . | . . |\n| . . | . 4 |\n+-----+-----+\n");
}

static nine_verdict evaluate_verdict(puzzle_state *state)
{
    state_evaluate_entries(state);
    return state->verdict;
}

static void test_entries_are_evaluated(void **)
{
    uint64_t seed = 1;
    puzzle_state state = {.constraints = &classic_constraints,
                          .solution = make_random_solution(&seed)};
    state.givens = state.solution;
    state.givens.digit[0] = state.givens.digit[1] = 0;
    assert_int_equal(evaluate_verdict(&state), NINE_BLANK);
    state.entries.digit[0] = state.solution.digit[0];
    assert_int_equal(evaluate_verdict(&state), NINE_UNFINISHED);
    state.entries.digit[1] = state.solution.digit[1];
    assert_int_equal(evaluate_verdict(&state), NINE_CORRECT);

    state.entries.digit[1] = state.solution.digit[0];
    assert_int_equal(evaluate_verdict(&state), NINE_MISTAKES);
    assert_int_equal(state.mistakes[0], 2);
    state.status = NINE_MANY_SOLUTIONS;
    assert_int_equal(evaluate_verdict(&state), NINE_MISTAKES);
    assert_int_equal(state.mistakes[0],
                     3); // without a unique solution, either entry may be the wrong one
    state.uncertain = cell_to_set(1);
    evaluate_verdict(&state);
    assert_false(has_any_cell(state.mistakes));
    assert_int_equal(state.possible_mistakes[0], 2);
}

typedef struct {
    const char *bytes;
    size_t size;
} byte_source;

static nine_error read_one_byte(void *context, void *buffer, size_t capacity, size_t *count,
                                error_info *)
{
    byte_source *input = context;
    *count = input->size > 0 && capacity > 0;
    memcpy(buffer, input->bytes, *count);
    input->bytes += *count;
    input->size -= *count;
    return NINE_OK;
}

static void test_every_text_format_round_trips_byte_by_byte(void **)
{
    uint64_t seed = 2;
    for (int round = 0; round < 50; round++) {
        digit_board solution = make_random_solution(&seed),
                    givens = make_minimal_puzzle(&seed, &solution);
        char text[BOARD_TEXT_SIZE], utf16_text[2 * BOARD_TEXT_SIZE] = {};
        size_t size = board_to_text(&classic_constraints, &givens, (text_format)(round % 5), text);
        for (size_t i = 0; i < size; i++)
            utf16_text[2 * i] = text[i];
        byte_source input =
            round % 2 ? (byte_source){utf16_text, 2 * size} : (byte_source){text, size};
        text_reader *reader = text_reader_new(read_one_byte, &input);
        text_puzzle puzzle;
        error_info error;
        assert_int_equal(text_reader_next(reader, &puzzle, &error), NINE_OK);
        assert_memory_equal(&puzzle.givens, &givens, sizeof givens);
        assert_int_equal(text_reader_next(reader, &puzzle, &error), NINE_END);
        text_reader_free(reader);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_violations_are_ordered_by_unit_and_digit),
        cmocka_unit_test(test_classic_constant_equals_the_built_set),
        cmocka_unit_test(test_other_sizes_and_cages),
        cmocka_unit_test(test_entries_are_evaluated),
        cmocka_unit_test(test_every_text_format_round_trips_byte_by_byte),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
