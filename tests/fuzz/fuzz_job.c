// Fuzzes a whole job on a text, so that fixes and corrections meet puzzles of every size and
// variant. The input is lines of option=value, then an empty line, and then the text.
#include "ninesight.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

constexpr int MAX_RESULTS = 8;

// Applies the option lines at the start of `unparsed`, and returns the text that follows them.
static const char *set_options(nine_request *request, char *unparsed)
{
    for (char *value; (value = strsep(&unparsed, "\n")) && *value;) {
        const char *option = strsep(&value, "=");
        // A large `count` would exceed the fuzzer's timeout.
        if (!value || (!strcmp(option, "count") && strlen(value) > 2))
            continue;
        if (nine_request_set(request, option, value) && !*nine_request_message(request))
            abort();
    }
    return unparsed ? unparsed : "";
}

static void check_invariants(const nine_result *result)
{
    json_t *record = json_loads(result->record, JSON_REJECT_DUPLICATES, nullptr);
    if (*result->record && !record)
        abort();
    json_decref(record);
    const nine_puzzle *puzzle = result->puzzle;
    if (!puzzle || nine_puzzle_status(puzzle) != NINE_SOLVED)
        return;
    const int size = nine_puzzle_size(puzzle);
    for (int cell = 0; cell < size * size; cell++) {
        const int given = nine_puzzle_digit(puzzle, NINE_LAYER_GIVENS, cell);
        const int solution_digit = nine_puzzle_digit(puzzle, NINE_LAYER_SOLUTION, cell);
        if (solution_digit < 1 || solution_digit > size || (given && given != solution_digit))
            abort();
    }
}

static void run_job(nine_reader *reader, bool should_draw)
{
    const nine_result *result;
    for (int count = 0; nine_job_next(reader, &result) == NINE_OK; count++) {
        check_invariants(result);
        if (count == MAX_RESULTS)
            return;
    }
    const void *bytes;
    size_t size;
    if (should_draw && nine_job_draw_memory(reader, &bytes, &size) == NINE_OK && size == 0)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *input = strndup((const char *)data, size);
    nine_request *request = nine_request_new();
    nine_reader *reader = nine_reader_new();
    if (!input || !request || !reader)
        abort();
    const bool should_draw = strstr(input, "output=");
    const char *text = set_options(request, input);
    if (!nine_open_memory(reader, text, strlen(text)) && !nine_job_start(reader, request))
        run_job(reader, should_draw);
    nine_reader_free(reader);
    nine_request_free(request);
    free(input);
    return 0;
}
