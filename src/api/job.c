// The public functions for requests and jobs.
#include "job/job.h"

#include "api/locale_scope.h"
#include "job/drawing.h"
#include "job/reader_state.h"

nine_request *nine_request_new(void)
{
    return request_new();
}

void nine_request_free(nine_request *request)
{
    request_free(request);
}

nine_error nine_request_set(nine_request *request, const char *option, const char *value)
{
    USE_C_LOCALE(nullptr);
    return request_set_option(request, option, value);
}

const char *nine_request_message(const nine_request *request)
{
    return request->error.message;
}

nine_error nine_job_start(nine_reader *reader, const nine_request *request)
{
    USE_C_LOCALE_FOR(reader);
    return job_start(reader, request);
}

nine_error nine_job_next(nine_reader *reader, const nine_result **result)
{
    USE_C_LOCALE_FOR(reader);
    return job_next(reader, result);
}

nine_error nine_job_draw_file(nine_reader *reader, const char *path)
{
    USE_C_LOCALE_FOR(reader);
    return job_draw_to_file(reader, path);
}

nine_error nine_job_draw_memory(nine_reader *reader, const void **bytes, size_t *size)
{
    USE_C_LOCALE_FOR(reader);
    return job_draw_to_memory(reader, bytes, size);
}
