// Runs indexed tasks on a pool of threads.
#ifndef NINE_APPS_BATCH_WORKER_POOL_H
#define NINE_APPS_BATCH_WORKER_POOL_H

#include "apps/batch/batch_options.h"

// `worker_index` is below `options->worker_count`, and no two running tasks share it.
typedef nine_error task_function(void *context, int worker_index, size_t index, error_info *error);

// Calls `task` with each index below `count`, starting them in order. After the first failure it
// starts no more, and returns that error. Returns NINE_END if `options->stop_flag` was set.
[[nodiscard]] nine_error run_tasks(const batch_options *options, size_t count, task_function *task,
                                   void *context, error_info *error);

#endif
