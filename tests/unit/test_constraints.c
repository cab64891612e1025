// Tests of the constraint interface, with a type that is defined only here, and of the registry.
#include "core/constraints/listed.h"
#include "core/formats/geometry_json.h"
#include "core/formats/rule_names.h"
#include "core/render/sheet.h"
#include "core/report/figure.h"
#include "core/solver/solver.h"
#include "core/solver/step_iterator.h"
#include "host/pdf/booklet_grid.h"
#include "puzzles.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

// The type "descending": the digit of each cell is greater than that of the next one.

static const char *get_descending_name(const constraint_view *)
{
    return "a descending line";
}

static bool is_descending_valid(const constraint_view *view, int size)
{
    return view->cell_count >= 2 && view->cell_count <= size;
}

static cell_set find_descending_violation(const constraint_view *view, int, const uint8_t *digits)
{
    cell_set cells = {};
    for (int i = 1; i < view->cell_count; i++) {
        const int previous = view->cells[i - 1], cell = view->cells[i];
        if (digits[previous] && digits[previous] <= digits[cell])
            cells |= cell_to_set(previous) | cell_to_set(cell);
    }
    return cells;
}

static bool propagate_descending(const constraint_view *view, int size, digit_set *candidates)
{
    for (int i = 1; i < view->cell_count; i++) {
        candidates[i] &= get_digit_range(1, get_last_digit(candidates[i - 1]) - 1);
        if (!candidates[i])
            return false;
        candidates[i - 1] &= get_digit_range(get_first_digit(candidates[i]) + 1, size);
    }
    return true;
}

static void explain_descending(const constraint_view *view, int, const digit_set *,
                               explanation_text *text)
{
    append_format(text, "The {number} digits of the line descend.", view->cell_count);
}

// A disc with the label "D" in the first cell, and a wide line through the cells.
static void emit_descending_shapes(const constraint_view *view, const constraint_set *constraints,
                                   const shape_sink *sink)
{
    nine_point points[MAX_SIZE] = {};
    for (int i = 0; i < view->cell_count; i++)
        points[i] = get_point_in_cell(constraints->size, view->cells[i], 0.5F, 0.5F);
    emit_shape(sink, &(puzzle_shape){SHAPE_CIRCLE, SHAPE_ROLE_SHADE, .is_filled = true,
                                     .center = points[0], .radius = 0.4F});
    emit_shape(sink, &(puzzle_shape){SHAPE_POLYLINE, SHAPE_ROLE_SHADE, .points = points,
                                     .point_count = view->cell_count, .line_width = 0.3F});
    emit_shape(sink, &(puzzle_shape){SHAPE_LABEL, SHAPE_ROLE_LABEL, .center = points[0],
                                     .height = 0.4F, .text = "D"});
}

static const constraint_handler descending_handler = {
    .type_name = "descending",
    .get_name = get_descending_name,
    .is_valid = is_descending_valid,
    .find_violating_cells = find_descending_violation,
    .propagate = propagate_descending,
    .explain = explain_descending,
    .emit_shapes = emit_descending_shapes,
};

// Builds a grid of `size` rows with one descending line. Returns whether it is valid.
static bool build_with_line(constraint_set *constraints, int size, const cell_index *cells,
                            int cell_count)
{
    puzzle_spec spec = {.size = size};
    assert_true(constraint_list_append(
        &spec.constraints, &(constraint_view){&descending_handler, 0, cell_count, cells}));
    return constraint_set_build(constraints, &spec);
}

static void test_new_type_is_validated(void **)
{
    constraint_set constraints;
    assert_true(build_with_line(&constraints, 9, (cell_index[]){30, 20, 10}, 3));
    assert_false(constraints.is_classic);
    digit_board board = {{[30] = 5, [20] = 4, [10] = 3}}, solution;
    assert_false(has_any_cell(find_conflicting_cells(&constraints, &board)));
    board.digit[30] = 2;
    constraint_violation violation = {};
    assert_true(find_next_violation(&constraints, &board, &violation));
    assert_string_equal(violation.name, "a descending line");
    assert_int_equal(violation.cells[0], 1 << 30 | 1 << 20);
    assert_false(find_next_violation(&constraints, &board, &violation));
    assert_int_equal(solve_puzzle(&constraints, &board, &solution), NINE_CONFLICT);
}

static void test_malformed_constraint_is_a_spec_error(void **)
{
    constraint_set constraints;
    digit_board solution;
    for (int cell_count = 0; cell_count <= 2; cell_count++) { // empty, too short, outside the grid
        assert_false(build_with_line(&constraints, 4, (cell_index[]){0, 16}, cell_count));
        assert_int_equal(constraints.spec_error, SPEC_ERROR_CONSTRAINT);
        assert_int_equal(solve_puzzle(&constraints, &(digit_board){}, &solution), NINE_NO_SOLUTION);
    }
}

