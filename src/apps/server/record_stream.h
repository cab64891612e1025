// Responds with a job's records, as a JSON array or JSON Lines. A long response is streamed while
// the job runs.
#ifndef NINE_APPS_SERVER_RECORD_STREAM_H
#define NINE_APPS_SERVER_RECORD_STREAM_H

#include "apps/server/task.h"

// Runs the started `task` and sets `response`. It takes ownership of the task, so task_end() on the
// caller's copy does nothing.
void respond_with_records(request_task *task, http_response *response);

#endif
