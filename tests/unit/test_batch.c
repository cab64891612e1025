// Tests the parts of batch and proofreading that need no files.
#include "core/base/natural_order.h"
#include "core/proofread/isomorphism.h"
#include "core/proofread/messages.h"
#include "core/proofread/page_range.h"
#include "core/proofread/proofread.h"
#include "core/proofread/repair.h"
#include "core/solver/solver.h"
#include "puzzles.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

static void test_names_sort_in_natural_order(void **)
{
    const char *const names[] = {"",
                                 "0",
                                 "00",
                                 "9",
                                 "010",
                                 "10",
                                 "99999999999999999999998",
                                 "99999999999999999999999",
                                 "A",
                                 "A/2",
                                 "a",
                                 "a/1",
                                 "a/1/x",
                                 "a/1.png",
                                 "a/1.5.png",
                                 "a/1 b.png",
                                 "a.png",
                                 "a 2",
                                 "a 2/1",
                                 "a-1",
                                 "a2",
                                 "A10",
                                 "a10b",
                                 "b"};
    const size_t count = sizeof names / sizeof *names;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < count; j++) {
            int order = natural_compare(names[i], names[j]);
            assert_int_equal((order > 0) - (order < 0), (i > j) - (i < j));
        }
}

static void test_page_ranges_are_validated_and_matched(void **)
{
    const char *const invalid_lists[] = {"0", "3-2", "1,", ",1", "1,,2", "a", "1-2-3", "1 2"};
    for (size_t i = 0; i < sizeof invalid_lists / sizeof *invalid_lists; i++)
        assert_false(page_range_is_valid(invalid_lists[i]));
    assert_true(page_range_is_valid("9-,-2,4,6-7"));
    for (int page = 1; page <= 10; page++) {
        assert_int_equal(page_range_includes("9-,-2,4,6-7", page),
                         page != 3 && page != 5 && page != 8);
        assert_true(page_range_includes("", page));
    }
}

static void test_isomorphism_preserves_bands_and_distinct_digits(void **)
{
    const digit_board first = {{[0] = 1, [9] = 2, [40] = 1}};
    const digit_board transformed = {{[80] = 7, [79] = 3, [0] = 7}};
    const digit_board other_band = {{[0] = 1, [54] = 2, [40] = 1}};
    const digit_board merged = {{[0] = 1, [9] = 1, [40] = 1}};
    assert_true(are_isomorphic(&first, &transformed));
    assert_true(compute_isomorphism_invariant(&first) ==
                compute_isomorphism_invariant(&transformed));
    assert_false(are_isomorphic(&first, &other_band));
    assert_false(are_isomorphic(&first, &merged));
    assert_false(are_isomorphic(&merged, &first));
}

static unsigned compute_last_finding_flags(grid_record *records, size_t count)
{
    finding_list findings = {};
    error_info error;
    for (size_t i = 0; i < count; i++) {
        records[i].finding_flags = 0;
        records[i].digit_match = nullptr;
        records[i].wrong_cells = (cell_set){};
        records[i].expected_digits = (digit_board){};
    }
    assert_int_equal(
        proofread_grids(&(grid_index){records, count, .capacity = count}, &findings, &error),
        NINE_OK);
    findings_free(&findings);
    return records[count - 1].finding_flags;
}

static void test_uncertain_cells_cause_no_fault_finding(void **)
{
    grid_record unsolvable = {
        .state = {.constraints = &classic_constraints, .status = NINE_NO_SOLUTION}};
    assert_int_equal(compute_last_finding_flags(&unsolvable, 1), 1U << FINDING_NO_SOLUTION);
    unsolvable.state.uncertain = cell_to_set(0);
    assert_int_equal(compute_last_finding_flags(&unsolvable, 1), 1U << FINDING_UNSURE);

    grid_record pair[] = {
        {.state.constraints = &classic_constraints},
        {.role = ROLE_ANSWER,
         .state = {.constraints = &classic_constraints, .status = NINE_CONFLICT}}};
    pair[0].state.solution = pair[1].state.givens = make_random_solution(&(uint64_t){1});
    pair[1].state.givens.digit[0] = pair[1].state.givens.digit[1];
    assert_int_equal(compute_last_finding_flags(pair, 2), 1U << FINDING_WRONG_ANSWER);
    pair[0].state.uncertain = cell_to_set(0);
    pair[1].state.givens = pair[0].state.solution;
    pair[0].state.solution.digit[0] = pair[0].state.solution.digit[1];
    assert_int_equal(compute_last_finding_flags(pair, 2), 0);
    pair[0].state.uncertain = (cell_set){};
    pair[1].state.uncertain = cell_to_set(0);
    assert_int_equal(compute_last_finding_flags(pair, 2), 1U << FINDING_UNSURE);
}

static void test_unsure_message_names_the_possible_fault(void **)
{
    grid_record record = {.state = {.constraints = &classic_constraints,
                                    .status = NINE_NO_SOLUTION,
                                    .uncertain = {1}}};
    const book_finding finding = {FINDING_UNSURE, (const grid_record *[]){&record}, .count = 1};
    message_buffer message;
    assert_non_null(
        strstr(format_finding(&message, &finding), "As read, the grid has no solution"));
    record.state.status = NINE_SOLVED;
    assert_string_equal(format_finding(&message, &finding), "Compare r1c1 with the picture.");
}

