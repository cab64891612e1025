// The C client of bench_interfaces.py, which describes its protocol.
#include <ninesight.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

static double get_cpu_seconds(int scope)
{
    struct rusage usage;
    getrusage(scope, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

// `command` is that of a job, "picture" or "book".
static nine_error run_job(nine_reader *reader, nine_request *request, const char *command,
                          const char *path)
{
    const bool is_book = !strcmp(command, "book");
    const bool is_drawing = is_book || !strcmp(command, "picture");
    nine_error error_code = is_drawing ? nine_request_set(request, "records", "false")
                                       : nine_request_set(request, "command", command);
    if (!error_code && is_book)
        error_code = nine_request_set(request, "output", "pdf");
    if (!error_code)
        error_code = nine_open_file(reader, path);
    if (!error_code)
        error_code = nine_job_start(reader, request);
    const nine_result *result;
    while (!error_code && !is_drawing)
        error_code = nine_job_next(reader, &result);
    const void *bytes;
    size_t size;
    if (!error_code)
        error_code = nine_job_draw_memory(reader, &bytes, &size);
    return error_code == NINE_END ? NINE_OK : error_code;
}

int main(void)
{
    nine_reader *reader = nine_reader_new();
    char command[16], path[4096];
    nine_error error_code = NINE_OK;
    while (!error_code && scanf("%15s %4095[^\n]", command, path) == 2) {
        nine_request *request = nine_request_new();
        if ((error_code = run_job(reader, request, command, path)))
            fprintf(stderr, "%s %s: %s\n", command, path, nine_message(reader));
        nine_close(reader);
        nine_request_free(request);
        if (!error_code)
            printf("%.6f\n", get_cpu_seconds(RUSAGE_SELF) + get_cpu_seconds(RUSAGE_CHILDREN));
        fflush(stdout);
    }
    nine_reader_free(reader);
    return error_code != NINE_OK;
}
