// Tests jobs on a host that has no optional capability, as in the browser.
#include "job/drawing.h"
#include "job/job.h"
#include "job/reader.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#define PUZZLE "..9.....6..56..37.87...9.1...3..1.....14678.....3..6...1.9...23.34..21..6.....7.."

static void assert_missing(const nine_reader *reader, nine_error error_code, const char *message)
{
    assert_int_equal(error_code, NINE_ERROR_MISSING);
    assert_non_null(strstr(reader_get_error_message(reader), message));
}

static void test_files_and_drawings_fail_but_text_is_solved(void **)
{
    host_functions host = native_host;
    host.decoders = nullptr;
    host.captions = nullptr;
    host.output = nullptr;
    nine_reader *reader = reader_new(&host);
    assert_missing(reader, reader_open_file(reader, "samples/newspaper.jpg"), "cannot open files");

    const nine_result *result;
    assert_int_equal(reader_open_memory(reader, PUZZLE, strlen(PUZZLE), nullptr), NINE_OK);
    assert_int_equal(job_start(reader, nullptr), NINE_OK);
    assert_int_equal(job_next(reader, &result), NINE_OK);
    assert_int_equal(nine_puzzle_status(result->puzzle), NINE_SOLVED);

    const void *bytes;
    size_t size;
    assert_missing(reader, job_draw_to_memory(reader, &bytes, &size), "cannot write images");
    assert_missing(reader, job_draw_to_file(reader, "/dev/null"), "cannot write images");
    reader_free(reader);
}

// Runs a job with the boolean `option` on a screenshot, up to its first result.
static nine_error read_screenshot(nine_reader *reader, nine_request *request, const char *option)
{
    const nine_result *result;
    assert_int_equal(reader_open_file(reader, "samples/screenshot.png"), NINE_OK);
    assert_int_equal(request_set_option(request, option, "true"), NINE_OK);
    assert_int_equal(job_start(reader, request), NINE_OK);
    const nine_error error_code = job_next(reader, &result);
    return error_code ? error_code : result->error;
}

static void test_captions_fail_only_if_requested(void **)
{
    host_functions host = native_host;
    host.captions = nullptr;
    nine_reader *reader = reader_new(&host);
    nine_request *request = request_new();
    assert_int_equal(read_screenshot(reader, request, "findings"), NINE_OK);
    assert_missing(reader, read_screenshot(reader, request, "captions"), "cannot read captions");
    reader_free(reader);
    request_free(request);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_files_and_drawings_fail_but_text_is_solved),
        cmocka_unit_test(test_captions_fail_only_if_requested),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
