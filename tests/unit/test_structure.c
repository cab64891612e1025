// Tests the structure network's convolution, its input, and the measurement of links.
#include "core/base/convolution.h"
#include "core/recognition/link_appearance.h"
#include "core/recognition/structure_input.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

constexpr int CELL_SIZE = 50; // pixels
constexpr int GRID_SIZE = 6;
constexpr int PAGE_SIDE = (GRID_SIZE + 2) * CELL_SIZE;

typedef struct {
    image_buffer image;
    grid_mesh mesh;
} test_page;

// The bounds are in cells from the corner of r1c1. `rgb` is 0xRRGGBB.
static void fill_rectangle(const test_page *page, float left, float top, float right, float bottom,
                           uint32_t rgb)
{
    for (int y = 0; y < PAGE_SIDE; y++)
        for (int x = 0; x < PAGE_SIDE; x++) {
            const float column = ((float)x + 0.5F) / CELL_SIZE - 1;
            const float row = ((float)y + 0.5F) / CELL_SIZE - 1;
            if (column < left || column >= right || row < top || row >= bottom)
                continue;
            for (int channel = 0; channel < 3; channel++)
                image_get_row(&page->image, y)[3 * x + channel] = rgb >> (16 - 8 * channel) & 255;
        }
}

// Draws an empty grid with boxes of 2 x 3 cells.
static test_page draw_page(uint32_t background, uint32_t foreground)
{
    test_page page = {.mesh.size = GRID_SIZE};
    assert_int_equal(image_create(&page.image, PAGE_SIDE, PAGE_SIDE, 3, &(error_info){}), NINE_OK);
    fill_rectangle(&page, -1, -1, GRID_SIZE + 1, GRID_SIZE + 1, background);
    for (int i = 0; i <= GRID_SIZE; i++) {
        const float line = (float)i, dx = i % 3 ? 0.015F : 0.045F, dy = i % 2 ? 0.015F : 0.045F;
        fill_rectangle(&page, line - dx, 0, line + dx, GRID_SIZE, foreground);
        fill_rectangle(&page, 0, line - dy, GRID_SIZE, line + dy, foreground);
        for (int k = 0; k <= GRID_SIZE; k++)
            page.mesh.points[i][k] =
                (nine_point){(float)(k + 1) * CELL_SIZE, (line + 1) * CELL_SIZE};
    }
    return page;
}

constexpr int INPUT_SIDE = 11;
constexpr int INPUT_COUNT = 3;
constexpr int OUTPUT_COUNT = 2 * CONVOLUTION_GROUP_SIZE;

typedef struct {
    float biases[OUTPUT_COUNT], scales[OUTPUT_COUNT];
    int8_t levels[2][3][3][INPUT_COUNT][CONVOLUTION_GROUP_SIZE];
} test_weights;

static float compute_reference_output(const test_weights *weights, const convolution_shape *shape,
                                      const feature_map *input, int row, int column, int output)
{
    const int group = output / CONVOLUTION_GROUP_SIZE, member = output % CONVOLUTION_GROUP_SIZE;
    const int top = row * shape->stride - shape->padding;
    const int left = column * shape->stride - shape->padding;
    float sum = 0;
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++)
            for (int i = 0; i < INPUT_COUNT; i++)
                sum +=
                    get_features(input, top + y * shape->dilation, left + x * shape->dilation)[i] *
                    (float)weights->levels[group][y][x][i][member];
    return weights->biases[output] + weights->scales[output] * sum;
}

