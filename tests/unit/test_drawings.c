// Tests how inference turns the sites of a grid into constraints, and when they are confident.
#include "core/constraints/listed.h"
#include "core/inference/infer_grid.h"
#include "core/inference/rule_wordings.h"
#include "core/solver/solver.h"
#include "drawn_sites.h"
#include "observations.h"
#include "puzzles.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

constexpr float CLEAR_LOG_ODDS = 12;

typedef struct {
    grid_observation observation;
    grid_overrides overrides;
    grid_result result;
    puzzle_spec spec;
    digit_board givens, solution;
    uint64_t seed;
} drawing_fixture;

static int set_up(void **state)
{
    drawing_fixture *fixture = *state = calloc(1, sizeof *fixture);
    if (!fixture)
        return -1;
    fixture->seed = 11;
    observe_givens(&fixture->observation, &fixture->givens);
    return 0;
}

static int tear_down(void **state)
{
    free(*state);
    return 0;
}

static nine_status infer_status(drawing_fixture *fixture)
{
    infer_grid(&fixture->observation, &fixture->overrides, &fixture->result);
    return fixture->result.status;
}

// `path` has the row and column of each cell, as in "11 12 23".
static void draw_path_text(drawing_fixture *fixture, const constraint_handler *handler,
                           const char *path)
{
    cell_index cells[NINE_CELLS];
    constraint_view view = {handler, .cells = cells};
    for (size_t i = 0; i < strlen(path); i += 3)
        cells[view.cell_count++] = (cell_index)((path[i] - '1') * 9 + path[i + 1] - '1');
    draw_constraint(&fixture->observation.structure, &view, CLEAR_LOG_ODDS);
}

// `expected` has the inferred paths as draw_path_text() takes them, each followed by a semicolon.
static void assert_paths(drawing_fixture *fixture, unsigned rule_flag, const char *expected)
{
    fixture->overrides = (grid_overrides){.has_rule_flags = true, .rule_flags = rule_flag};
    infer_status(fixture);
    char text[512] = "", *end = text;
    for (int i = 0; i < fixture->result.constraints.listed_count; i++) {
        const constraint_view view = constraint_set_get_listed(&fixture->result.constraints, i);
        for (int j = 0; j < view.cell_count; j++)
            end += sprintf(end, "%d%d%c", view.cells[j] / 9 + 1, view.cells[j] % 9 + 1,
                           j + 1 < view.cell_count ? ' ' : ';');
    }
    assert_string_equal(text, expected);
}

static void test_paths_branch_cross_and_share_cells(void **state)
{
    static const struct {
        const constraint_handler *handler;
        const char *paths[3], *expected;
    } CASES[] = {
        {&thermo_handler, {"11 12 13", "11 12 23"}, "11 12 13;11 12 23;"},
        {&thermo_handler, {"12 13", "12 11"}, "12 13;12 11;"},
        {&thermo_handler, {"11 22", "12 21"}, "11 22;12 21;"},
        {&thermo_handler, {"12 22 23", "21 22 32"}, "12 22 23;21 22 32;"},
        {&thermo_handler, {"11 12 13", "14 13"}, "11 12 13;14 13;"},
        {&thermo_handler, {"15 14 13", "13 23"}, "13 23;15 14 13;"},
        {&arrow_handler, {"55 56", "55 44 33", "55 44 34"}, "55 56;55 44 33;55 44 34;"},
        {&arrow_handler, {"11 12 13", "15 14 13"}, "11 12 13;15 14 13;"},
        {&arrow_handler, {"11 12 13", "13 23 33"}, "11 12 13;13 23 33;"},
        {&whisper_handler, {"11 12 22 21 11"}, "11 12 22 21 11;"},
        {&palindrome_handler, {"12 22 32", "21 22 23"}, "12 22 32;21 22 23;"},
        {&renban_handler, {"11 12 13", "11 12 22"}, "11 12 13 22;"},
    };
    drawing_fixture *fixture = *state;
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        observe_givens(&fixture->observation, &fixture->givens);
        for (int j = 0; j < 3 && CASES[i].paths[j]; j++)
            draw_path_text(fixture, CASES[i].handler, CASES[i].paths[j]);
        assert_paths(fixture, registry_get_rule_flag(CASES[i].handler), CASES[i].expected);
    }
}

