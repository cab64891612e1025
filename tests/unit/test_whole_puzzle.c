// Tests the cell map of a samurai, and fixes and evaluation of all its parts as one puzzle.
#include "core/formats/overrides.h"
#include "core/proofread/grid_index.h"
#include "core/solver/solver.h"
#include "puzzles.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

// A samurai with a unique solution.
static const char *const GIVENS[MAX_PARTS] = {
    "...8.74.....4......4..5....4.3...2..6..53.....8.26..1..............1..5312.......",
    "...............3.7...541.............1.9.6.7..9..1..2..5..689.......9..3....2..6.",
    "....8..5..53.74........5.......1.2.7..............83...............3..15....47...",
    "....9....9...1....62........36..9......32..87.....71.3894....1...32...........8..",
    "......6...15.3..28....1.....87..15.....5.........9..........3.142...8.....19....6"};

// The given 5 in r8c8 of the top left part is r2c2 of the center.
constexpr int OUTER_CELL = 70;
constexpr int CENTER_CELL = 10;

typedef struct {
    constraint_set constraints[MAX_PARTS];
    puzzle_state states[MAX_PARTS];
    whole_puzzle puzzle;
} samurai_fixture;

static int create_samurai(void **context)
{
    samurai_fixture *samurai = *context = calloc(1, sizeof *samurai);
    if (!samurai)
        return -1;
    samurai->puzzle.part_count = MAX_PARTS;
    for (int part = 0; part < MAX_PARTS; part++) {
        constraint_set *constraints = &samurai->constraints[part];
        constraint_set_build(constraints,
                             &(puzzle_spec){.size = 9, .rule_flags = RULE_SAMURAI, .part = part});
        samurai->states[part] =
            (puzzle_state){.constraints = constraints, .givens = parse_board_line(GIVENS[part])};
        samurai->puzzle.parts[part] = (puzzle_part){&samurai->states[part], constraints};
    }
    whole_puzzle_evaluate(&samurai->puzzle);
    return 0;
}

static int free_samurai(void **context)
{
    free(*context);
    return 0;
}

static void apply_fix(samurai_fixture *samurai, int part, const char *text)
{
    puzzle_fix fix;
    assert_non_null(fix_parse(text, &fix));
    assert_true(fix_resolve(samurai->states[part].constraints, &fix) >= 0);
    fix_apply_to_puzzle(&fix, part, &samurai->puzzle);
    whole_puzzle_evaluate(&samurai->puzzle);
}

static void assert_all_statuses(const samurai_fixture *samurai, nine_status expected)
{
    for (int part = 0; part < MAX_PARTS; part++)
        assert_int_equal(samurai->states[part].status, expected);
}

static void test_cell_map_stores_each_shared_cell_once(void **)
{
    int primary_counts[MAX_PUZZLE_CELLS] = {};
    for (int i = 0; i < MAX_PARTS * NINE_CELLS; i++) {
        const int part = i / NINE_CELLS, cell = i % NINE_CELLS;
        assert_in_range(get_puzzle_cell(part, cell), 0, MAX_PUZZLE_CELLS - 1);
        primary_counts[get_puzzle_cell(part, cell)] += !has_cell(get_secondary_cells(part), cell);
        for (int j = 0; j < MAX_PARTS * NINE_CELLS; j++)
            assert_int_equal(get_puzzle_cell(part, cell) ==
                                 get_puzzle_cell(j / NINE_CELLS, j % NINE_CELLS),
                             map_part_cell(part, cell, j / NINE_CELLS) == j % NINE_CELLS);
    }
    for (int cell = 0; cell < MAX_PUZZLE_CELLS; cell++)
        assert_int_equal(primary_counts[cell], 1);
}

static void test_each_part_has_the_solution_of_its_own_search(void **context)
{
    const samurai_fixture *samurai = *context;
    assert_all_statuses(samurai, NINE_SOLVED);
    for (const puzzle_state *state = samurai->states; state < samurai->states + MAX_PARTS;
         state++) {
        digit_board solution;
        assert_int_equal(solve_puzzle(state->constraints, &state->givens, &solution), NINE_SOLVED);
        assert_memory_equal(&state->solution, &solution, sizeof solution);
        assert_int_equal(board_count_filled(&solution), NINE_CELLS);
        assert_false(has_any_cell(find_conflicting_cells(&classic_constraints, &solution)));
    }
}