static void test_caption_number_series_and_label_are_parsed(void **)
{
    static const struct {
        const char *text;
        int number;
        const char *series, *label;
    } cases[] = {{"L-2-17", 17, "l2", "L-2"},
                 {"L-2-17 Medium", 17, "l2", "Medium"},
                 {"No.17", 17, "", ""},
                 {"Very hard - #0017", 17, "", "Very hard"},
                 {"Level 3, Puzzle 1,008", 1008, "", "Level 3"},
                 {"Chapter 2 No. 5 (page 9)", 5, "2", ""},
                 {"Sudoku 9x9 17/200", 17, "", ""},
                 {"Easy, 25 min", 0, "", "Easy"},
                 {"Score: 4500", 0, "", ""},
                 {"Hardness: 2.1", 0, "", ""},
                 {"Complexity 2,75", 0, "", ""},
                 {"Puzzle 2.1", 1, "2", ""},
                 {"Sudoku, set 1 of 1", 0, "", ""},
                 {"Batch 2 of 9", 0, "", ""},
                 {"Puzzle 3 of 50", 3, "", ""},
                 {"Solution to 12", 12, "", ""},
                 {"Target 5:30", 0, "", ""},
                 {"12 March 2024", 0, "", ""},
                 {"Printed 12/03/2024", 0, "", ""},
                 {"Each Sudoku has 1 solution", 0, "", ""},
                 {"Digits 1 to 9", 0, "", ""},
                 {"", 0, "", ""}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const caption_numbering numbering = caption_parse_numbering(cases[i].text);
        char label[LABEL_SIZE] = "";
        caption_parse_label(cases[i].text, label);
        assert_int_equal(numbering.number, cases[i].number);
        assert_string_equal(numbering.series, cases[i].series);
        assert_string_equal(label, cases[i].label);
    }
}

static void test_running_text_is_not_a_plausible_caption(void **)
{
    assert_true(caption_is_plausible("Puzzle 4 (Medium, difficulty rating 0.53)"));
    assert_true(caption_is_plausible("Brain Teaser 12") && caption_is_plausible("12. Rainy Day"));
    assert_false(caption_is_plausible("Use each of the digits 1 to 9"));
    assert_false(caption_is_plausible("31 days later") || caption_is_plausible("and every box"));
}

// `input` and `expected` are captions separated by "|". nullptr expects no change.
static void assert_repaired(const char *input, bool is_exact, const char *expected)
{
    grid_caption captions[8] = {}, *sequence[8];
    size_t count = 0;
    for (const char *cursor = input; count == 0 || *cursor++;
         cursor += strcspn(cursor, "|"), count++) {
        sequence[count] = &captions[count];
        captions[count].is_exact = is_exact;
        memcpy(captions[count].text, cursor, strcspn(cursor, "|"));
    }
    repair_caption_sequence(sequence, count);
    char joined[CAPTION_SIZE] = "";
    for (size_t i = 0, length = 0; i < count; i++)
        length += (size_t)snprintf(joined + length, sizeof joined - length, "%s%s", i ? "|" : "",
                                   captions[i].text);
    assert_string_equal(joined, expected ? expected : input);
}

static void test_only_misread_captions_are_repaired(void **)
{
    assert_repaired("No. 11|No. 72|No. 13", false, "No. 11|No. 12|No. 13");
    assert_repaired("B-l|B-2|B-3||B-5|B-6|B-1", false, "B-1|B-2|B-3|B-4|B-5|B-6|B-1");
    assert_repaired("08|09|Io|11|12|73", false, "08|09|10|11|12|13");
    assert_repaired("No. 11|No. 72|No. 13", true, nullptr);
    assert_repaired("1|2|4|5|6|8", false, nullptr);
    assert_repaired("1|2|4|3|5|6", false, nullptr);
    assert_repaired("1|6|3|4|5|2|7", false, nullptr);
    assert_repaired("7|8|9|2|3|4", false, nullptr);
    assert_repaired("4|5||6|7|", false, nullptr);
    assert_repaired("|2|3", false, "1|2|3");
}

static void test_repair_restores_a_unique_solution_with_few_givens(void **)
{
    for (uint64_t seed = 1, round = 0; round < 20; round++) {
        const digit_board solution = make_random_solution(&seed);
        digit_board givens = make_minimal_puzzle(&seed, &solution), repaired_solution;
        const int removed_count = 1 + (int)round % 3;
        for (int i = 0; i < removed_count; i++)
            givens.digit[get_first_cell(board_get_filled_cells(&givens))] = 0;
        const cell_set repair = find_repair(&classic_constraints, &givens, &solution, nullptr);
        assert_in_range(count_cells(repair), 1, removed_count);
        FOR_CELLS (cell, repair)
            givens.digit[cell] = solution.digit[cell];
        assert_int_equal(solve_puzzle(&classic_constraints, &givens, &repaired_solution),
                         NINE_SOLVED);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_names_sort_in_natural_order),
        cmocka_unit_test(test_page_ranges_are_validated_and_matched),
        cmocka_unit_test(test_isomorphism_preserves_bands_and_distinct_digits),
        cmocka_unit_test(test_uncertain_cells_cause_no_fault_finding),
        cmocka_unit_test(test_unsure_message_names_the_possible_fault),
        cmocka_unit_test(test_caption_number_series_and_label_are_parsed),
        cmocka_unit_test(test_running_text_is_not_a_plausible_caption),
        cmocka_unit_test(test_only_misread_captions_are_repaired),
        cmocka_unit_test(test_repair_restores_a_unique_solution_with_few_givens),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