static void test_malformed_paths_are_repaired(void **state)
{
    drawing_fixture *fixture = *state;
    structure_observation *structure = &fixture->observation.structure;
    draw_path_text(fixture, &thermo_handler, "11 12 13 14 15");
    get_link_site(structure, 1, 2)->log_odds[LINK_LABEL_THERMO] = -2;
    draw_path_text(fixture, &thermo_handler, "31 32 33");
    structure->sites.cells[18].log_odds[CELL_LABEL_BULB] = -3;
    structure->sites.cells[80].log_odds[CELL_LABEL_BULB] = 2;
    assert_paths(fixture, RULE_THERMO, "11 12 13 14 15;31 32 33;");
}

static bool is_satisfied(const drawing_fixture *fixture, const constraint_view *view)
{
    static constraint_set constraints;
    puzzle_spec spec = {.size = 9};
    return spec_add_constraint(&spec, view) && constraint_set_build(&constraints, &spec) &&
           !has_any_cell(find_conflicting_cells(&constraints, &fixture->solution));
}

// Returns the number of cells, or 0 if they leave the grid.
static int sample_cells(uint64_t *seed, constraint_site site, cell_index cells[MAX_SIZE])
{
    int row = random_below(seed, 9), column = random_below(seed, 9);
    if (site == SITE_LINE) {
        list_line_cells(9, column % 2, row, cells);
        return 9;
    }
    row = site == SITE_DIAGONAL ? 0 : row;
    const int count = site == SITE_CELL       ? 1
                      : site == SITE_EDGE     ? 2
                      : site == SITE_VERTEX   ? 4
                      : site == SITE_DIAGONAL ? 9 - column
                                              : 3 + random_below(seed, 2);
    for (int i = 0; i < count; i++) {
        if (row < 0 || row > 8 || column < 0 || column > 8)
            return 0;
        cells[i] = (cell_index)(row * 9 + column);
        const int direction = site == SITE_DIAGONAL ? DIRECTION_DOWN_RIGHT
                              : site == SITE_VERTEX ? (i == 1 ? DIRECTION_DOWN_LEFT : 0)
                                                    : random_below(seed, DIRECTION_COUNT);
        row += DIRECTION_ROW_STEPS[direction];
        column += DIRECTION_COLUMN_STEPS[direction];
    }
    return site == SITE_DIAGONAL && count < 2 ? 0 : count;
}

// Adds six constraints that the solution satisfies. Those inside the grid avoid `used_cells`.
static void add_random_constraints(drawing_fixture *fixture, const constraint_handler *handler,
                                   cell_set *used_cells)
{
    for (int attempt = 0, count = 0; attempt < 20000 && count < 6; attempt++) {
        cell_index cells[MAX_SIZE];
        constraint_view view = {handler, 0, sample_cells(&fixture->seed, handler->site, cells),
                                cells};
        view.value = handler->value_kind ? random_below(&fixture->seed, 60) : 0;
        const cell_set cell_mask = constraint_view_get_cells(&view);
        const bool is_outside = handler->site == SITE_LINE || handler->site == SITE_DIAGONAL;
        const cell_set occupied_cells = is_outside ? cell_to_set(cells[0]) : cell_mask;
        if (!view.cell_count || count_cells(cell_mask) < view.cell_count ||
            has_any_cell(occupied_cells & *used_cells) || !is_satisfied(fixture, &view))
            continue;
        assert_true(spec_add_constraint(&fixture->spec, &view));
        *used_cells |= occupied_cells;
        count++;
    }
}

static bool has_unique_solution(const puzzle_spec *spec, const digit_board *givens)
{
    static constraint_set constraints;
    digit_board solution;
    int64_t budget = 3000;
    return constraint_set_build(&constraints, spec) &&
           solve_with_budget(&constraints, givens, &budget, &solution) == NINE_SOLVED;
}