// The 25 outputs do not fill the last tile, which must not add to any position twice.
static void test_convolution_matches_its_definition(void **)
{
    constexpr int SIDE = 5;
    constexpr float RESIDUAL = 0.25F;
    test_weights weights;
    float inputs[INPUT_SIDE * INPUT_SIDE * INPUT_COUNT], outputs[SIDE * SIDE * OUTPUT_COUNT];
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        weights.biases[i] = sinf((float)i);
        weights.scales[i] = 0.001F * (float)(i + 1);
    }
    for (int i = 0; i < 9 * INPUT_COUNT * OUTPUT_COUNT; i++)
        ((int8_t *)weights.levels)[i] = (int8_t)(i * i % 251 - 125);
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++)
        inputs[i] = cosf((float)(i * i));
    const convolution_shape shapes[] = {{3, 2, 1, 0, false}, {3, 1, 2, 2, true}};
    for (const convolution_shape *shape = shapes; shape < shapes + 2; shape++) {
        feature_map input = {inputs, INPUT_SIDE, INPUT_COUNT, (ptrdiff_t)INPUT_SIDE * INPUT_COUNT};
        input.values = get_features(&input, shape->padding, shape->padding);
        const feature_map output = {outputs, SIDE, OUTPUT_COUNT, (ptrdiff_t)SIDE * OUTPUT_COUNT};
        for (int i = 0; i < SIDE * SIDE * OUTPUT_COUNT; i++)
            outputs[i] = RESIDUAL;
        assert_ptr_equal(apply_convolution(&weights, shape, &input, &output), &weights + 1);
        for (int i = 0; i < SIDE * SIDE * OUTPUT_COUNT; i++) {
            const int position = i / OUTPUT_COUNT;
            const float sum =
                RESIDUAL + compute_reference_output(&weights, shape, &input, position / SIDE,
                                                    position % SIDE, i % OUTPUT_COUNT);
            assert_true(fabsf(outputs[i] - (shape->is_linear ? sum : fmaxf(0, sum))) < 1e-3F);
        }
    }
}

static void test_input_is_independent_of_exposure(void **)
{
    constexpr int SIDE = (GRID_SIZE + 2) * STRUCTURE_LUMA_RESOLUTION;
    static int8_t planes[2][SIDE * SIDE];
    for (int i = 0; i < 2; i++) {
        test_page page = i ? draw_page(0x808080, 0x202020) : draw_page(0xFFFFFF, 0x000000);
        image_pyramid pyramid;
        assert_int_equal(pyramid_build(&pyramid, &page.image, &(error_info){}), NINE_OK);
        sample_structure_luma(&pyramid, &page.mesh, STRUCTURE_LUMA_RESOLUTION, planes[i]);
        pyramid_free(&pyramid);
        image_free(&page.image);
    }
    for (int i = 0; i < SIDE * SIDE; i++)
        assert_true(abs(planes[0][i] - planes[1][i]) <= 3);
    const int8_t *middle_of_first_row = &planes[0][SIDE * STRUCTURE_LUMA_RESOLUTION * 3 / 2];
    assert_int_equal(middle_of_first_row[STRUCTURE_LUMA_RESOLUTION * 3 / 2], 0);
    assert_true(middle_of_first_row[STRUCTURE_LUMA_RESOLUTION] < -90); // the border
}

static void test_a_link_is_measured_despite_lines_and_digits(void **)
{
    test_page page = draw_page(0xF0F0E0, 0x000000);
    fill_rectangle(&page, 1.5F, 2.4F, 2.5F, 2.6F, 0x40C060);
    fill_rectangle(&page, 1.3F, 2.2F, 1.8F, 2.8F, 0x000000);
    link_site link = {};
    measure_link(&page.image, &page.mesh, 2 * GRID_SIZE + 1, DIRECTION_RIGHT, &link);
    assert_memory_equal(link.color, "\x40\xC0\x60", 3);
    assert_memory_equal(link.background, "\xF0\xF0\xE0", 3);
    assert_true(fabsf(link.width - 0.2F) < 0.03F);
    image_free(&page.image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_convolution_matches_its_definition),
        cmocka_unit_test(test_input_is_independent_of_exposure),
        cmocka_unit_test(test_a_link_is_measured_despite_lines_and_digits),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
