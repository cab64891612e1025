// Tests of grid detection, mesh geometry and tile extraction, on synthetic lines whose
// intersections are known.
#include "core/detection/cut_off_subgrid.h"
#include "core/detection/detector.h"
#include "core/detection/mesh_lines.h"
#include "core/geometry/point.h"
#include "core/geometry/sampling.h"
#include "core/geometry/smooth_mesh.h"
#include "core/recognition/cell_images.h"
#include "core/recognition/rotation.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

constexpr int PAGE_SIDE = 640;
constexpr int BACKGROUND_GRAY = 200;
constexpr int FOREGROUND_GRAY = 40;
constexpr int NO_MISSING_LINE = -1;

// Projects grid coordinates onto a page that is curved, rotated and in perspective.
static nine_point project_to_page(float column, float row)
{
    const float depth = 1 + 0.025F * row;
    return (nine_point){110 + (52 * column + 7 * row) / depth,
                        70 + (58 * row - 3 * column + 14 * sinf(column / 3)) / depth};
}

static void fill_square(image_buffer *page, nine_point center, int radius, int gray)
{
    for (int y = (int)center.y - radius; y <= (int)center.y + radius; y++)
        memset(image_get_row(page, y) + (int)center.x - radius, gray, 2 * (size_t)radius + 1);
}

// Draws `line_count` lines on each axis, except for the vertical line `missing_line`.
static image_buffer create_ruled_page(int line_count, int missing_line)
{
    image_buffer page;
    error_info error;
    assert_int_equal(image_create(&page, PAGE_SIDE, PAGE_SIDE, 1, &error), NINE_OK);
    memset(page.pixels, BACKGROUND_GRAY, (size_t)PAGE_SIDE * PAGE_SIDE);
    for (int line = 0; line < line_count; line++)
        for (int step = 0; step <= 100 * (line_count - 1); step++) {
            fill_square(&page, project_to_page((float)step / 100, (float)line), 1, FOREGROUND_GRAY);
            if (line != missing_line)
                fill_square(&page, project_to_page((float)line, (float)step / 100), 1,
                            FOREGROUND_GRAY);
        }
    return page;
}

typedef struct {
    grid_mesh last_mesh;
    int count;
} detection_result;

// Accepts every candidate inside the page, and frees `page`.
static detection_result detect_grids(image_buffer page)
{
    detection_result result = {};
    image_pyramid pyramid;
    error_info error;

    assert_int_equal(pyramid_build(&pyramid, &page, &error), NINE_OK);
    grid_detector *detector = detector_new(&pyramid);
    for (grid_mesh mesh; detector_next_mesh(detector, &mesh, &error) == NINE_OK;) {
        if (is_mesh_cut_off(&pyramid, &mesh))
            continue;
        result.count++;
        rotate_mesh(&mesh, find_levelling_rotation(&mesh));
        result.last_mesh = mesh;
        detector_report_outcome(detector, MESH_ACCEPTED);
    }
    detector_free(detector);
    pyramid_free(&pyramid);
    image_free(&page);
    return result;
}

static grid_mesh make_expected_mesh(void)
{
    grid_mesh mesh = {.size = CLASSIC_SIZE};
    for (int row = 0; row <= CLASSIC_SIZE; row++)
        for (int column = 0; column <= CLASSIC_SIZE; column++)
            mesh.points[row][column] = project_to_page((float)column, (float)row);
    return mesh;
}

static void assert_mesh_is_on_lines(const grid_mesh *mesh, float tolerance_pixels)
{
    const grid_mesh expected = make_expected_mesh();
    for (int row = 0; row <= mesh->size; row++)
        for (int column = 0; column <= mesh->size; column++)
            assert_true(point_distance(mesh->points[row][column], expected.points[row][column]) <
                        tolerance_pixels);
}

