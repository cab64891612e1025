// Starts, pauses, cancels and ends the job of a request.
#include "apps/server/task.h"

#include "host/os/clock.h"
#include "job/reader.h"
#include "job/request.h"

#include <poll.h>

// Findings and books retain every grid in memory, and compare the grids with each other.
constexpr int MAX_INDEX_SIZE = 50000;

constexpr double TIME_SLICE_SECONDS = 1;
constexpr double POLL_INTERVAL_SECONDS = 0.1;

// A half-close is indistinguishable from a disconnect. This delay lets a short request finish
// anyway.
constexpr double FIRST_POLL_DELAY_SECONDS = 1;

static bool acquire_worker_slot(request_task *task)
{
    task->has_worker_slot =
        queue_acquire_slot(task->scheduler->queue, SLOT_WORKER, &task->params->cancellation);
    task->slot_start_time = get_monotonic_time();
    return task->has_worker_slot;
}

// The job's cancellation point. Returns true after a disconnect, the time limit or a shutdown.
// Otherwise, with `may_block`, it lets waiting requests run at the end of a time slice.
static bool is_task_cancelled(void *context, bool may_block)
{
    request_task *task = context;
    if (task->cancel_reason)
        return true;
    const double time = get_monotonic_time();
    const double slot_seconds = task->has_worker_slot ? time - task->slot_start_time : 0;
    if (task->scheduler->is_shutting_down) {
        task->cancel_reason = CANCEL_SHUTDOWN;
    } else if (task->used_seconds + slot_seconds > task->scheduler->time_limit_seconds) {
        task->cancel_reason = CANCEL_TIME_LIMIT;
    } else if (time >= task->next_poll_time) {
        task->next_poll_time = time + POLL_INTERVAL_SECONDS;
        task_check_connection(task);
    }
    if (may_block && !task->cancel_reason && slot_seconds > TIME_SLICE_SECONDS) {
        task_pause(task);
        // While it waits without a slot, this re-enters is_task_cancelled().
        acquire_worker_slot(task);
    }
    return task->cancel_reason != CANCEL_NONE;
}

static void bind_cancellation(request_task *task)
{
    task->params->cancellation = (cancellation_token){is_task_cancelled, task};
    task->params->request->cancellation = &task->params->cancellation;
}

bool task_start(request_task *task, request_params *params, const upload *body,
                task_scheduler *scheduler, http_response *response)
{
    *task = (request_task){.params = params,
                           .scheduler = scheduler,
                           .next_poll_time = get_monotonic_time() + FIRST_POLL_DELAY_SECONDS};
    bind_cancellation(task);
    params->request->max_index_size = MAX_INDEX_SIZE;
    if (body->size == 0)
        return set_error_response(
            response, HTTP_BAD_REQUEST, "bad-request",
            "the upload is empty: send an image, a PDF or a puzzle as the body");
    if (!acquire_worker_slot(task))
        return task_set_error_response(task, NINE_ERROR_LIMIT, response);
    if (!(task->reader = queue_borrow_reader(scheduler->queue))) {
        task_pause(task);
        return set_out_of_memory_response(response);
    }
    nine_error error_code =
        nine_set_password(task->reader, *params->password ? params->password : nullptr);
    if (!error_code)
        error_code =
            reader_open_memory(task->reader, body->bytes, body->size, &params->cancellation);
    if (!error_code)
        error_code = nine_job_start(task->reader, params->request);
    return !error_code || task_set_error_response(task, error_code, response);
}

void task_move(request_task *target, request_task *source)
{
    *target = *source;
    source->reader = nullptr;
    bind_cancellation(target);
}

void task_pause(request_task *task)
{
    if (!task->has_worker_slot)
        return;
    queue_release_slot(task->scheduler->queue, SLOT_WORKER);
    task->used_seconds += get_monotonic_time() - task->slot_start_time;
    task->has_worker_slot = false;
}

bool task_resume(request_task *task)
{
    if (task->has_worker_slot)
        return true;
    if (!task->has_multi_page_slot)
        task->has_multi_page_slot = queue_acquire_slot(task->scheduler->queue, SLOT_MULTI_PAGE,
                                                       &task->params->cancellation);
    return task->has_multi_page_slot && acquire_worker_slot(task);
}

bool task_check_connection(request_task *task)
{
    if (poll(&(struct pollfd){.fd = task->params->socket, .events = POLLRDHUP}, 1, 0) <= 0)
        return true;
    task->cancel_reason = CANCEL_DISCONNECT;
    return false;
}

void task_end(request_task *task)
{
    if (!task->reader)
        return;
    nine_close(task->reader);
    queue_return_reader(task->scheduler->queue, task->reader);
    task->reader = nullptr;
    task_pause(task);
    if (task->has_multi_page_slot)
        queue_release_slot(task->scheduler->queue, SLOT_MULTI_PAGE);
}

const char *task_get_error_message(const request_task *task, error_info *buffer)
{
    switch (task->cancel_reason) {
    case CANCEL_DISCONNECT:
        return "the client closed the connection: keep both directions open until the response "
               "ends";
    case CANCEL_TIME_LIMIT:
        set_error(
            buffer, NINE_ERROR_LIMIT,
            "the request exceeded the server's --time-limit of %d s: split the input, or use the "
            "command line",
            task->scheduler->time_limit_seconds);
        return buffer->message;
    case CANCEL_SHUTDOWN:
        return "the server is stopping: try again in a moment";
    default:
        return nine_message(task->reader);
    }
}

bool task_set_error_response(const request_task *task, nine_error error_code,
                             http_response *response)
{
    error_info buffer;
    const char *message = task_get_error_message(task, &buffer);
    if (task->cancel_reason == CANCEL_SHUTDOWN)
        return set_error_response(response, HTTP_SERVICE_UNAVAILABLE, "busy", "%s", message);
    if (task->cancel_reason)
        error_code = task->cancel_reason == CANCEL_DISCONNECT ? NINE_ERROR_USAGE : NINE_ERROR_LIMIT;
    return set_library_error_response(response, error_code, message);
}

bool task_set_no_grid_response(const request_task *task, http_response *response)
{
    const nine_page *page = nine_current_page(task->reader);
    if (page && page->advice)
        return set_error_response(response, HTTP_BAD_REQUEST, "no-grid", "no grid found: %s",
                                  page->advice);
    return set_error_response(
        response, HTTP_UNSUPPORTED_MEDIA_TYPE, "unsupported-type",
        "the upload is neither an image nor a puzzle: in text, a puzzle needs 81 cells, "
        "with . or 0 for the empty ones");
}
