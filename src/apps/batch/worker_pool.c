// Distributes tasks over threads with an atomic counter.
#include "apps/batch/worker_pool.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct {
    const batch_options *options;
    task_function *task;
    void *context;
    size_t count;
    atomic_size_t next_index;
    atomic_int worker_count, error_code;
    error_info *error; // written by the first task that fails
} task_queue;

static void *run_worker(void *context)
{
    task_queue *queue = context;
    int worker_index = queue->worker_count++;
    for (size_t index; !queue->error_code && !*queue->options->stop_flag &&
                       (index = queue->next_index++) < queue->count;) {
        error_info error;
        int error_code = (int)queue->task(queue->context, worker_index, index, &error),
            expected = NINE_OK;
        if (error_code && atomic_compare_exchange_strong(&queue->error_code, &expected, error_code))
            *queue->error = error;
    }
    return nullptr;
}

nine_error run_tasks(const batch_options *options, size_t count, task_function *task, void *context,
                     error_info *error)
{
    task_queue queue = {
        .options = options, .task = task, .context = context, .count = count, .error = error};
    size_t thread_count =
               (size_t)options->worker_count < count ? (size_t)options->worker_count : count,
           started_count = 0;
    pthread_t *threads = calloc(thread_count + 1, sizeof *threads);
    // The calling thread is a worker too, so a failure to create others only slows the run.
    while (threads && started_count + 1 < thread_count &&
           pthread_create(&threads[started_count], nullptr, run_worker, &queue) == 0)
        started_count++;
    run_worker(&queue);
    while (started_count > 0)
        pthread_join(threads[--started_count], nullptr);
    free(threads);
    return *options->stop_flag ? NINE_END : (nine_error)queue.error_code;
}