static void test_detects_curved_grid_with_or_without_a_missing_line(void **)
{
    const int missing_lines[] = {NO_MISSING_LINE, 4, 0};
    for (size_t i = 0; i < sizeof missing_lines / sizeof *missing_lines; i++) {
        const detection_result result =
            detect_grids(create_ruled_page(CLASSIC_SIZE + 1, missing_lines[i]));
        assert_int_equal(result.count, 1);
        assert_int_equal(result.last_mesh.size, CLASSIC_SIZE);
        assert_mesh_is_on_lines(&result.last_mesh, missing_lines[i] == NO_MISSING_LINE ? 2 : 4);
    }
}

static void test_detects_six_by_six_grid(void **)
{
    const detection_result result = detect_grids(create_ruled_page(6 + 1, NO_MISSING_LINE));
    assert_int_equal(result.count, 1);
    assert_int_equal(result.last_mesh.size, 6);
    // The curvature is slight, so the mesh may have been made planar.
    assert_mesh_is_on_lines(&result.last_mesh, 6);
}

static void test_smoothing_ignores_outliers_with_low_weight(void **)
{
    grid_mesh measured = make_expected_mesh();
    grid_mesh smooth;
    mesh_weights weights;
    for (int row = 0; row <= CLASSIC_SIZE; row++)
        for (int column = 0; column <= CLASSIC_SIZE; column++) {
            const bool is_outlier = row > 6 && column < 4;
            weights.values[row][column] = is_outlier ? 0.1F : 1;
            measured.points[row][column].y += is_outlier ? 30 : 0;
        }
    mesh_smooth(&measured, &weights, &smooth);
    assert_mesh_is_on_lines(&smooth, 5);
}

static void test_smoothing_preserves_a_mesh_whose_weights_are_all_low(void **)
{
    const grid_mesh measured = make_expected_mesh();
    grid_mesh smooth;
    mesh_weights weights;
    for (int row = 0; row <= CLASSIC_SIZE; row++)
        for (int column = 0; column <= CLASSIC_SIZE; column++)
            weights.values[row][column] = 0.001F;
    mesh_smooth(&measured, &weights, &smooth);
    assert_float_equal(mesh_get_cell_size(&smooth) / mesh_get_cell_size(&measured), 1, 0.1F);
}

// Returns the mean support and offset of the four edges of a cell.
static edge_measurement average_cell_edges(const mesh_lines *lines, int row, int column)
{
    edge_measurement mean = {};
    for (int side = 0; side < 4; side++) {
        const int axis = side / 2;
        const edge_measurement *edge =
            get_mesh_edge(lines, axis, (axis ? column : row) + side % 2, axis ? row : column);
        mean.support += edge->support / 4;
        mean.offset += edge->offset / 4;
    }
    return mean;
}

static void test_only_edges_on_lines_have_support(void **)
{
    image_buffer page = create_ruled_page(CLASSIC_SIZE + 1, NO_MISSING_LINE);
    image_pyramid pyramid;
    error_info error;
    assert_int_equal(pyramid_build(&pyramid, &page, &error), NINE_OK);
    grid_mesh mesh = make_expected_mesh();
    for (int i = 0; i < 4; i++)
        mesh.points[i / 2][i % 2] = project_to_page((float)(i % 2) + 0.3F, i < 2 ? 0.3F : 1.3F);
    mesh_lines lines;
    measure_mesh_lines(&pyramid, &mesh, &lines);
    const edge_measurement displaced = average_cell_edges(&lines, 0, 0);
    const edge_measurement aligned = average_cell_edges(&lines, 4, 4);
    assert_true(displaced.support < 0.4F);
    assert_true(aligned.support > 0.8F && aligned.offset < 0.03F);
    pyramid_free(&pyramid);
    image_free(&page);
}

