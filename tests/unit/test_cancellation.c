// Tests cancellation inside the solver and at every cancellation point of a job.
#include "core/solver/solver.h"
#include "job/request.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#define PUZZLE "..9.....6..56..37.87...9.1...3..1.....14678.....3..6...1.9...23.34..21..6.....7..\n"
#define AMBIGUOUS_PUZZLE \
    "..9.....6..56..37.87...9.1...3..1.....14678.....3..6.............................\n"

// `context` points to the number of calls that still return false.
static bool is_countdown_expired(void *context, bool)
{
    int *remaining_count = context;
    return --*remaining_count < 0;
}

static void test_cancellation_interrupts_counting(void **)
{
    constraint_set diagonal_constraints;
    constraint_set_build(&diagonal_constraints,
                         &(puzzle_spec){.size = 9, .rule_flags = RULE_DIAGONAL});
    const constraint_set *const constraint_sets[] = {&classic_constraints, &diagonal_constraints};
    for (int i = 0; i < 2; i++) {
        int remaining_count = 2;
        const cancellation_token token = {is_countdown_expired, &remaining_count};
        const uint64_t count = count_solutions_cancellable(constraint_sets[i], &(digit_board){},
                                                           1000000, nullptr, &token);
        assert_in_range(count, 1, 100000);
        assert_true(remaining_count < 0);
    }
}

// Returns the error that ends the job, which is cancelled after `check_count` checks.
static nine_error run_job(nine_reader *reader, nine_request *request, int check_count)
{
    static const char text[] = PUZZLE AMBIGUOUS_PUZZLE PUZZLE;
    const cancellation_token token = {is_countdown_expired, &check_count};
    request->cancellation = &token;
    assert_int_equal(nine_open_memory(reader, text, strlen(text)), NINE_OK);
    nine_error error_code = nine_job_start(reader, request);
    const nine_result *result;
    while (!error_code && !(error_code = nine_job_next(reader, &result)))
        assert_true(check_count >= 0); // no partial result after the cancellation
    assert_int_equal(error_code, check_count < 0 ? NINE_ERROR_LIMIT : NINE_END);
    nine_close(reader);
    request->cancellation = nullptr;
    return error_code;
}

static void test_job_fails_at_every_cancellation_point(void **)
{
    static const struct {
        const char *option, *value;
        int min_check_count; // explain checks before each step, and rate skips hidden singles
    } cases[] = {{"command", "explain", 100},
                 {"command", "rate", 15},
                 {"findings", "true", 20},
                 {"rules", "diagonal", 10},
                 {"grid", "3", 5}};
    nine_reader *reader = nine_reader_new();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        nine_request *request = nine_request_new();
        assert_int_equal(nine_request_set(request, cases[i].option, cases[i].value), NINE_OK);
        int check_count = 0;
        while (run_job(reader, request, check_count) != NINE_END)
            assert_in_range(++check_count, 1, 1000);
        assert_in_range(check_count, cases[i].min_check_count, 1000);
        nine_request_free(request);
    }
    nine_reader_free(reader);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_cancellation_interrupts_counting),
        cmocka_unit_test(test_job_fails_at_every_cancellation_point),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
