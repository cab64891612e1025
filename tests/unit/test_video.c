// Tests the tracking of a grid through a synthetic video from a hand-held camera.
#include "core/geometry/homography.h"
#include "core/geometry/point.h"
#include "core/recognition/temporal_fusion.h"
#include "core/render/canvas.h"
#include "core/render/sheet.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

// In pixels.
constexpr int WIDTH = 480;
constexpr int HEIGHT = 400;
constexpr int CELL_PIXELS = 34;

constexpr int FRAMES_PER_SECOND = 15;

static const char PUZZLE[] =
    "..9.....6..56..37.87...9.1...3..1.....14678.....3..6...1.9...23.34..21..6.....7..";
static const char NEXT_PAGE[] =
    "....3784..481.9...7....82.16..79...5.79.15......683...5319..678....71.....7.56..2";

typedef struct {
    nine_reader *reader;
    image_buffer page, frame;
    grid_mesh page_mesh;
    int time;
    float zoom, brightness, x_offset, motion_blur; // the last two in pixels
    int keyframe_count;
    unsigned noise_seed;
} video_fixture;

static void draw_page(video_fixture *fixture, const char *line)
{
    error_info error;
    annotation_list annotations;
    puzzle_state state = {.constraints = &classic_constraints};
    for (int cell = 0; cell < NINE_CELLS; cell++)
        state.givens.digit[cell] = line[cell] == '.' ? 0 : (uint8_t)(line[cell] - '0');
    image_free(&fixture->page);
    assert_int_equal(sheet_create(&fixture->page, 1, state.constraints->size, &error), NINE_OK);
    sheet_draw_grid(&fixture->page, 0, state.constraints->size, (nine_point){}, state.constraints,
                    &fixture->page_mesh);
    annotation_list_init(&annotations, state.constraints, 0);
    sheet_add_digits(&annotations, &state, false);
    assert_int_equal(canvas_paint(&fixture->page, &fixture->page_mesh, &annotations, &error),
                     NINE_OK);
}

// The corners move independently, by up to a third of a cell per frame.
static nine_point get_frame_corner(const video_fixture *fixture, int index)
{
    const float time = (float)fixture->time, half = 4.5F * CELL_PIXELS * fixture->zoom,
                phase = (float)index;
    return (nine_point){WIDTH / 2.0F + (index % 3 ? half : -half) + fixture->x_offset +
                            25 * sinf(time / 3) + 9 * sinf(time / 5 + 2 * phase),
                        HEIGHT / 2.0F + (index < 2 ? -half : half) + 20 * sinf(time / 2.5F) +
                            9 * cosf(time / 4 + phase)};
}

static int sample_page(const video_fixture *fixture, nine_point point)
{
    const bool is_inside = point.x >= 0 && point.y >= 0 && point.x < (float)fixture->page.width &&
                           point.y < (float)fixture->page.height;
    return is_inside ? image_get_row(&fixture->page, (int)point.y)[3 * (int)point.x] : UINT8_MAX;
}

static void render_frame(video_fixture *fixture)
{
    nine_point in_frame[4], on_page[4];
    for (int i = 0; i < 4; i++)
        in_frame[i] = get_frame_corner(fixture, i),
        on_page[i] = mesh_get_corner(&fixture->page_mesh, i);
    homography transform;
    assert_true(homography_fit(&transform, in_frame, on_page, 4));
    const int sample_count = 2 + (int)fixture->motion_blur;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            int sum = 0;
            for (int i = 0; i < sample_count; i++) {
                const float offset =
                    (1 + fixture->motion_blur) * (((float)i + 0.5F) / (float)sample_count - 0.5F);
                const nine_point point = {(float)x + 0.5F + offset, (float)y + 0.5F + offset};
                sum += sample_page(fixture, homography_apply(&transform, point));
            }
            const float gray = fixture->brightness * (float)sum / (float)sample_count;
            image_get_row(&fixture->frame, y)[x] =
                (uint8_t)((int)gray + rand_r(&fixture->noise_seed) % 8);
        }
}

// Returns nullptr if the frame has no grid.
static const nine_grid *read_next_frame(video_fixture *fixture)
{
    fixture->time++;
    render_frame(fixture);
    const nine_pixels pixels = image_to_pixels(&fixture->frame);
    const nine_grid *grid, *second;
    assert_int_equal(nine_open_frame(fixture->reader, &pixels), NINE_OK);
    assert_int_equal(nine_read_page(fixture->reader, 1), NINE_OK);
    nine_next_grid(fixture->reader, &grid);
    assert_int_equal(nine_next_grid(fixture->reader, &second), NINE_END);
    return grid;
}

