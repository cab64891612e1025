// Tests of signs, of the annotations of each style, and of the verdicts that they show.
#include "core/render/annotations.h"
#include "core/solver/solver.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

static puzzle_state make_full_grid(void)
{
    puzzle_state grid = {.constraints = &classic_constraints};
    for (int cell = 0; cell < NINE_CELLS; cell++)
        grid.givens.digit[cell] = (uint8_t)((cell / 9 * 3 + cell / 27 + cell % 9) % 9 + 1);
    return grid;
}

// r1c1 is correct, r1c2 is wrong, r1c3 is wrong but uncertain, and r1c4 is empty.
static puzzle_state make_played_grid(void)
{
    puzzle_state grid = make_full_grid();
    for (int cell = 0; cell < 4; cell++)
        grid.givens.digit[cell] = 0;
    grid.entries.digit[0] = 1;
    grid.entries.digit[1] = grid.entries.digit[2] = 9;
    grid.uncertain = cell_to_set(2);
    state_evaluate(&grid);
    return grid;
}

static unsigned get_digit_bit(int digit)
{
    return 1U << (SIGN_COUNT + digit);
}

// Returns a bit for each sign and digit in `column` of the first row, other than filled squares.
static unsigned get_signs_in_cell(nine_style style, int column)
{
    puzzle_state grid = make_played_grid();
    annotation_list list;
    annotation_list_init(&list, grid.constraints, 0);
    annotate_state(&list, &grid, style);
    unsigned signs = 0;
    for (const annotation *item = list.items; item < list.items + list.count; item++)
        if (item->center.y < 1 && (int)item->center.x == column && item->sign != SIGN_FILLED_SQUARE)
            signs |= item->sign == SIGN_TEXT ? get_digit_bit(item->text.text[0] - '0')
                                             : 1U << item->sign;
    return signs;
}

static void test_check_uses_distinct_signs_and_shows_no_digit(void **)
{
    assert_int_equal(get_signs_in_cell(NINE_DRAW_CHECK, 0), 1U << SIGN_TICK);
    assert_int_equal(get_signs_in_cell(NINE_DRAW_CHECK, 1), 1U << SIGN_FRAME | 1U << SIGN_CROSS);
    assert_int_equal(get_signs_in_cell(NINE_DRAW_CHECK, 2),
                     1U << SIGN_DASHED_FRAME | 1U << SIGN_QUESTION);
    assert_int_equal(get_signs_in_cell(NINE_DRAW_CHECK, 3), 0);
}

static void test_solution_corrects_only_certain_mistakes(void **)
{
    assert_int_equal(get_signs_in_cell(NINE_DRAW_SOLUTION, 0), 0);
    assert_int_equal(get_signs_in_cell(NINE_DRAW_SOLUTION, 1),
                     1U << SIGN_OPEN_FRAME | get_digit_bit(2));
    assert_int_equal(get_signs_in_cell(NINE_DRAW_SOLUTION, 2),
                     get_signs_in_cell(NINE_DRAW_CHECK, 2));
    assert_int_equal(get_signs_in_cell(NINE_DRAW_SOLUTION, 3), get_digit_bit(4));
}

// Returns the distance from `point` to the polyline `path`.
static float compute_path_distance(const vector_path *path, nine_point point)
{
    float distance = INFINITY;
    for (int i = 1; i < path->count; i++) {
        const nine_point start = path->points[i - 1];
        const float dx = path->points[i].x - start.x, dy = path->points[i].y - start.y;
        const float x = point.x - start.x, y = point.y - start.y;
        const float t = fminf(fmaxf((x * dx + y * dy) / (dx * dx + dy * dy), 0), 1);
        distance = fminf(distance, hypotf(x - t * dx, y - t * dy));
    }
    return distance;
}

static void test_frame_does_not_touch_the_corrected_digit(void **)
{
    for (int digit = 1; digit <= 9; digit++) {
        annotation_list list;
        annotation_list_init(&list, &classic_constraints, 0);
        annotate_correction(&list, 0, digit);
        assert_int_equal(list.count, 2);
        vector_path frame, glyph;
        annotation_build_path(&list.items[0], &frame);
        annotation_build_path(&list.items[1], &glyph);
        for (int i = 0; i < glyph.count; i++)
            assert_true(compute_path_distance(&frame, glyph.points[i]) >
                        list.items[0].stroke_width + list.items[1].stroke_width);
    }
}

