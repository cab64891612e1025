// Tests the 9 x 9 interface of ninesight.h. Run it from the project root, which has the samples.
#include "ninesight.h"

#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define PUZZLE "..9.....6..56..37.87...9.1...3..1.....14678.....3..6...1.9...23.34..21..6.....7.."
#define PHOTO_PATH "samples/newspaper.jpg"

constexpr int THREAD_COUNT = 3;

static int create_reader(void **state)
{
    *state = nine_reader_new();
    return *state == nullptr;
}

static int free_reader(void **state)
{
    nine_reader_free(*state);
    return 0;
}

static const nine_grid *read_first_grid(nine_reader *reader, nine_error open_error)
{
    const nine_grid *grid = nullptr;
    assert_int_equal(open_error, NINE_OK);
    assert_int_equal(nine_read_page(reader, 1), NINE_OK);
    assert_int_equal(nine_next_grid(reader, &grid), NINE_OK);
    return grid;
}

static void test_invalid_calls_return_usage_errors(void **state)
{
    nine_reader *reader = *state;
    const nine_grid *grid = nullptr;
    const void *bytes = nullptr;
    size_t size = 0;
    assert_int_equal(nine_read_page(reader, 1), NINE_ERROR_USAGE);
    assert_int_equal(nine_next_grid(reader, &grid), NINE_ERROR_USAGE);
    assert_int_equal(nine_draw_memory(reader, nullptr, &bytes, &size), NINE_ERROR_USAGE);
    assert_int_equal(nine_open_file(reader, "no/such/file"), NINE_ERROR_READ);
    assert_int_equal(nine_page_count(reader), 0);

    grid = read_first_grid(reader, nine_open_memory(reader, PUZZLE, strlen(PUZZLE)));
    assert_int_equal(nine_fix(reader, grid, NINE_CELLS, 1, NINE_EMPTY), NINE_ERROR_USAGE);
    assert_int_equal(nine_fix(reader, grid, 0, 10, NINE_EMPTY), NINE_ERROR_USAGE);
    assert_int_equal(nine_fix(reader, grid, 0, 1, NINE_NOTES), NINE_ERROR_USAGE);
    assert_int_equal(nine_read_page(reader, 2), NINE_ERROR_USAGE);
    nine_close(reader);
    assert_null(nine_current_page(reader));
    assert_int_equal(nine_fix(reader, grid, 0, 1, NINE_EMPTY), NINE_ERROR_USAGE);
}

static void test_malformed_puzzle_uses_up_a_grid_number(void **state)
{
    static const char text[] = PUZZLE "\n" PUZZLE "1\n" PUZZLE "\n";
    nine_reader *reader = *state;
    const nine_grid *grid = read_first_grid(reader, nine_open_memory(reader, text, strlen(text)));
    assert_int_equal(nine_next_grid(reader, &grid), NINE_ERROR_FORMAT);
    assert_non_null(strstr(nine_message(reader), "line 2"));
    assert_int_equal(nine_next_grid(reader, &grid), NINE_OK);
    assert_int_equal(grid->number, 3);
    assert_int_equal(nine_next_grid(reader, &grid), NINE_END);
}

static void test_next_grid_skips_other_sizes(void **state)
{
    static const char text[] = "2x2:2c4f4c3\n" PUZZLE "\n";
    nine_reader *reader = *state;
    const nine_grid *grid = read_first_grid(reader, nine_open_memory(reader, text, strlen(text)));
    assert_int_equal(grid->number, 2);
    assert_non_null(strstr(nine_current_page(reader)->advice, "4 x 4"));
    assert_int_equal(nine_next_grid(reader, &grid), NINE_END);
}

static void test_advice_has_the_article_of_the_skipped_size(void **state)
{
    constexpr int size = 11;
    char regions[size * size + 1] = "", givens[size * size + 1] = "", record[512];
    for (int cell = 0; cell < size * size; cell++) {
        regions[cell] = (char)('a' + cell / size);
        givens[cell] = '.';
    }
    snprintf(record, sizeof record,
             "{\"size\":%d,\"rules\":[\"jigsaw\"],\"regions\":\"%s\",\"givens\":\"%s\"}", size,
             regions, givens);
    const nine_grid *grid;
    assert_int_equal(nine_open_memory(*state, record, strlen(record)), NINE_OK);
    assert_int_equal(nine_read_page(*state, 1), NINE_OK);
    assert_int_equal(nine_next_grid(*state, &grid), NINE_END);
    assert_non_null(strstr(nine_current_page(*state)->advice, " an 11 x 11 jigsaw "));
}

static void test_fix_switches_between_given_and_entry(void **state)
{
    nine_reader *reader = *state;
    const nine_grid *grid =
        read_first_grid(reader, nine_open_memory(reader, PUZZLE, strlen(PUZZLE)));
    int correct_digit = grid->solution[0];
    assert_int_equal(nine_fix(reader, grid, 0, 9, NINE_ENTRY), NINE_OK);
    assert_true(grid->verdict == NINE_MISTAKES && grid->mistaken[0] && grid->conflicting[2]);
    assert_int_equal(nine_fix(reader, grid, 0, correct_digit, NINE_EMPTY), NINE_OK);
    assert_true(grid->verdict == NINE_UNFINISHED && grid->entries[0] == correct_digit);
    assert_int_equal(nine_fix(reader, grid, 0, 9, NINE_GIVEN), NINE_OK);
    assert_true(grid->status == NINE_CONFLICT && !grid->entries[0] && !grid->solution[1]);
}

