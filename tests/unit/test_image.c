// Tests downscaling and rotation of decoded rows, EXIF parsing, type detection and PNG encoding.
#include "host/image/encode.h"
#include "host/image/exif.h"
#include "host/image/page_builder.h"
#include "host/image/source.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

// The truncated image: only DECODED_ROW_COUNT of its rows are decoded.
constexpr int WIDTH = 4001;
constexpr int HEIGHT = 1701;
constexpr int DECODED_ROW_COUNT = 1000;
constexpr int EXIF_ROTATE_90_CLOCKWISE = 6;

static void test_reduction_factor_depends_on_size_and_purpose(void **)
{
    const struct {
        stored_layout layout;
        int expected_for_reading, expected_for_drawing;
    } cases[] = {
        {{3199, 2400, 3, 0}, 1, 1},    {{3200, 2400, 3, 0}, 2, 1},   {{2480, 3508, 1, 0}, 1, 1},
        {{4960, 7016, 1, 0}, 3, 1},    {{1080, 12000, 3, 0}, 1, 1},  {{8160, 6144, 3, 0}, 5, 1},
        {{16320, 12240, 3, 0}, 10, 2}, {{1000, 250000, 3, 0}, 3, 3},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_equal(compute_reduction_factor(&cases[i].layout, LOAD_FOR_READING),
                         cases[i].expected_for_reading);
        assert_int_equal(compute_reduction_factor(&cases[i].layout, LOAD_FOR_DRAWING),
                         cases[i].expected_for_drawing);
    }
}

static void test_truncated_image_is_downscaled_rotated_and_padded(void **)
{
    page_builder builder;
    loaded_page page = {};
    error_info error;
    stored_layout layout = {WIDTH, HEIGHT, 1, EXIF_ROTATE_90_CLOCKWISE};
    assert_int_equal(page_builder_begin(&builder, &layout, LOAD_FOR_READING, &page, &error),
                     NINE_OK);
    for (int y = 0; y < DECODED_ROW_COUNT; y++) {
        memset(page_builder_get_row(&builder), y % 2 ? 100 : 50, WIDTH);
        page_builder_get_row(&builder)[WIDTH - 1] = 8;
        page_builder_commit_row(&builder);
    }
    assert_int_equal(page_builder_finish(&builder, NINE_OK, &error), NINE_OK);
    assert_true(page.is_reduced && page.scale == 2 && page.warning);
    assert_int_equal(page.image.width, 851);
    assert_int_equal(page.image.height, 2001);
    assert_int_equal(image_get_row(&page.image, 0)[851 - DECODED_ROW_COUNT / 2], 75);
    assert_int_equal(image_get_row(&page.image, 0)[850 - DECODED_ROW_COUNT / 2], 255);
    assert_int_equal(image_get_row(&page.image, 2000)[850], 8);
    image_free(&page.image);
}

static void test_truncated_exif_has_no_orientation(void **)
{
    const uint8_t block[] = "Exif\0\0MM\0*\0\0\0\x08\0\x02"
                            "\x01\x00\0\x03\0\0\0\x01\0\x05\0\0"
                            "\x01\x12\0\x03\0\0\0\x01\0\x06\0\0";
    for (size_t size = 0; size < sizeof block - 1; size++)
        assert_int_equal(exif_get_orientation(block, size), 0);
    assert_int_equal(exif_get_orientation(block, sizeof block - 1), 6);
    assert_int_equal(exif_get_orientation((const uint8_t *)"II*\0\xFF\xFF\xFF\xFF", 8), 0);
}

static void test_text_with_signature_prefix_is_detected_as_text(void **)
{
    const char *const texts[] = {"P1\n530070000\n600195000\n", "P2 53..7....",
                                 "BMW puzzle of the week", "II. Hard"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        assert_int_equal(source_detect_type((const uint8_t *)texts[i], strlen(texts[i])),
                         NINE_INPUT_TEXT);
}

static void test_png_round_trip_preserves_pixels(void **)
{
    uint8_t pixels[5 * 4 * 3];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)(37 * i);
    for (int channels = 1; channels <= 3; channels += 2) {
        byte_buffer file;
        input_source *input;
        loaded_page page;
        error_info error;
        assert_int_equal(encode_png(&(image_buffer){pixels, 5, 4, channels}, &file, &error),
                         NINE_OK);
        assert_int_equal(
            source_open_memory(file.bytes, file.size, nullptr, nullptr, &input, &error), NINE_OK);
        assert_int_equal(source_load_page(input, 1, LOAD_FOR_READING, &page, &error), NINE_OK);
        assert_int_equal(page.image.channels, channels);
        assert_memory_equal(page.image.pixels, pixels, 5 * 4 * channels);
        image_free(&page.image);
        source_close(input);
        free(file.bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_reduction_factor_depends_on_size_and_purpose),
        cmocka_unit_test(test_truncated_image_is_downscaled_rotated_and_padded),
        cmocka_unit_test(test_truncated_exif_has_no_orientation),
        cmocka_unit_test(test_text_with_signature_prefix_is_detected_as_text),
        cmocka_unit_test(test_png_round_trip_preserves_pixels),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
