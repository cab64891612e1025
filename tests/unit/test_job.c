// Tests the job interface of ninesight.h. Run it from the project root, which has the samples.
#include "ninesight.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

#define PUZZLE "..9.....6..56..37.87...9.1...3..1.....14678.....3..6...1.9...23.34..21..6.....7.."
#define PHOTO_PATH "samples/newspaper.jpg"

typedef struct {
    nine_reader *reader;
    nine_request *request;
} job_fixture;

static int create_fixture(void **state)
{
    job_fixture *fixture = *state = test_malloc(sizeof *fixture);
    *fixture = (job_fixture){nine_reader_new(), nine_request_new()};
    return !fixture->reader || !fixture->request;
}

static int free_fixture(void **state)
{
    job_fixture *fixture = *state;
    nine_reader_free(fixture->reader);
    nine_request_free(fixture->request);
    test_free(fixture);
    return 0;
}

static void set_option(const job_fixture *fixture, const char *option, const char *value)
{
    assert_int_equal(nine_request_set(fixture->request, option, value), NINE_OK);
}

static void start_job(const job_fixture *fixture, const void *bytes, size_t size)
{
    assert_int_equal(nine_open_memory(fixture->reader, bytes, size), NINE_OK);
    assert_int_equal(nine_job_start(fixture->reader, fixture->request), NINE_OK);
}

static const nine_result *expect_result(const job_fixture *fixture, nine_result_kind kind,
                                        const char *expected_text)
{
    const nine_result *result;
    assert_int_equal(nine_job_next(fixture->reader, &result), NINE_OK);
    assert_int_equal(result->kind, kind);
    if (!strstr(result->record, expected_text))
        fail_msg("%s does not contain %s", result->record, expected_text);
    return result;
}

static void assert_job_ends_with(const job_fixture *fixture, nine_error error_code)
{
    const nine_result *result;
    assert_int_equal(nine_job_next(fixture->reader, &result), error_code);
    assert_int_equal(nine_job_next(fixture->reader, &result), NINE_END);
}

static void test_results_are_ordered_with_findings_last(void **state)
{
    static const char text[] = PUZZLE "\n" PUZZLE "1\n" PUZZLE "\n";
    const job_fixture *fixture = *state;
    set_option(fixture, "source", "a\xFF\"\n.txt");
    set_option(fixture, "findings", "true");
    set_option(fixture, "command", "hint");
    set_option(fixture, "candidates", "true");
    start_job(fixture, text, strlen(text));
    const nine_puzzle *puzzle =
        expect_result(fixture, NINE_RESULT_PUZZLE, "\"a\xEF\xBF\xBD\\\"\\n.txt\"")->puzzle;
    assert_true(nine_puzzle_size(puzzle) == 9 && nine_puzzle_is_sure(puzzle));
    assert_true(nine_puzzle_status(puzzle) == NINE_SOLVED &&
                nine_puzzle_verdict(puzzle) == NINE_BLANK);
    assert_int_equal(nine_puzzle_digit(puzzle, NINE_LAYER_GIVENS, 2), 9);
    assert_int_equal(nine_puzzle_digit(puzzle, NINE_LAYER_SOLUTION, 2), 9);
    assert_int_equal(nine_puzzle_digit(puzzle, NINE_LAYER_SOLUTION, 81), 0);
    assert_int_equal(expect_result(fixture, NINE_RESULT_ERROR, "line 2")->error, NINE_ERROR_FORMAT);
    assert_int_equal(
        expect_result(fixture, NINE_RESULT_PUZZLE, "\"candidates\": [[1, 2, 3, 4], ")->grid, 3);
    assert_true(expect_result(fixture, NINE_RESULT_PAGE_END, "")->last);
    expect_result(fixture, NINE_RESULT_FINDING, "\"repeat\"");
    expect_result(fixture, NINE_RESULT_UNCHECKED, "none was found for 2 puzzles");
    expect_result(fixture, NINE_RESULT_UNCHECKED, "Difficulty");
    expect_result(fixture, NINE_RESULT_UNCHECKED, "Unreadable or damaged: 1 page or puzzle");
    assert_job_ends_with(fixture, NINE_END);
}