static void test_conflict_is_reported_by_its_own_part_only(void **context)
{
    samurai_fixture *samurai = *context;
    apply_fix(samurai, SAMURAI_TOP_RIGHT, "r2c8=3");
    for (int part = 0; part < MAX_PARTS; part++) {
        assert_int_equal(samurai->states[part].status,
                         part == SAMURAI_TOP_RIGHT ? NINE_CONFLICT : NINE_NO_SOLUTION);
        assert_int_equal(board_count_filled(&samurai->states[part].solution), 0);
    }
    apply_fix(samurai, SAMURAI_TOP_RIGHT, "r2c8=.");
    assert_all_statuses(samurai, NINE_SOLVED);
}

static void test_fix_of_a_shared_cell_changes_both_parts(void **context)
{
    samurai_fixture *samurai = *context;
    puzzle_state *outer = &samurai->states[SAMURAI_TOP_LEFT];
    add_cell(&outer->uncertain, OUTER_CELL);
    apply_fix(samurai, SAMURAI_CENTER, "r2c2=6:entry");
    assert_int_equal(outer->givens.digit[OUTER_CELL], 0);
    assert_int_equal(outer->entries.digit[OUTER_CELL], 6);
    assert_false(has_any_cell(outer->uncertain));
    apply_fix(samurai, SAMURAI_TOP_LEFT, "r8c8=5");
    assert_int_equal(samurai->states[SAMURAI_CENTER].entries.digit[CENTER_CELL], 5);
}

static void test_given_in_one_part_counts_for_both(void **context)
{
    samurai_fixture *samurai = *context;
    samurai->states[SAMURAI_TOP_LEFT].givens.digit[OUTER_CELL] = 0;
    whole_puzzle_evaluate(&samurai->puzzle);
    assert_all_statuses(samurai, NINE_SOLVED);
    apply_fix(samurai, SAMURAI_CENTER, "r2c2=.");
    assert_all_statuses(samurai, NINE_MANY_SOLUTIONS);
}

static void test_contradictory_shared_cell_has_no_solution_until_fixed(void **context)
{
    samurai_fixture *samurai = *context;
    samurai->states[SAMURAI_CENTER].givens.digit[CENTER_CELL] = 9;
    whole_puzzle_evaluate(&samurai->puzzle);
    assert_all_statuses(samurai, NINE_NO_SOLUTION);
    assert_int_equal(samurai->states[SAMURAI_TOP_LEFT].givens.digit[OUTER_CELL], 5);
    assert_int_equal(samurai->states[SAMURAI_CENTER].givens.digit[CENTER_CELL], 9);
    apply_fix(samurai, SAMURAI_TOP_LEFT, "r8c8=5");
    assert_all_statuses(samurai, NINE_SOLVED);
}

static void test_cages_apply_to_their_own_part(void **context)
{
    samurai_fixture *samurai = *context;
    puzzle_spec spec = samurai->constraints[SAMURAI_CENTER].spec;
    spec.rule_flags |= RULE_KILLER;
    spec.cage_edges = find_boundary_edges(9, (uint8_t[MAX_CELLS]){[CENTER_CELL] = 1});
    spec.sums[CENTER_CELL] = 6;
    assert_true(constraint_set_build(&samurai->constraints[SAMURAI_CENTER], &spec));
    whole_puzzle_evaluate(&samurai->puzzle);
    assert_int_equal(samurai->states[SAMURAI_CENTER].status, NINE_CONFLICT);
    apply_fix(samurai, SAMURAI_CENTER, "r2c2=5:sum");
    assert_all_statuses(samurai, NINE_SOLVED);
}

static void test_index_joins_only_a_complete_samurai(void **context)
{
    const samurai_fixture *samurai = *context;
    grid_index grids = {};
    static const int PARTS[] = {0, 1, 2, 0, 1, 2, 3, 4, 4};
    for (size_t i = 0; i < sizeof PARTS / sizeof *PARTS; i++)
        assert_non_null(grid_index_add(&grids, (grid_location){}, &samurai->states[PARTS[i]]));
    for (size_t i = 0; i < grids.count; i++)
        assert_int_equal(grid_record_count_parts(&grids.items[i]), i == 3 ? MAX_PARTS : 1);

    correction_list list = {};
    error_info error;
    assert_int_equal(corrections_parse(&list, "page 1, grid 6: r2c2=9 ignore", &error), NINE_OK);
    assert_int_equal(grid_record_apply_correction(&grids.items[5], list.items, &error), NINE_OK);
    for (size_t i = 0; i < grids.count; i++) {
        const bool is_joined = i >= 3 && i < 3 + MAX_PARTS;
        assert_int_equal(grids.items[i].is_corrected, is_joined);
        assert_int_equal(grids.items[i].is_ignored, is_joined);
        assert_int_equal(grid_record_is_solved(&grids.items[i]), !is_joined);
    }
    assert_int_equal(grids.items[3].state.givens.digit[OUTER_CELL], 9);
    corrections_free(&list);
    grid_index_free(&grids);
}

