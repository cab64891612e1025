// libmicrohttpd's callbacks, which take a request from its headers to the end of its response. The
// `context` of each is the server_context.
#ifndef NINE_APPS_SERVER_CONNECTION_H
#define NINE_APPS_SERVER_CONNECTION_H

#include "apps/server/access_control.h"
#include "apps/server/mhd.h"
#include "apps/server/task.h"
#include "apps/server/timeout_monitor.h"

#include <stdatomic.h>

// The state that all connections share.
typedef struct {
    mhd_functions mhd;
    access_control access;
    task_scheduler scheduler;
    timeout_monitor timeouts;
    atomic_bool is_draining; // set at shutdown: new API requests get status 503
} server_context;

// Called when a connection opens and when it closes. `*state` holds its client_timer.
void handle_connection_event(void *context, struct MHD_Connection *connection, void **state,
                             enum MHD_ConnectionNotificationCode event);

// Called once with the headers, then for each chunk of the body, and last with a `*chunk_size` of
// 0. `*state` holds the state of the request.
enum MHD_Result handle_request(void *context, struct MHD_Connection *connection, const char *path,
                               const char *method, const char *version, const char *chunk,
                               size_t *chunk_size, void **state);

// Called when the response has been sent or the client has disconnected. Frees `*state`.
void handle_request_completion(void *context, struct MHD_Connection *connection, void **state,
                               enum MHD_RequestTerminationCode termination_code);

#endif
