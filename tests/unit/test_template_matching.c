// Tests that template matching saves network calls, with a mock classifier for seven-segment
// digits.
#include "core/recognition/template_matching.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

constexpr int BACKGROUND_GRAY = 200;
constexpr int FOREGROUND_GRAY = 40;
constexpr int SMALL_INPUT_SIDE = 30;

// The left, top, width and height of each segment, in pixels of a tile.
static const int SEGMENTS[7][4] = {{17, 12, 14, 3}, {28, 12, 3, 13}, {28, 23, 3, 13},
                                   {17, 33, 14, 3}, {17, 23, 3, 13}, {17, 12, 3, 13},
                                   {17, 23, 14, 3}};
static const int DIGIT_SEGMENT_MASKS[10] = {0,    0x06, 0x5B, 0x4F, 0x66,
                                            0x6D, 0x7D, 0x07, 0x7F, 0x6F};

typedef struct {
    int class_of_one; // the class reported for a 1, which selects print or handwriting
    int call_count;
} mock_classifier;

[[nodiscard]] static nine_error recognize_segments(void *context, network_id network,
                                                   const uint8_t *gray, int side,
                                                   choice_list *choices, error_info *)
{
    assert_true(network == NETWORK_SMALL && side == SMALL_INPUT_SIDE);
    mock_classifier *mock = context;
    int segment_mask = 0;
    for (int i = 0; i < 7; i++) {
        const int *segment = SEGMENTS[i], margin = (TILE_SIZE - TILE_CELL_SIZE) / 2;
        const int x = (segment[0] + segment[2] / 2 - margin) * side / TILE_CELL_SIZE;
        const int y = (segment[1] + segment[3] / 2 - margin) * side / TILE_CELL_SIZE;
        segment_mask |= (gray[y * side + x] < TILE_BACKGROUND - FOREGROUND_GRAY) << i;
    }
    for (int digit = 1; digit <= 9; digit++)
        if (DIGIT_SEGMENT_MASKS[digit] == segment_mask)
            *choices = (choice_list){1, {(uint8_t)(mock->class_of_one + digit - 1)}, {100}};
    mock->call_count++;
    return NINE_OK;
}

static int get_expected_digit(int cell)
{
    return 1 + (cell + cell / 9) % 9;
}

static cell_images *create_filled_grid(void)
{
    cell_images *images = calloc(1, sizeof *images);
    images->mesh.size = CLASSIC_SIZE;
    images->contrast = 1 - (float)FOREGROUND_GRAY / BACKGROUND_GRAY;
    for (int cell = 0; cell < NINE_CELLS; cell++) {
        cell_image *image = &images->cells[cell];
        memset(&image->gray, BACKGROUND_GRAY, sizeof image->gray);
        for (int i = 0; i < 7; i++)
            for (int y = 0;
                 (DIGIT_SEGMENT_MASKS[get_expected_digit(cell)] >> i & 1) && y < SEGMENTS[i][3];
                 y++)
                memset(&image->gray.pixels[SEGMENTS[i][1] + y][SEGMENTS[i][0]], FOREGROUND_GRAY,
                       (size_t)SEGMENTS[i][2]);
        measure_cell_contrast(image);
        image->visibility = 1;
    }
    return images;
}

// Checks the digit of every cell, and returns the number of network calls.
static int classify_all_cells(const cell_images *images, int class_of_one, cascade_state *cascade)
{
    mock_classifier mock = {class_of_one, 0};
    const cell_classifier classifier = {recognize_segments, &mock};
    error_info error;
    cascade_init(cascade);
    assert_int_equal(classify_with_template_matching(&classifier, images, cascade, &error),
                     NINE_OK);
    assert_int_equal(classify_with_small_model(&classifier, images, cascade, &error), NINE_OK);
    for (int cell = 0; cell < NINE_CELLS; cell++) {
        const cell_evidence evidence = compute_cell_evidence(images, cascade, cell);
        assert_int_equal(get_observed_digit(&evidence), get_expected_digit(cell));
    }
    return mock.call_count;
}

static void test_only_printed_glyphs_are_matched(void **)
{
    static cascade_state cascade;
    cell_images *images = create_filled_grid();
    assert_int_equal(classify_all_cells(images, CLASS_PRINTED + 1, &cascade), 9);
    assert_int_equal(classify_all_cells(images, CLASS_HANDWRITTEN + 1, &cascade), NINE_CELLS);
    free(images);
}

static void test_classification_replaces_a_template_match(void **)
{
    static cascade_state cascade;
    cell_images *images = create_filled_grid();
    classify_all_cells(images, CLASS_PRINTED + 1, &cascade);
    mock_classifier mock = {CLASS_HANDWRITTEN + 1, 0};
    error_info error;
    for (int cell = 0; cell < NINE_CELLS; cell++) {
        const bool was_matched = cascade.stages[cell] == STAGE_TEMPLATE_MATCH;
        const cell_classifier classifier = {recognize_segments, &mock};
        assert_int_equal(
            classify_cell_to_stage(&classifier, images, cell, STAGE_SMALL_MODEL, &cascade, &error),
            NINE_OK);
        assert_int_equal(compute_cell_evidence(images, &cascade, cell).handwriting_log_odds > 0,
                         was_matched);
    }
    assert_int_equal(mock.call_count, NINE_CELLS - 9);
    free(images);
}

static void test_page_exemplars_match_only_a_grid_with_enough_different_digits(void **)
{
    static cascade_state cascade;
    static page_exemplars exemplars;
    cell_images *images = create_filled_grid();
    classify_all_cells(images, CLASS_HANDWRITTEN + 1, &cascade);
    add_page_exemplars(&exemplars, images, &cascade);
    assert_int_equal(exemplars.count, 0);
    classify_all_cells(images, CLASS_PRINTED + 1, &cascade);
    add_page_exemplars(&exemplars, images, &cascade);
    assert_int_equal(exemplars.count, 9);

    cascade_init(&cascade);
    assert_true(match_page_exemplars(&exemplars, images, &cascade));
    for (int cell = 0; cell < NINE_CELLS; cell++) {
        const cell_evidence evidence = compute_cell_evidence(images, &cascade, cell);
        assert_int_equal(get_observed_digit(&evidence), get_expected_digit(cell));
    }

    exemplars.count = 6;
    cascade_init(&cascade);
    assert_false(match_page_exemplars(&exemplars, images, &cascade));
    for (int cell = 0; cell < NINE_CELLS; cell++)
        assert_int_equal(cascade.stages[cell], STAGE_UNCLASSIFIED);
    free(images);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_only_printed_glyphs_are_matched),
        cmocka_unit_test(test_classification_replaces_a_template_match),
        cmocka_unit_test(test_page_exemplars_match_only_a_grid_with_enough_different_digits),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
