// The HTTP server: one thread for each connection, and a shared pool of readers.
#ifndef NINE_APPS_SERVER_SERVER_H
#define NINE_APPS_SERVER_SERVER_H

#include "core/base/error.h"

typedef struct {
    const char *host;           // nullptr for loopback, or with `lan` for all interfaces
    int port;                   // 0 selects a free port
    bool lan;                   // require a token even on loopback; other addresses always do
    int worker_count;           // the number of requests that are processed concurrently
    int max_waiting_count;      // the number of further requests that may wait
    int timeout_seconds;        // after which a slow client is disconnected
    int time_limit_seconds;     // the total processing time for one request
    const char *const *origins; // other origins that may call the API
    int origin_count;
    const char *const *host_names; // further names that the Host header may have
    int host_name_count;
    const char *token; // is required instead of a random one; may be nullptr
} server_options;

typedef struct server server;

// Starts listening, and serves requests on background threads. The caller frees `*result` with
// server_free(). `options->host` must outlive the server.
[[nodiscard]] nine_error server_start(const server_options *options, server **result,
                                      error_info *error);

// Returns the URL of the web page, with the token if it is a random one. The server owns the
// string.
const char *server_get_url(const server *instance);
bool server_has_token(const server *instance);

// Disconnects clients that have timed out. Call it several times a second.
void server_disconnect_expired_clients(server *instance);

// Stops accepting requests. Those in progress continue.
void server_drain(server *instance);

// Cancels the requests in progress at their next cancellation point.
void server_cancel_requests(server *instance);

// Closes every connection, which ends uploads and responses in progress.
void server_disconnect_clients(server *instance);

// Whether no API request is waiting or in progress.
bool server_is_idle(server *instance);

// Stops the server's threads and frees it.
void server_free(server *instance);

#endif