static void test_unknown_roles_are_evaluated_by_constraints(void **)
{
    puzzle_state grid = make_full_grid();
    grid.roles_unknown = true;
    state_evaluate(&grid);
    assert_int_equal(grid.verdict, NINE_CORRECT);
    grid.givens.digit[80] = 0;
    state_evaluate(&grid);
    assert_int_equal(grid.verdict, NINE_UNFINISHED);
    grid.givens.digit[0] = 2;
    state_evaluate(&grid);
    assert_true(grid.verdict == NINE_MISTAKES && has_cell(grid.mistakes, 0) &&
                !has_cell(grid.mistakes, 2));
}

static void assert_path_within(const vector_path *path, float max_x, float max_y)
{
    assert_in_range(path->count, 2, MAX_PATH_POINTS);
    assert_true(path->is_subpath_start[0]);
    for (int i = 0; i < path->count; i++)
        assert_true(fabsf(path->points[i].x) < max_x && fabsf(path->points[i].y) < max_y);
}

static void test_every_sign_and_glyph_fits_its_bounds(void **)
{
    vector_path path;
    for (sign_type sign = 0; sign < SIGN_TEXT; sign++) {
        build_sign_path(sign, &path);
        assert_path_within(&path, 0.52F, 0.52F);
    }
    for (const char *character = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnop"; *character;
         character++) {
        build_text_path((char[]){*character, *character, *character, '\0'}, &path);
        assert_path_within(&path, 1.5F * TEXT_ADVANCE + 0.04F, *character < 'a' ? 0.57F : 0.77F);
    }
}

static void test_symbols_without_outlines_fall_back_to_digits(void **)
{
    static constraint_set constraints;
    puzzle_spec spec = {.size = 4, .symbols = {4, {"0", "a", "P", "16"}}};
    glyph_text glyphs[MAX_SIZE + 1];
    const char *const cases[][3] = {
        {"16", "a", "16"}, {"z", "A", "Z"}, {"\xE2\x98\x85", "2", "4"}, {"100", "2", "4"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        snprintf(spec.symbols.text[3], SYMBOL_SIZE, "%s", cases[i][0]);
        constraint_set_build(&constraints, &spec);
        get_symbol_glyphs(&constraints, glyphs);
        assert_string_equal(glyphs[2].text, cases[i][1]);
        assert_string_equal(glyphs[4].text, cases[i][2]);
    }
}

static void test_annotations_do_not_overlap_a_cage_sum(void **)
{
    static constraint_set constraints;
    static annotation_list list;
    constraint_set_build(&constraints, &(puzzle_spec){.size = 9, .rule_flags = RULE_KILLER});
    annotation_list_init(&list, &constraints, 0.7F);
    annotate_erasure(&list, 0);
    annotate_corner(&list, 0, SIGN_TICK, COLOR_CORRECT);
    for (int digit = 1; digit <= 9; digit++) {
        annotate_digit(&list, 0, digit, COLOR_ANSWER);
        annotate_candidate(&list, 0, digit, COLOR_PENCIL);
    }
    for (const annotation *item = list.items; item < list.items + list.count; item++) {
        vector_path path;
        annotation_build_path(item, &path);
        for (int i = 0; i < path.count; i++)
            assert_true(path.points[i].x - item->stroke_width / 2 >
                            CORNER_LABEL_INSET + get_text_width("45", CORNER_LABEL_HEIGHT) ||
                        path.points[i].y - item->stroke_width / 2 >
                            CORNER_LABEL_INSET + CORNER_LABEL_HEIGHT);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_check_uses_distinct_signs_and_shows_no_digit),
        cmocka_unit_test(test_solution_corrects_only_certain_mistakes),
        cmocka_unit_test(test_frame_does_not_touch_the_corrected_digit),
        cmocka_unit_test(test_unknown_roles_are_evaluated_by_constraints),
        cmocka_unit_test(test_every_sign_and_glyph_fits_its_bounds),
        cmocka_unit_test(test_symbols_without_outlines_fall_back_to_digits),
        cmocka_unit_test(test_annotations_do_not_overlap_a_cage_sum),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