static void test_grid_option_skips_malformed_puzzles(void **state)
{
    static const char text[] = PUZZLE "1\n" PUZZLE "\n" PUZZLE "1\n";
    const job_fixture *fixture = *state;
    set_option(fixture, "grid", "2");
    start_job(fixture, text, strlen(text));
    expect_result(fixture, NINE_RESULT_PUZZLE, "\"grid\": 2");
    expect_result(fixture, NINE_RESULT_PAGE_END, "");
    assert_job_ends_with(fixture, NINE_END);

    set_option(fixture, "grid", "4");
    start_job(fixture, text, strlen(text));
    expect_result(fixture, NINE_RESULT_PAGE_END, "");
    assert_job_ends_with(fixture, NINE_ERROR_NO_GRID);
}

static void test_invalid_option_is_named_and_has_no_effect(void **state)
{
    const job_fixture *fixture = *state;
    const char *const invalid_options[][2] = {{"page", "0"},          {"style", "or"},
                                              {"clean", "yes"},       {"colour", "1"},
                                              {"fix", "r1c1=5,r1c2"}, {"command", ""}};
    for (size_t i = 0; i < sizeof invalid_options / sizeof *invalid_options; i++) {
        assert_int_equal(
            nine_request_set(fixture->request, invalid_options[i][0], invalid_options[i][1]),
            NINE_ERROR_USAGE);
        assert_non_null(strstr(nine_request_message(fixture->request), invalid_options[i][0]));
    }
    start_job(fixture, PUZZLE, strlen(PUZZLE));
    expect_result(fixture, NINE_RESULT_PUZZLE, PUZZLE);
    set_option(fixture, "fix", "r10c1=1");
    start_job(fixture, PUZZLE, strlen(PUZZLE));
    assert_job_ends_with(fixture, NINE_ERROR_USAGE);
}

// nine_draw_file() converts a photo to a PDF, from which a job then makes a solved book.
static void test_pdf_extension_selects_pdf_output(void **state)
{
    const job_fixture *fixture = *state;
    char path[] = "/tmp/ninesight-test-XXXXXX.pdf";
    close(mkstemps(path, strlen(".pdf")));
    assert_int_equal(nine_open_file(fixture->reader, PHOTO_PATH), NINE_OK);
    assert_int_equal(nine_read_page(fixture->reader, 1), NINE_OK);
    assert_int_equal(
        nine_draw_file(fixture->reader, &(nine_draw_options){NINE_DRAW_CHECK, .grid = 0}, path),
        NINE_OK);
    assert_int_equal(nine_open_file(fixture->reader, path), NINE_OK);
    unlink(path);
    assert_int_equal(nine_input_kind(fixture->reader), NINE_INPUT_PDF);

    set_option(fixture, "output", "pdf");
    set_option(fixture, "captions", "true");
    assert_int_equal(nine_job_start(fixture->reader, fixture->request), NINE_OK);
    expect_result(fixture, NINE_RESULT_PUZZLE, "\"number\": 1517, \"label\": \"Tricky\"");
    const void *bytes;
    size_t size;
    assert_int_equal(nine_job_draw_memory(fixture->reader, &bytes, &size), NINE_OK);

    const job_fixture book_fixture = {nine_reader_new(), nullptr};
    start_job(&book_fixture, bytes, size);
    const nine_puzzle *solved = expect_result(&book_fixture, NINE_RESULT_PUZZLE, "")->puzzle;
    for (int cell = 0; cell < NINE_CELLS; cell++)
        assert_int_equal(nine_puzzle_digit(solved, NINE_LAYER_GIVENS, cell) +
                             nine_puzzle_digit(solved, NINE_LAYER_ENTRIES, cell),
                         nine_puzzle_digit(solved, NINE_LAYER_SOLUTION, cell));
    assert_int_equal(nine_puzzle_status(solved), NINE_SOLVED);
    nine_reader_free(book_fixture.reader);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, create_fixture, free_fixture)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_results_are_ordered_with_findings_last),
        TEST(test_grid_option_skips_malformed_puzzles),
        TEST(test_invalid_option_is_named_and_has_no_effect),
        TEST(test_pdf_extension_selects_pdf_output),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