static void test_list_rejects_constraints_beyond_its_limits(void **)
{
    static const cell_index cells[MAX_CONSTRAINT_LENGTH];
    const int lengths[] = {1, MAX_CONSTRAINT_LENGTH};
    const int expected_counts[] = {MAX_LISTED_CONSTRAINTS,
                                   MAX_LISTED_CELLS / MAX_CONSTRAINT_LENGTH};
    for (int i = 0; i < 2; i++) {
        constraint_list list = {};
        int count = 0;
        while (constraint_list_append(
            &list, &(constraint_view){&descending_handler, 0, lengths[i], cells}))
            count++;
        assert_int_equal(count, expected_counts[i]);
        assert_int_equal(list.count, count);
    }
}

static const constraint_handler *find_handler(const char *type_name)
{
    const registry_entry *entry;
    for (int i = 0; (entry = registry_get_entry(i)); i++)
        if (entry->handler && !strcmp(entry->handler->type_name, type_name))
            return entry->handler;
    return nullptr;
}

// Adds a descending line, or every third time a cage, of two or three random cells.
static void add_random_constraint(uint64_t *seed, puzzle_spec *spec)
{
    const int grid_cell_count = spec->size * spec->size, cell_count = 2 + random_below(seed, 2);
    const int first_cell = random_below(seed, grid_cell_count), step = 1 + random_below(seed, 7);
    cell_index cells[3];
    for (int i = 0; i < cell_count; i++)
        cells[i] = (cell_index)((first_cell + i * step) % grid_cell_count);
    const constraint_view view = {random_below(seed, 3) ? &descending_handler
                                                        : find_handler("cage"),
                                  3 + random_below(seed, 7), cell_count, cells};
    assert_true(spec_add_constraint(spec, &view));
}

static void test_listed_constraints_are_solved_as_by_backtracking(void **)
{
    uint64_t seed = 1;
    int outcome_counts[3] = {};
    for (int round = 0; round < 300; round++) {
        // Every other puzzle also has a killer cage, r1c1 + r1c2 = 5.
        const uint8_t cage_labels[MAX_CELLS] = {1, 1};
        puzzle_spec spec = {.size = 4,
                            .rule_flags = round % 2 ? RULE_KILLER : 0,
                            .cage_edges = find_boundary_edges(4, cage_labels),
                            .sums = {5}};
        for (int count = 1 + random_below(&seed, 5); count > 0; count--)
            add_random_constraint(&seed, &spec);
        constraint_set constraints;
        assert_true(constraint_set_build(&constraints, &spec));
        const uint64_t expected = count_by_backtracking(&constraints, (digit_board){}, 1000);
        assert_int_equal(count_puzzle_solutions(&constraints, &(digit_board){}, 1000, nullptr),
                         expected);
        outcome_counts[expected < 2 ? expected : 2]++;
    }
    for (int i = 0; i < 3; i++)
        assert_true(outcome_counts[i] > 5);
}

static void test_new_type_gives_a_hint_with_its_reason(void **)
{
    // The givens leave a rectangle of 1s and 2s, which only the line from r1c1 to r1c2 decides.
    constraint_set constraints;
    assert_true(build_with_line(&constraints, 4, (cell_index[]){0, 1}, 2));
    puzzle_state state = {.constraints = &constraints,
                          .givens = {{0, 0, 3, 4, 3, 4, 1, 2, 0, 0, 4, 3, 4, 3, 2, 1}}};
    state_evaluate(&state);
    assert_int_equal(state.status, NINE_SOLVED);
    static puzzle_hint hint;
    find_hint(&hint, &state, 0);
    assert_true(hint.is_found);
    assert_string_equal(hint.iterator.step.technique, "descending");
    assert_string_equal(hint.iterator.text,
                        "The 2 digits of the line descend. So remove 1 from r1c1; 2 from r1c2.");
}

static int get_gray_level(const image_buffer *image, const grid_mesh *mesh, float x, float y)
{
    const nine_point point = mesh_get_point(mesh, x, y);
    return image_get_row(image, (int)point.y)[3 * (size_t)point.x];
}

static void test_new_type_is_drawn_on_a_sheet(void **)
{
    constraint_set constraints;
    assert_true(build_with_line(&constraints, 4, (cell_index[]){0, 5}, 2));
    image_buffer sheet;
    grid_mesh mesh;
    error_info error;
    assert_int_equal(sheet_create(&sheet, 1, 4, &error), NINE_OK);
    sheet_draw_grid(&sheet, 0, 4, (nine_point){}, &constraints, &mesh);
    assert_int_equal(get_gray_level(&sheet, &mesh, 0.85F, 0.5F), 212);  // inside the disc
    assert_int_equal(get_gray_level(&sheet, &mesh, 0.85F, 0.15F), 255); // outside it
    assert_int_equal(get_gray_level(&sheet, &mesh, 1.4F, 1.25F), 212);  // on the line
    assert_int_equal(get_gray_level(&sheet, &mesh, 1.5F, 1.2F), 255);   // beside it
    static annotation_list list;
    annotation_list_init(&list, &constraints, 0);
    sheet_add_digits(&list, &(puzzle_state){.constraints = &constraints}, false);
    assert_int_equal(list.count, 1);
    assert_string_equal(list.items[0].text.text, "D");
    image_free(&sheet);
}