// Removes the givens that `spec` does not need, and observes the puzzle.
static void observe_puzzle(drawing_fixture *fixture)
{
    fixture->givens = fixture->solution;
    for (int i = 0; i < NINE_CELLS; i++) {
        const int cell = i * 32 % NINE_CELLS;
        fixture->givens.digit[cell] = 0;
        if (!has_unique_solution(&fixture->spec, &fixture->givens))
            fixture->givens.digit[cell] = fixture->solution.digit[cell];
    }
    observe_givens(&fixture->observation, &fixture->givens);
    for (int i = 0; i < fixture->spec.constraints.count; i++) {
        const constraint_view view = constraint_list_get(&fixture->spec.constraints, i);
        draw_constraint(&fixture->observation.structure, &view, CLEAR_LOG_ODDS);
    }
}

// `other_handler` may be nullptr.
static void generate_puzzle(drawing_fixture *fixture, const constraint_handler *handler,
                            const constraint_handler *other_handler)
{
    cell_set used_cells = {};
    fixture->solution = make_random_solution(&fixture->seed);
    fixture->spec = (puzzle_spec){.size = 9};
    add_random_constraints(fixture, handler, &used_cells);
    if (other_handler)
        add_random_constraints(fixture, other_handler, &used_cells);
    observe_puzzle(fixture);
}

static void assert_solved(drawing_fixture *fixture, bool is_confident)
{
    assert_int_equal(infer_status(fixture), NINE_SOLVED);
    assert_int_equal(fixture->result.rules.spec.rule_flags, fixture->spec.rule_flags);
    assert_int_equal(fixture->result.constraints.listed_count, fixture->spec.constraints.count);
    assert_false(
        has_any_cell(find_conflicting_cells(&fixture->result.constraints, &fixture->solution)));
    assert_int_equal(fixture->result.is_confident, is_confident);
}

static void test_every_type_is_inferred_although_all_lines_are_gray(void **state)
{
    static const constraint_handler *const HANDLERS[][2] = {
        {&thermo_handler},
        {&arrow_handler},
        {&white_dot_handler, &black_dot_handler},
        {&bar_handler},
        {&x_handler, &v_handler},
        {&greater_handler, &thermo_handler},
        {&whisper_handler},
        {&renban_handler},
        {&odd_handler, &even_handler},
        {&palindrome_handler},
        {&quadruple_handler},
        {&sandwich_handler},
        {&little_killer_handler, &arrow_handler}};
    for (size_t i = 0; i < sizeof HANDLERS / sizeof *HANDLERS; i++) {
        generate_puzzle(*state, HANDLERS[i][0], HANDLERS[i][1]);
        assert_solved(*state, true);
    }
}

static void test_solution_overrules_the_colors_of_two_classes_of_lines(void **state)
{
    drawing_fixture *fixture = *state;
    generate_puzzle(fixture, &whisper_handler, &renban_handler);
    for (int i = 0; i < fixture->spec.constraints.count; i++) {
        const constraint_view view = constraint_list_get(&fixture->spec.constraints, i);
        set_path_color(&fixture->observation.structure, &view,
                       view.handler == &renban_handler ? 0x40E060 : 0xE060E0);
    }
    assert_solved(fixture, true);
}

static void test_negative_constraint_and_swapped_dots_are_inferred(void **state)
{
    drawing_fixture *fixture = *state;
    fixture->solution = make_random_solution(&fixture->seed);
    fixture->spec = (puzzle_spec){.size = 9, .rule_flags = RULE_NEGATIVE_KROPKI};
    FOR_EDGES (cell, axis, 9) {
        const cell_index cells[] = {(cell_index)cell, (cell_index)get_neighbor_cell(9, cell, axis)};
        const constraint_view black = {&black_dot_handler, 0, 2, cells};
        const constraint_view white = {&white_dot_handler, 0, 2, cells};
        const constraint_view *view = is_satisfied(fixture, &black) ? &black : &white;
        assert_true(!is_satisfied(fixture, view) || spec_add_constraint(&fixture->spec, view));
    }
    observe_puzzle(fixture);
    assert_solved(fixture, true);
    FOR_EDGES (cell, axis, 9) {
        float *marks =
            fixture->observation.structure.sites.edges[axis][cell].mark_log_probabilities;
        const float white = marks[EDGE_MARK_WHITE_DOT];
        marks[EDGE_MARK_WHITE_DOT] = marks[EDGE_MARK_BLACK_DOT];
        marks[EDGE_MARK_BLACK_DOT] = white;
    }
    assert_solved(fixture, true);
}

