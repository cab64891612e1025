// Admission control and scheduling. A request is admitted before its body is read, which bounds the
// memory for uploads. It then waits for a worker slot, which bounds CPU use. A multi-page job
// releases its worker slot after each page, so a photo waits for at most one page; it holds a
// multi-page slot until it ends, which bounds the number of open documents. All functions except
// queue_free() are thread-safe.
#ifndef NINE_APPS_SERVER_QUEUE_H
#define NINE_APPS_SERVER_QUEUE_H

#include "core/base/cancellation.h"

typedef struct request_queue request_queue;

// There are `worker_count` slots of each type.
typedef enum : uint8_t { SLOT_WORKER, SLOT_MULTI_PAGE, SLOT_TYPE_COUNT } slot_type;

// Creates a queue that admits `worker_count + max_waiting_count` requests. Returns nullptr if out
// of memory.
request_queue *queue_new(int worker_count, int max_waiting_count);

// Frees `queue`, which may be nullptr. Every borrowed reader must have been returned.
void queue_free(request_queue *queue);

// Returns false if the queue is full. Otherwise, call queue_remove_request() when the request ends.
bool queue_admit_request(request_queue *queue);
void queue_remove_request(request_queue *queue);
bool queue_is_empty(request_queue *queue);

// Acquires a slot of `type`, in order of arrival. While it waits, it polls `cancellation` several
// times a second. Returns false, without a slot, if that is cancelled.
bool queue_acquire_slot(request_queue *queue, slot_type type,
                        const cancellation_token *cancellation);
void queue_release_slot(request_queue *queue, slot_type type);

// Returns an idle reader or a new one, or nullptr if out of memory.
nine_reader *queue_borrow_reader(request_queue *queue);
void queue_return_reader(request_queue *queue, nine_reader *reader);

#endif