static void assert_contains(const char *text, const char *expected)
{
    if (!strstr(text, expected))
        fail_msg("missing text: %s", expected);
}

static void test_new_type_is_written_as_json_pdf_and_svg(void **)
{
    constraint_set constraints;
    assert_true(build_with_line(&constraints, 4, (cell_index[]){5, 0}, 2));
    const puzzle_state state = {.constraints = &constraints};
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    write_geometry_json(&(json_writer){.stream = stream}, nullptr, &state);
    booklet_write_grid(&(booklet_grid){stream, 0, 400, 100}, &constraints, &state.givens,
                       (cell_set){});
    assert_true(write_svg_figure(stream, (const puzzle_state *[]){&state}, 1, (cell_set){}));
    fclose(stream);
    assert_contains(text, "{\"kind\": \"circle\", \"role\": \"shade\", \"centre\": [1.5, 1.5], "
                          "\"radius\": 0.4, \"filled\": true}");
    assert_contains(text, "\"points\": [[1.5, 1.5], [0.5, 0.5]], \"width\": 0.3}");
    assert_contains(text, "\"text\": \"D\", \"cell\": 5}");
    assert_contains(text, "{\"type\": \"descending\", \"name\": \"a descending line\", "
                          "\"distinct\": false, \"cells\": [5, 0]}");
    assert_contains(text, "q 30 w 1 J 1 j 150 250 m 50 350 l S Q");
    assert_contains(text, "<44> Tj");
    assert_contains(text, "stroke-width:30\" d=\"M150 150 50 50\"");
    assert_contains(text, ">D</text>");
    free(text);
}

static void test_geometry_reports_the_smallest_invalid_region(void **)
{
    const uint8_t labels[MAX_CELLS] = {[14] = 1, [15] = 1};
    constraint_set constraints;
    assert_false(constraint_set_build(
        &constraints, &(puzzle_spec){.size = 4,
                                     .rule_flags = RULE_JIGSAW,
                                     .region_edges = find_boundary_edges(4, labels)}));
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    write_geometry_json(&(json_writer){.stream = stream}, nullptr,
                        &(puzzle_state){.constraints = &constraints});
    fclose(stream);
    assert_contains(text, "{\"text\": \"A region has 2 cells, not 4\", \"cells\": [14, 15]}");
    assert_contains(text, "\"border\", \"points\": [[2.0, 3.0], [4.0, 3.0]]");
    free(text);
}

static void test_registry_entries_are_complete(void **)
{
    const registry_entry *entry;
    for (int i = 0; (entry = registry_get_entry(i)); i++) {
        const constraint_handler *handler = entry->handler;
        if (entry->rule_flag) {
            int parsed_flags;
            assert_int_equal(__builtin_popcount(entry->rule_flag), 1);
            assert_string_equal(get_rule_name(entry->rule_flag), entry->rule_name);
            assert_true(parse_rule_list(entry->rule_name, &parsed_flags));
            assert_int_equal(parsed_flags, entry->rule_flag);
        }
        if (!handler)
            continue;
        assert_ptr_equal(find_handler(handler->type_name), handler);
        assert_non_null(handler->description);
        if (!handler->propagate && handler->generate)
            continue; // it generates constraints of another type
        assert_true(handler->get_name && handler->propagate && handler->explain);
        assert_true(handler->has_distinct_digits || handler->find_violating_cells);
    }
}

// Asserts that `text` has the list of all rule names between `prefix` and `suffix`.
static void assert_lists_rules(const char *text, const char *prefix, const char *separator,
                               const char *last_separator, const char *suffix)
{
    char list[RULE_LIST_SIZE], expected[2 * RULE_LIST_SIZE];
    snprintf(expected, sizeof expected, "%s%s%s", prefix,
             format_rule_list(~0U, separator, last_separator, list), suffix);
    assert_contains(text, expected);
}

static void test_openapi_and_python_list_the_rules_of_the_registry(void **)
{
    static const char openapi[] = {
#embed "src/apps/server/openapi.json" suffix(, 0)
    };
    static const char python_records[] = {
#embed "src/apps/python/ninesight/records.py" suffix(, 0)
    };
    assert_lists_rules(openapi, "\"enum\": [\"", "\", \"", "\", \"", "\"]");
    assert_lists_rules(openapi, "list of ", ", ", " and ", "");
    assert_lists_rules(python_records, "Literal[\"", "\", \"", "\", \"", "\"]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_new_type_is_validated),
        cmocka_unit_test(test_malformed_constraint_is_a_spec_error),
        cmocka_unit_test(test_list_rejects_constraints_beyond_its_limits),
        cmocka_unit_test(test_listed_constraints_are_solved_as_by_backtracking),
        cmocka_unit_test(test_new_type_gives_a_hint_with_its_reason),
        cmocka_unit_test(test_new_type_is_drawn_on_a_sheet),
        cmocka_unit_test(test_new_type_is_written_as_json_pdf_and_svg),
        cmocka_unit_test(test_geometry_reports_the_smallest_invalid_region),
        cmocka_unit_test(test_registry_entries_are_complete),
        cmocka_unit_test(test_openapi_and_python_list_the_rules_of_the_registry),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