static void test_misread_number_is_confident_only_if_the_change_is_probable(void **state)
{
    drawing_fixture *fixture = *state;
    generate_puzzle(fixture, &little_killer_handler, nullptr);
    const constraint_view view = constraint_list_get(&fixture->spec.constraints, 0);
    clue_text *text = &fixture->observation.structure.texts.margins[0][view.cells[0]];
    *text = (clue_text){2, {(uint16_t)view.cell_count, (uint16_t)view.value}, {0, 1}};
    assert_solved(fixture, true);
    text->costs[1] = 5;
    assert_solved(fixture, false);
    const spec_uncertainty *uncertainty = &fixture->result.rules.uncertainty;
    assert_false(has_any_cell(uncertainty->constraint_cells ^ constraint_view_get_cells(&view)));
}

static void test_classic_puzzle_keeps_true_constraints_and_ignores_decorations(void **state)
{
    drawing_fixture *fixture = *state;
    generate_puzzle(fixture, &thermo_handler, nullptr);
    const structure_observation thermometers = fixture->observation.structure;
    fixture->givens = make_minimal_puzzle(&fixture->seed, &fixture->solution);
    observe_givens(&fixture->observation, &fixture->givens);
    // An app highlights each 5, and a hint has an arrow.
    for (cell_index cell = 0; cell < NINE_CELLS; cell++)
        if (fixture->givens.digit[cell] == 5)
            draw_constraint(&fixture->observation.structure,
                            &(constraint_view){&odd_handler, 0, 1, &cell}, CLEAR_LOG_ODDS);
    draw_path_text(fixture, &arrow_handler, "11 12 13 14");
    assert_int_equal(infer_status(fixture), NINE_SOLVED);
    assert_true(fixture->result.constraints.is_classic && fixture->result.is_confident);

    fixture->observation.structure = thermometers;
    assert_solved(fixture, true);
    fixture->overrides.has_rule_flags = true;
    assert_int_equal(infer_status(fixture), NINE_SOLVED);
    assert_true(fixture->result.constraints.is_classic);
}

static void test_entries_are_distinguished_from_givens(void **state)
{
    drawing_fixture *fixture = *state;
    generate_puzzle(fixture, &renban_handler, &thermo_handler);
    int entry_count = 0;
    for (int cell = 0; entry_count < 8; cell++)
        if (!fixture->givens.digit[cell])
            observe_cell(&fixture->observation, cell, NINE_ENTRY,
                         (fixture->solution.digit[cell] - (entry_count++ > 0)) % 9 + 1);
    assert_int_equal(infer_status(fixture), NINE_SOLVED);
    const digit_board givens = result_get_givens(&fixture->result);
    assert_memory_equal(&givens, &fixture->givens, sizeof givens);
    assert_int_equal(fixture->result.rules.spec.rule_flags, RULE_RENBAN | RULE_THERMO);
}

static void test_unknown_drawing_matters_only_without_a_unique_solution(void **state)
{
    drawing_fixture *fixture = *state;
    generate_puzzle(fixture, &arrow_handler, nullptr);
    fixture->observation.structure.sites.cells[40].log_odds[CELL_LABEL_UNKNOWN] = CLEAR_LOG_ODDS;
    assert_solved(fixture, true);
    observe_givens(&fixture->observation, &fixture->givens);
    fixture->observation.structure.sites.cells[40].log_odds[CELL_LABEL_UNKNOWN] = CLEAR_LOG_ODDS;
    assert_int_equal(infer_status(fixture), NINE_MANY_SOLUTIONS);
    assert_true(fixture->result.rules.has_unknown_drawings && !fixture->result.is_confident);
}