// The text has more grids than the reader has slots, and its samurai start at unaligned slots.
static void test_text_samurai_is_fixed_in_any_slot(void **)
{
    constexpr int SAMURAI_COUNT = 45;
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    assert_non_null(stream);
    fprintf(stream, "{\"size\": 9, \"givens\": \"%s\"}\n", GIVENS[0]);
    for (int i = 0; i < SAMURAI_COUNT * MAX_PARTS; i++)
        fprintf(stream, "{\"rules\": [\"samurai\"], \"givens\": \"%s\"}\n", GIVENS[i % MAX_PARTS]);
    assert_int_equal(fclose(stream), 0);

    nine_reader *reader = nine_reader_new();
    const nine_grid *grid;
    assert_int_equal(nine_open_memory(reader, text, size), NINE_OK);
    assert_int_equal(nine_read_page(reader, 1), NINE_OK);
    assert_int_equal(nine_next_grid(reader, &grid), NINE_OK);
    for (int i = 0; i < SAMURAI_COUNT * MAX_PARTS; i++) {
        assert_int_equal(nine_next_grid(reader, &grid), NINE_OK);
        assert_int_equal(grid->number, i + 2);
        assert_int_equal(grid->part, i % MAX_PARTS + 1);
        if (grid->part == 1) {
            assert_int_equal(grid->status, NINE_SOLVED);
            assert_int_equal(nine_fix(reader, grid, OUTER_CELL, 9, NINE_GIVEN), NINE_OK);
        }
        assert_int_equal(grid->status, NINE_MANY_SOLUTIONS);
        assert_int_equal(grid->part_givens[SAMURAI_CENTER][CENTER_CELL], 9);
    }
    assert_int_equal(nine_next_grid(reader, &grid), NINE_END);
    nine_reader_free(reader);
    free(text);
}

static void test_text_with_contradictory_shared_cell_keeps_both_digits(void **)
{
    char text[MAX_PARTS * 160];
    int length = 0;
    for (int part = 0; part < MAX_PARTS; part++) {
        char givens[NINE_CELLS + 1];
        memcpy(givens, GIVENS[part], sizeof givens);
        if (part == SAMURAI_CENTER)
            givens[CENTER_CELL] = '9';
        length += snprintf(text + length, sizeof text - (size_t)length,
                           "{\"rules\": [\"samurai\"], \"givens\": \"%s\"}\n", givens);
    }
    nine_reader *reader = nine_reader_new();
    assert_int_equal(nine_open_memory(reader, text, (size_t)length), NINE_OK);
    assert_int_equal(nine_read_page(reader, 1), NINE_OK);
    for (int part = 0; part < MAX_PARTS; part++) {
        const nine_grid *grid;
        assert_int_equal(nine_next_grid(reader, &grid), NINE_OK);
        assert_int_equal(grid->status, NINE_NO_SOLUTION);
        digit_board expected = parse_board_line(GIVENS[part]);
        if (part == SAMURAI_CENTER)
            expected.digit[CENTER_CELL] = 9;
        assert_memory_equal(grid->givens, expected.digit, NINE_CELLS);
        assert_memory_equal(grid->part_givens[part], expected.digit, NINE_CELLS);
    }
    nine_reader_free(reader);
}

#define SAMURAI_TEST(function) \
    cmocka_unit_test_setup_teardown(function, create_samurai, free_samurai)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_cell_map_stores_each_shared_cell_once),
        SAMURAI_TEST(test_each_part_has_the_solution_of_its_own_search),
        SAMURAI_TEST(test_conflict_is_reported_by_its_own_part_only),
        SAMURAI_TEST(test_fix_of_a_shared_cell_changes_both_parts),
        SAMURAI_TEST(test_given_in_one_part_counts_for_both),
        SAMURAI_TEST(test_contradictory_shared_cell_has_no_solution_until_fixed),
        SAMURAI_TEST(test_cages_apply_to_their_own_part),
        SAMURAI_TEST(test_index_joins_only_a_complete_samurai),
        cmocka_unit_test(test_text_with_contradictory_shared_cell_keeps_both_digits),
        cmocka_unit_test(test_text_samurai_is_fixed_in_any_slot),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