static void test_shadow_is_removed_and_glare_lowers_visibility(void **)
{
    const int shadow_cell = 9 * 7 + 4, glare_cell = 9 * 2 + 6, clear_cell = 9 * 2 + 2;
    const grid_mesh mesh = make_expected_mesh();
    image_buffer page = create_ruled_page(CLASSIC_SIZE + 1, NO_MISSING_LINE);
    for (int cell = 0; cell < 18; cell++)
        fill_square(&page, mesh_get_cell_center(&mesh, cell), 5, FOREGROUND_GRAY);
    fill_square(&page, mesh_get_cell_center(&mesh, glare_cell), 38, 255);
    for (size_t i = (size_t)mesh_get_cell_center(&mesh, shadow_cell).y * PAGE_SIDE;
         i < (size_t)PAGE_SIDE * PAGE_SIDE; i++)
        page.pixels[i] /= 2;
    image_pyramid pyramid;
    error_info error;
    cell_images *images = test_malloc(sizeof *images);
    assert_int_equal(pyramid_build(&pyramid, &page, &error), NINE_OK);
    extract_cell_images(images, &pyramid, &mesh);
    assert_true(images->cells[shadow_cell].center_contrast < 0.1F * images->contrast);
    assert_true(images->cells[glare_cell].visibility < 0.2F);
    assert_true(images->cells[clear_cell].visibility > 0.8F);
    test_free(images);
    pyramid_free(&pyramid);
    image_free(&page);
}

static void test_rotation_preserves_the_image_position_of_each_cell(void **)
{
    const grid_mesh original = make_expected_mesh();
    for (int rotation = 0; rotation < ROTATION_COUNT; rotation++) {
        grid_mesh rotated = original;
        rotate_mesh(&rotated, rotation);
        for (int cell = 0; cell < NINE_CELLS; cell++)
            assert_true(point_distance(
                            mesh_get_cell_center(&original, cell),
                            mesh_get_cell_center(&rotated, rotate_cell_index(9, cell, rotation))) <
                        0.01F);
    }
}

constexpr int RAMP_WIDTH = 40;
constexpr int RAMP_HEIGHT = 30;
constexpr int SAMPLE_COUNT = 150;

static void test_sampling_interpolates_and_clamps_to_the_image(void **)
{
    uint8_t pixels[RAMP_HEIGHT][RAMP_WIDTH][3];
    for (int y = 0; y < RAMP_HEIGHT; y++)
        for (int x = 0; x < 3 * RAMP_WIDTH; x++)
            pixels[y][x / 3][x % 3] = (uint8_t)(2 * (x / 3) + 3 * y + 40 * (x % 3));
    const nine_point start = {-3, -1}, step = {0.31F, 0.23F};
    for (int channel = 0; channel < 3; channel++) {
        float values[SAMPLE_COUNT];
        sample_line(&(image_buffer){(uint8_t *)pixels, RAMP_WIDTH, RAMP_HEIGHT, 3}, channel, start,
                    step, SAMPLE_COUNT, values);
        for (int i = 0; i < SAMPLE_COUNT; i++) {
            const nine_point point = point_add_scaled(start, step, (float)i);
            const float x = fminf(fmaxf(point.x - 0.5F, 0), RAMP_WIDTH - 1);
            const float y = fminf(fmaxf(point.y - 0.5F, 0), RAMP_HEIGHT - 1);
            assert_float_equal(values[i], 2 * x + 3 * y + 40 * (float)channel, 0.01F);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_detects_curved_grid_with_or_without_a_missing_line),
        cmocka_unit_test(test_detects_six_by_six_grid),
        cmocka_unit_test(test_smoothing_ignores_outliers_with_low_weight),
        cmocka_unit_test(test_smoothing_preserves_a_mesh_whose_weights_are_all_low),
        cmocka_unit_test(test_only_edges_on_lines_have_support),
        cmocka_unit_test(test_shadow_is_removed_and_glare_lowers_visibility),
        cmocka_unit_test(test_rotation_preserves_the_image_position_of_each_cell),
        cmocka_unit_test(test_sampling_interpolates_and_clamps_to_the_image),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
