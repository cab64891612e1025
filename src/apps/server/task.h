// A task runs the job of one request on its upload, with a reader borrowed from the queue.
#ifndef NINE_APPS_SERVER_TASK_H
#define NINE_APPS_SERVER_TASK_H

#include "apps/server/queue.h"
#include "apps/server/request_params.h"
#include "apps/server/upload.h"

#include <stdatomic.h>

// The state that all tasks share.
typedef struct {
    request_queue *queue;
    int time_limit_seconds;       // the total time for which a task may hold a worker slot
    atomic_bool is_shutting_down; // cancels all tasks
} task_scheduler;

typedef enum : uint8_t {
    CANCEL_NONE,
    CANCEL_DISCONNECT,
    CANCEL_TIME_LIMIT,
    CANCEL_SHUTDOWN
} cancel_reason;

typedef struct {
    request_params *params;
    task_scheduler *scheduler;
    nine_reader *reader; // nullptr once the task has ended
    bool has_worker_slot, has_multi_page_slot;
    cancel_reason cancel_reason;
    double used_seconds;                    // before the current worker slot was acquired
    double slot_start_time, next_poll_time; // as get_monotonic_time()
} request_task;

// Waits for a worker slot, opens `body` and starts the job. On failure, sets `response` and returns
// false. Call task_end() in either case.
bool task_start(request_task *task, request_params *params, const upload *body,
                task_scheduler *scheduler, http_response *response);

// Moves the task to `target`, and leaves `source` ended.
void task_move(request_task *target, request_task *source);

// Releases the worker slot, so that other requests can run between the pages of a long job.
void task_pause(request_task *task);

// Waits for a multi-page slot and a worker slot, unless the task is running. Returns false if it is
// cancelled while it waits.
bool task_resume(request_task *task);

// Polls the socket now. If the client has closed its end, cancels the task and returns false.
bool task_check_connection(request_task *task);

// Closes the input, and returns the reader and the slots to the queue. Does nothing to an ended
// task.
void task_end(request_task *task);

// Returns the reason for cancellation, or else the reader's last message. It may point into
// `buffer`.
const char *task_get_error_message(const request_task *task, error_info *buffer);

// Sets an error response with that message, and returns false. Cancellation overrides `error_code`.
bool task_set_error_response(const request_task *task, nine_error error_code,
                             http_response *response);

// Sets the error response for a page or text that has no grid, and returns false.
bool task_set_no_grid_response(const request_task *task, http_response *response);

#endif