static bool has_confident_board(const nine_grid *grid, const char *line)
{
    bool is_equal = grid && grid->sure;
    for (int cell = 0; is_equal && cell < NINE_CELLS; cell++)
        is_equal =
            grid->givens[cell] + grid->entries[cell] == (line[cell] == '.' ? 0 : line[cell] - '0');
    return is_equal;
}

// Requires a confident `line` within a second. Until then, only `previous_line` may be confident.
static void wait_until_confident(video_fixture *fixture, const char *line,
                                 const char *previous_line)
{
    for (int frame = 0; frame < FRAMES_PER_SECOND; frame++) {
        const nine_grid *grid = read_next_frame(fixture);
        if (has_confident_board(grid, line))
            return;
        assert_true(!grid || !grid->sure || has_confident_board(grid, previous_line));
    }
    fail_msg("not sure of %s after a second", line);
}

static void count_keyframes(void *context, const char *stage, const nine_pixels *)
{
    ((video_fixture *)context)->keyframe_count += !strcmp(stage, "find");
}

static int set_up(void **state)
{
    video_fixture *fixture = *state = malloc(sizeof *fixture);
    if (!fixture)
        return 1;
    error_info error;
    *fixture = (video_fixture){.reader = nine_reader_new(), .zoom = 1, .brightness = 0.8F};
    nine_set_stage_callback(fixture->reader, count_keyframes, fixture, false);
    draw_page(fixture, PUZZLE);
    return image_create(&fixture->frame, WIDTH, HEIGHT, 1, &error);
}

static int tear_down(void **state)
{
    video_fixture *fixture = *state;
    nine_reader_free(fixture->reader);
    image_free(&fixture->page);
    image_free(&fixture->frame);
    free(fixture);
    return 0;
}

static void test_moving_grid_is_tracked_without_keyframes(void **state)
{
    video_fixture *fixture = *state;
    const nine_grid *first = read_next_frame(fixture);
    assert_true(first && !first->sure && first->advice); // detected, but not yet confirmed
    wait_until_confident(fixture, PUZZLE, PUZZLE);
    fixture->keyframe_count = 0;
    for (int frame = 0; frame < 2 * FRAMES_PER_SECOND; frame++) {
        fixture->brightness = frame % 10 < 5 ? 0.8F : 0.5F;
        const nine_grid *grid = read_next_frame(fixture);
        assert_true(has_confident_board(grid, PUZZLE) && !grid->advice);
        for (int i = 0; i < 4; i++)
            assert_true(point_distance(grid->corners[i], get_frame_corner(fixture, i)) <
                        0.08F * CELL_PIXELS);
    }
    assert_int_equal(fixture->keyframe_count, 0);
}

static void test_result_survives_motion_blur_but_not_page_change(void **state)
{
    video_fixture *fixture = *state;
    wait_until_confident(fixture, PUZZLE, PUZZLE);
    fixture->motion_blur = CELL_PIXELS / 4.0F;
    for (int frame = 0; frame < 4; frame++)
        assert_true(has_confident_board(read_next_frame(fixture), PUZZLE));
    draw_page(fixture, NEXT_PAGE);
    assert_false(has_confident_board(read_next_frame(fixture), PUZZLE));
}

static void test_page_change_resets_evidence(void **state)
{
    video_fixture *fixture = *state;
    wait_until_confident(fixture, PUZZLE, PUZZLE);
    draw_page(fixture, NEXT_PAGE);
    wait_until_confident(fixture, NEXT_PAGE, NEXT_PAGE);
}

static void test_written_and_changed_digit_is_detected(void **state)
{
    video_fixture *fixture = *state;
    char before[sizeof PUZZLE], after[sizeof PUZZLE];
    memcpy(after, PUZZLE, sizeof after);
    wait_until_confident(fixture, PUZZLE, PUZZLE);
    memcpy(before, after, sizeof before);
    after[0] = '3';
    draw_page(fixture, after);
    wait_until_confident(fixture, after, before);
    memcpy(before, after, sizeof before);
    after[0] = '4';
    draw_page(fixture, after);
    const nine_grid *grid = nullptr;
    for (int frame = 0; frame < FRAMES_PER_SECOND; frame++)
        grid = read_next_frame(fixture);
    assert_true(grid && grid->givens[0] + grid->entries[0] == 4);
}

