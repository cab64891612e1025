// The table of API routes, and the handlers that respond with an image or a PDF.
#include "apps/server/routes.h"

#include "apps/server/record_stream.h"
#include "job/job.h"

#include <string.h>

// A job on a text input releases its worker slot after this many puzzles.
constexpr int PUZZLES_BETWEEN_PAUSES = 1000;

struct route {
    const char *path;
    void (*respond)(request_task *task, http_response *response);
    const char *presets[5]; // fixed job options: alternating names and values
    const char *parameters[16];
};

static void respond_with_drawing(request_task *task, http_response *response)
{
    const void *bytes;
    size_t size;
    nine_error error_code = nine_job_draw_memory(task->reader, &bytes, &size);
    const char *first_byte = bytes; // identifies the file format
    if (error_code || task->cancel_reason)
        task_set_error_response(task, error_code, response);
    else
        response_set_body(response,
                          *first_byte == '%'      ? "application/pdf"
                          : *first_byte == '\x89' ? "image/png"
                                                  : "image/jpeg",
                          bytes, size);
    if (response->status == HTTP_OK && nine_draw_warning(task->reader))
        response_set_header(response, "Ninesight-Warning", nine_draw_warning(task->reader));
}

static void respond_with_picture(request_task *task, http_response *response)
{
    const nine_result *result;
    nine_error error_code = nine_job_next(task->reader, &result);
    if (error_code || result->error)
        task_set_error_response(task, error_code ? error_code : result->error, response);
    else if (result->kind == NINE_RESULT_NO_GRID)
        task_set_no_grid_response(task, response);
    else if (result->kind == NINE_RESULT_PAGE_END)
        set_library_error_response(response, NINE_ERROR_NO_GRID,
                                   "the page has no such grid: omit the grid parameter");
    else
        respond_with_drawing(task, response);
}

// Runs the job to its end, letting other requests run between pages. On failure, sets `response`
// and returns false.
static bool process_all_pages(request_task *task, http_response *response)
{
    for (const nine_result *result;;) {
        nine_error error_code = nine_job_next(task->reader, &result);
        if (error_code || (result->error && !job_can_draw_after_error(task->reader, result->error)))
            return task_set_error_response(task, error_code ? error_code : result->error, response);
        if (result->last)
            return true;
        if (result->kind != NINE_RESULT_PAGE_END && result->grid % PUZZLES_BETWEEN_PAUSES != 0)
            continue;
        task_pause(task);
        if (!task_resume(task) || !task_check_connection(task))
            return task_set_error_response(task, NINE_ERROR_LIMIT, response);
    }
}

static void respond_with_book(request_task *task, http_response *response)
{
    const nine_input input_type = nine_input_kind(task->reader);
    if ((input_type == NINE_INPUT_TEXT || input_type == NINE_INPUT_PICTURE) &&
        !task->params->request->drawing.clean)
        set_library_error_response(response, NINE_ERROR_FORMAT,
                                   "a solved book requires a PDF, TIFF or ZIP as input");
    else if (process_all_pages(task, response))
        respond_with_drawing(task, response);
}

// Groups of presets and of parameter names.
#define COMMAND(name) "command", name
#define NO_RECORDS "records", "false"
#define INPUT_PARAMETERS "source", "corrections", "rules", "add_rules", "any_size"
#define GRID_PARAMETERS INPUT_PARAMETERS, "page", "grid", "fix"
#define RECORD_PARAMETERS GRID_PARAMETERS, "captions", "findings", "shapes", "format"

static const route ROUTES[] = {
    {"/api/v1/solve", respond_with_records, {COMMAND("solve")}, {RECORD_PARAMETERS, "count"}},
    {"/api/v1/check", respond_with_records, {COMMAND("check")}, {RECORD_PARAMETERS}},
    {"/api/v1/read", respond_with_records, {COMMAND("read")}, {RECORD_PARAMETERS, "givens"}},
    {"/api/v1/validate", respond_with_records, {COMMAND("validate")}, {RECORD_PARAMETERS}},
    {"/api/v1/hint",
     respond_with_records,
     {COMMAND("hint")},
     {RECORD_PARAMETERS, "skip", "candidates"}},
    {"/api/v1/explain", respond_with_records, {COMMAND("explain")}, {RECORD_PARAMETERS}},
    {"/api/v1/rate", respond_with_records, {COMMAND("rate")}, {RECORD_PARAMETERS}},
    {"/api/v1/picture",
     respond_with_picture,
     {NO_RECORDS},
     {GRID_PARAMETERS, "style", "clean", "level", "skip", "candidates"}},
    {"/api/v1/page", respond_with_drawing, {"style", "plain"}, {"page"}},
    {"/api/v1/book",
     respond_with_book,
     {"output", "pdf", NO_RECORDS},
     {INPUT_PARAMETERS, "style", "clean", "per-page", "paper"}},
};

bool is_api_path(const char *path)
{
    return strncmp(path, "/api/", strlen("/api/")) == 0;
}

bool routes_parse_request(const http_request *request, request_params *params,
                          http_response *response)
{
    const route *matching_route = nullptr;
    for (size_t i = 0; i < sizeof ROUTES / sizeof *ROUTES; i++)
        if (strcmp(request->path, ROUTES[i].path) == 0)
            matching_route = &ROUTES[i];
    if (!matching_route)
        return set_error_response(response, HTTP_NOT_FOUND, "not-found",
                                  "there is no such route: try POST /api/v1/solve");
    if (strcmp(request->method, "POST") != 0)
        return set_method_not_allowed_response(response, "POST");
    *params = (request_params){.route = matching_route};
    return request_params_parse(params, request, matching_route->presets,
                                matching_route->parameters, response);
}

void routes_respond(request_params *params, const upload *body, task_scheduler *scheduler,
                    http_response *response)
{
    request_task task;
    if (task_start(&task, params, body, scheduler, response))
        params->route->respond(&task, response);
    task_end(&task);
}