// Copies the image of the draw stage to the nine_pixels at `context`, with 4 channels and padding.
static void copy_drawn_image(void *context, const char *stage, const nine_pixels *image)
{
    if (strcmp(stage, "draw") != 0)
        return;
    size_t stride = 4 * (size_t)image->width + 12;
    uint8_t *data = calloc(stride, (size_t)image->height);
    for (size_t y = 0; data && y < (size_t)image->height; y++)
        for (size_t x = 0; x < (size_t)image->width; x++)
            memcpy(data + y * stride + 4 * x, image->data + y * image->stride + 3 * x, 3);
    *(nine_pixels *)context = (nine_pixels){data, image->width, image->height, 4, stride};
}

static void test_drawing_is_readable_from_pixels_and_memory(void **state)
{
    nine_reader *reader = *state;
    nine_grid text_grid =
        *read_first_grid(reader, nine_open_memory(reader, PUZZLE, strlen(PUZZLE)));
    nine_pixels pixels = {};
    nine_set_stage_callback(reader, copy_drawn_image, &pixels, true);
    const void *bytes = nullptr;
    size_t size = 0;
    nine_draw_options options = {.style = NINE_DRAW_CHECK};
    assert_int_equal(nine_draw_memory(reader, &options, &bytes, &size), NINE_OK);

    nine_reader *second_reader = nine_reader_new();
    const nine_grid *grid =
        read_first_grid(second_reader, nine_open_memory(second_reader, bytes, size));
    assert_memory_equal(grid->givens, text_grid.givens, NINE_CELLS);
    grid = read_first_grid(second_reader, nine_open_pixels(second_reader, &pixels));
    assert_memory_equal(grid->solution, text_grid.solution, NINE_CELLS);
    assert_float_equal(nine_current_page(second_reader)->width, pixels.width, 0);

    pixels.stride = 5;
    assert_int_equal(nine_open_pixels(second_reader, &pixels), NINE_ERROR_USAGE);
    nine_reader_free(second_reader);
    free((void *)pixels.data);
}

static void *solve_photo(void *solution)
{
    nine_reader *reader = nine_reader_new();
    const nine_grid *grid = nullptr;
    const void *bytes = nullptr;
    size_t size = 0;
    if (reader && !nine_open_file(reader, PHOTO_PATH) && !nine_read_page(reader, 1) &&
        !nine_next_grid(reader, &grid) && !nine_draw_memory(reader, nullptr, &bytes, &size))
        memcpy(solution, grid->solution, NINE_CELLS);
    nine_reader_free(reader);
    return nullptr;
}

static void test_readers_run_concurrently(void **state)
{
    pthread_t threads[THREAD_COUNT];
    uint8_t solutions[THREAD_COUNT][NINE_CELLS] = {};
    for (int i = 0; i < THREAD_COUNT; i++)
        assert_int_equal(pthread_create(&threads[i], nullptr, solve_photo, solutions[i]), 0);
    for (int i = 0; i < THREAD_COUNT; i++)
        pthread_join(threads[i], nullptr);
    const nine_grid *expected = read_first_grid(*state, nine_open_file(*state, PHOTO_PATH));
    assert_int_equal(expected->status, NINE_SOLVED);
    for (int i = 0; i < THREAD_COUNT; i++)
        assert_memory_equal(solutions[i], expected->solution, NINE_CELLS);
}

// Without its thermometer, the puzzle has further solutions, in which 1 and 2 are exchanged.
static void test_steps_use_the_constraints_that_a_grid_has_no_fields_for(void **state)
{
    static constexpr char RECORD[] =
        "{\"givens\": "
        "\"3.97.4586.456.8379876539..4463.8.95759.46783..8739564.7.89564.393487..6565..43798\","
        "\"constraints\": [{\"type\": \"thermo\", \"cells\": [\"r2c1\", \"r1c2\"]}]}";
    const nine_grid *grid =
        read_first_grid(*state, nine_open_memory(*state, RECORD, strlen(RECORD)));
    assert_int_equal(grid->rules, NINE_RULE_OTHER);
    nine_steps *steps = nine_steps_new(grid);
    const nine_step *step = nine_steps_next(steps);
    assert_non_null(step);
    assert_non_null(strstr(step->text, "thermometer"));
    nine_steps_free(steps);
    assert_true(nine_rate(grid) == 0);
}

#define WITH_READER(test) cmocka_unit_test_setup_teardown(test, create_reader, free_reader)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_READER(test_readers_run_concurrently),
        WITH_READER(test_invalid_calls_return_usage_errors),
        WITH_READER(test_malformed_puzzle_uses_up_a_grid_number),
        WITH_READER(test_next_grid_skips_other_sizes),
        WITH_READER(test_advice_has_the_article_of_the_skipped_size),
        WITH_READER(test_steps_use_the_constraints_that_a_grid_has_no_fields_for),
        WITH_READER(test_fix_switches_between_given_and_entry),
        WITH_READER(test_drawing_is_readable_from_pixels_and_memory),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
