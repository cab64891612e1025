// Fails the allocations of a job, one at a time. tests.mk makes the linker redirect the project's
// calls of malloc(), calloc() and realloc() here. The sanitizer build then detects any leak.
#include "ninesight.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

constexpr int RECORD_SIZE = 1 << 14;
constexpr int MAX_TRIALS = 60; // a job with more allocations is sampled

static long allocation_count, failing_index = -1;

static bool should_allocate(void)
{
    return allocation_count++ != failing_index;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap requires these names.
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *pointer, size_t size);

void *__wrap_malloc(size_t size)
{
    return should_allocate() ? __real_malloc(size) : nullptr;
}

void *__wrap_calloc(size_t count, size_t size)
{
    return should_allocate() ? __real_calloc(count, size) : nullptr;
}

void *__wrap_realloc(void *pointer, size_t size)
{
    return should_allocate() ? __real_realloc(pointer, size) : nullptr;
}
// NOLINTEND(bugprone-reserved-identifier)

// Runs a job on `path`, copies its first record to `record`, and draws its page.
static nine_error read_and_draw(nine_reader *reader, const char *path, char record[RECORD_SIZE])
{
    const nine_result *result = nullptr;
    const void *bytes = nullptr;
    size_t size = 0;
    nine_error error_code = nine_open_file(reader, path);
    error_code = error_code ? error_code : nine_job_start(reader, nullptr);
    error_code = error_code ? error_code : nine_job_next(reader, &result);
    error_code = error_code ? error_code : result->error;
    if (!error_code)
        snprintf(record, RECORD_SIZE, "%s", result->record);
    return error_code ? error_code : nine_job_draw_memory(reader, &bytes, &size);
}

// Each failure must be reported or leave the record unchanged, and the reader must remain usable.
static void test_allocation_failures_are_reported(void **state)
{
    const char *path = *state;
    char expected[RECORD_SIZE], record[RECORD_SIZE];
    nine_reader *reader = nine_reader_new();
    allocation_count = 0;
    assert_int_equal(read_and_draw(reader, path, expected), NINE_OK);
    long total_count = allocation_count, failure_count = 0;
    nine_reader_free(reader);

    for (long index = 0; index < total_count; index += 1 + total_count / MAX_TRIALS) {
        reader = nine_reader_new();
        failing_index = allocation_count + index;
        nine_error error_code = read_and_draw(reader, path, record);
        failing_index = -1;
        if (error_code) {
            failure_count++;
            assert_int_equal(error_code, NINE_ERROR_MEMORY);
            assert_int_equal(read_and_draw(reader, path, record), NINE_OK);
        }
        assert_string_equal(record, expected);
        nine_reader_free(reader);
    }
    assert_true(failure_count > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(test_allocation_failures_are_reported, "samples/newspaper.jpg"),
        cmocka_unit_test_prestate(test_allocation_failures_are_reported, "samples/screenshot.png"),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