static void test_undrawn_rule_is_advice_until_it_is_named(void **state)
{
    drawing_fixture *fixture = *state;
    fixture->spec = (puzzle_spec){.size = 9, .rule_flags = RULE_ANTI_KNIGHT};
    for (int cell = 0; cell < NINE_CELLS; cell++)
        fixture->solution.digit[cell] = (uint8_t)((cell / 9 * 3 + cell / 27 + cell) % 9 + 1);
    observe_puzzle(fixture);
    assert_int_equal(infer_status(fixture), NINE_MANY_SOLUTIONS);
    assert_int_equal(fixture->result.rules.undrawn_rule_flags, RULE_ANTI_KNIGHT);
    assert_false(fixture->result.is_confident);
    assert_true(fixture->result.request.caption_rule_flags & RULE_ANTI_KNIGHT);
    fixture->overrides.added_rule_flags = RULE_ANTI_KNIGHT;
    assert_solved(fixture, true);
    fixture->overrides.added_rule_flags = 0;
    fixture->observation.context.caption_rule_flags = RULE_ANTI_KNIGHT;
    assert_solved(fixture, true);
}

static void test_rules_are_found_in_text(void **)
{
    static const struct {
        const char *text;
        unsigned rule_flags;
    } CASES[] = {
        {"Anti-Knight Sudoku 6", RULE_ANTI_KNIGHT},
        {"No 12 ANTIKING", RULE_ANTI_KING},
        {"Puzzle 4 X", RULE_DIAGONAL},
        {"Windoku 3, 9 x 9", RULE_HYPER},
        {"Easy 9 x 9", 0},
        {"Sudoku by Ann Knight. Making it hard", 0},
        {"Cells a knight\u2019s move apart cannot contain the same digit.", RULE_ANTI_KNIGHT},
        {"Identical digits may not touch diagonally.", RULE_ANTI_KING},
        {"Orthogonally adjacent cells must not hold consecutive digits", RULE_NON_CONSECUTIVE},
        {"Digits in the same position of their boxes must differ.", RULE_DISJOINT_GROUPS},
        {"Digits do not repeat on the positive diagonal.", RULE_RISING_DIAGONAL},
        {"Each main diagonal contains the digits 1 to 9.", RULE_DIAGONAL},
        {"Clues outside give the sum of the indicated diagonal.", 0},
        {"There is no anti-knight or anti-king rule, but non-consecutive applies",
         RULE_NON_CONSECUTIVE},
        {"The anti-knight constraint does not apply.", 0},
        {"Kropki. All possible dots are given.", RULE_KROPKI | RULE_NEGATIVE_KROPKI},
        {"Kropki. Not all dots are given; no negative constraint.", RULE_KROPKI},
        {"Neighbours on a green line differ by at least 5.", RULE_WHISPER},
        {"A line has a set of consecutive digits in any order.", RULE_RENBAN},
        {"Gray lines read the same forwards and backwards.", RULE_PALINDROME},
        {"Blue lines are region sum lines.", TEXT_UNSUPPORTED_RULE},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++)
        if (find_rules_in_text(CASES[i].text) != CASES[i].rule_flags)
            fail_msg("\"%s\" gives the flags %#x", CASES[i].text,
                     find_rules_in_text(CASES[i].text));
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_paths_branch_cross_and_share_cells),
        TEST(test_malformed_paths_are_repaired),
        TEST(test_every_type_is_inferred_although_all_lines_are_gray),
        TEST(test_solution_overrules_the_colors_of_two_classes_of_lines),
        TEST(test_negative_constraint_and_swapped_dots_are_inferred),
        TEST(test_misread_number_is_confident_only_if_the_change_is_probable),
        TEST(test_classic_puzzle_keeps_true_constraints_and_ignores_decorations),
        TEST(test_entries_are_distinguished_from_givens),
        TEST(test_unknown_drawing_matters_only_without_a_unique_solution),
        TEST(test_undrawn_rule_is_advice_until_it_is_named),
        cmocka_unit_test(test_rules_are_found_in_text),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