static void test_occluded_and_out_of_frame_givens_are_retained(void **state)
{
    video_fixture *fixture = *state;
    char covered[sizeof PUZZLE];
    memcpy(covered, PUZZLE, sizeof covered);
    memset(covered, '.', 18);
    wait_until_confident(fixture, PUZZLE, PUZZLE);
    draw_page(fixture, covered);
    for (int frame = 0; frame < FRAMES_PER_SECOND; frame++, fixture->x_offset += 9)
        assert_true(has_confident_board(read_next_frame(fixture), PUZZLE));
}

static void test_grid_out_of_view_is_retained_until_close(void **state)
{
    video_fixture *fixture = *state;
    wait_until_confident(fixture, PUZZLE, PUZZLE);
    fixture->x_offset = 2 * WIDTH;
    assert_null(read_next_frame(fixture));
    fixture->x_offset = 0;
    assert_true(has_confident_board(read_next_frame(fixture), PUZZLE));
    nine_close(fixture->reader);
    assert_false(has_confident_board(read_next_frame(fixture), PUZZLE));
}

static void test_restating_fix_leaves_unconfirmed_frame_unsure(void **state)
{
    video_fixture *fixture = *state;
    const nine_grid *grid = read_next_frame(fixture);
    assert_true(grid && !grid->sure);
    const nine_grid expected = *grid;
    for (int cell = 0; cell < NINE_CELLS; cell++) {
        assert_int_equal(nine_fix(fixture->reader, grid, cell, expected.givens[cell], NINE_EMPTY),
                         NINE_OK);
        assert_false(grid->sure);
        assert_memory_equal(grid->givens, expected.givens, sizeof expected.givens);
        assert_memory_equal(grid->doubtful, expected.doubtful, sizeof expected.doubtful);
    }
}

static void test_camera_advice_names_the_problem(void **state)
{
    static const struct {
        float zoom, brightness, x_offset;
        const char *expected_advice;
    } cases[] = {{1, 0.1F, 0, "light"},
                 {0.5F, 0.8F, 0, "closer"},
                 {1, 0.8F, 0, "steadier"},
                 {1, 0.8F, 110, "corners"}};
    video_fixture *fixture = *state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        nine_close(fixture->reader);
        fixture->zoom = cases[i].zoom, fixture->brightness = cases[i].brightness,
        fixture->x_offset = cases[i].x_offset;
        const nine_grid *grid = read_next_frame(fixture);
        assert_non_null(strstr(grid ? grid->advice : nine_current_page(fixture->reader)->advice,
                               cases[i].expected_advice));
    }
}

static void test_fusion_limits_effective_frame_count(void **)
{
    const cell_probabilities visible = {
        .classes[NINE_GIVEN] = 1, .digits = {[3] = 0.8F, [8] = 0.2F}, .given_log_odds = {INFINITY}};
    const cell_probabilities occluded = {.classes[CELL_CLASS_OCCLUDED] = 1, .digits[5] = 1};
    fused_probabilities fusion = {};
    for (int frame = 0; frame < 1000; frame++)
        fusion_add_frame(&fusion, frame % 2 ? &visible : &occluded, 1);
    cell_probabilities fused = visible;
    fusion_get_probabilities(&fusion, &fused);
    assert_true(sigmoid(fused.given_log_odds[0]) > 0.99F);
    const float odds = fused.digits[3] / fused.digits[8];
    assert_true(odds > 1.5F * 4 && odds <= powf(4, MAX_INDEPENDENT_FRAMES));
}

#define VIDEO_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        VIDEO_TEST(test_moving_grid_is_tracked_without_keyframes),
        VIDEO_TEST(test_result_survives_motion_blur_but_not_page_change),
        VIDEO_TEST(test_page_change_resets_evidence),
        VIDEO_TEST(test_written_and_changed_digit_is_detected),
        VIDEO_TEST(test_occluded_and_out_of_frame_givens_are_retained),
        VIDEO_TEST(test_grid_out_of_view_is_retained_until_close),
        VIDEO_TEST(test_restating_fix_leaves_unconfirmed_frame_unsure),
        VIDEO_TEST(test_camera_advice_names_the_problem),
        cmocka_unit_test(test_fusion_limits_effective_frame_count),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
