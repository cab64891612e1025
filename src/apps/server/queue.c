// The request count, the slots with their FIFO wait lists, and the pool of idle readers.
#include "apps/server/queue.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <time.h>

constexpr int NANOSECONDS_PER_SECOND = 1000 * 1000 * 1000;
constexpr int CANCELLATION_CHECKS_PER_SECOND = 10;

typedef struct waiter {
    TAILQ_ENTRY(waiter) link;
} waiter;

struct request_queue {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    int capacity, request_count;
    struct {
        TAILQ_HEAD(, waiter) waiters;
        int free_slot_count;
    } slots[SLOT_TYPE_COUNT];
    int idle_count, max_idle_count;
    nine_reader *idle_readers[]; // a stack, so that a lightly loaded server reuses one reader
};

// The pool can hold a reader for every slot: one for each paused multi-page job, and one for each
// running job.
request_queue *queue_new(int worker_count, int max_waiting_count)
{
    request_queue *queue =
        calloc(1, sizeof *queue + SLOT_TYPE_COUNT * (size_t)worker_count * sizeof(nine_reader *));
    if (!queue)
        return nullptr;
    pthread_mutex_init(&queue->lock, nullptr);
    pthread_cond_init(&queue->changed, nullptr);
    queue->capacity = worker_count + max_waiting_count;
    queue->max_idle_count = SLOT_TYPE_COUNT * worker_count;
    for (int type = 0; type < SLOT_TYPE_COUNT; type++) {
        TAILQ_INIT(&queue->slots[type].waiters);
        queue->slots[type].free_slot_count = worker_count;
    }
    return queue;
}

void queue_free(request_queue *queue)
{
    if (!queue)
        return;
    for (int i = 0; i < queue->idle_count; i++)
        nine_reader_free(queue->idle_readers[i]);
    pthread_cond_destroy(&queue->changed);
    pthread_mutex_destroy(&queue->lock);
    free(queue);
}

bool queue_admit_request(request_queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    bool is_admitted = queue->request_count < queue->capacity;
    queue->request_count += is_admitted;
    pthread_mutex_unlock(&queue->lock);
    return is_admitted;
}

void queue_remove_request(request_queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    queue->request_count--;
    pthread_mutex_unlock(&queue->lock);
}

bool queue_is_empty(request_queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    bool is_empty = queue->request_count == 0;
    pthread_mutex_unlock(&queue->lock);
    return is_empty;
}

// Waits until the queue changes or a cancellation check is due. `queue->lock` must be held.
static void wait_for_change(request_queue *queue)
{
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_nsec += NANOSECONDS_PER_SECOND / CANCELLATION_CHECKS_PER_SECOND;
    deadline.tv_sec += deadline.tv_nsec / NANOSECONDS_PER_SECOND;
    deadline.tv_nsec %= NANOSECONDS_PER_SECOND;
    pthread_cond_clockwait(&queue->changed, &queue->lock, CLOCK_MONOTONIC, &deadline);
}

bool queue_acquire_slot(request_queue *queue, slot_type type,
                        const cancellation_token *cancellation)
{
    waiter self;
    bool is_acquired = true;
    pthread_mutex_lock(&queue->lock);
    TAILQ_INSERT_TAIL(&queue->slots[type].waiters, &self, link);
    while (is_acquired && (TAILQ_FIRST(&queue->slots[type].waiters) != &self ||
                           queue->slots[type].free_slot_count == 0)) {
        wait_for_change(queue);
        pthread_mutex_unlock(&queue->lock);
        is_acquired = !is_cancelled(cancellation);
        pthread_mutex_lock(&queue->lock);
    }
    TAILQ_REMOVE(&queue->slots[type].waiters, &self, link);
    queue->slots[type].free_slot_count -= is_acquired;
    pthread_cond_broadcast(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
    return is_acquired;
}

void queue_release_slot(request_queue *queue, slot_type type)
{
    pthread_mutex_lock(&queue->lock);
    queue->slots[type].free_slot_count++;
    pthread_cond_broadcast(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
}

nine_reader *queue_borrow_reader(request_queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    nine_reader *reader = queue->idle_count ? queue->idle_readers[--queue->idle_count] : nullptr;
    pthread_mutex_unlock(&queue->lock);
    return reader ? reader : nine_reader_new();
}

void queue_return_reader(request_queue *queue, nine_reader *reader)
{
    pthread_mutex_lock(&queue->lock);
    const bool is_kept = queue->idle_count < queue->max_idle_count;
    if (is_kept)
        queue->idle_readers[queue->idle_count++] = reader;
    pthread_mutex_unlock(&queue->lock);
    if (!is_kept)
        nine_reader_free(reader);
}
