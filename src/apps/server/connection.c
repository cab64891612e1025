// The lifecycle of a request: admission, upload, response and cleanup.
#include "apps/server/connection.h"

#include "apps/server/assets.h"
#include "apps/server/routes.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>

constexpr int TRANSFER_BLOCK_SIZE = 32 << 10;

// The state of one request, from its headers to the last byte of its response.
typedef struct {
    client_timer *timer;
    request_params params;
    upload body;
    http_response response;
    const char *cors_origin; // the allowed cross-origin caller, or nullptr
    bool is_admitted;        // it counts against the queue's capacity
    bool is_body_unread;     // it has a body, but was answered from its headers
} request_state;

static const http_parameter DEFAULT_HEADERS[] = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
     "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"Cache-Control", "no-store"},
    {"Cross-Origin-Opener-Policy", "same-origin"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Referrer-Policy", "no-referrer"},
    {"X-Content-Type-Options", "nosniff"},
    {},
};

static enum MHD_Result store_query_parameter(void *context, enum MHD_ValueKind, const char *name,
                                             size_t name_size, const char *value, size_t value_size)
{
    http_request *request = context;
    if (strlen(name) != name_size || (value && strlen(value) != value_size))
        request->nul_parameter = name;
    if (request->parameter_count < MAX_PARAMETERS)
        request->parameters[request->parameter_count] = (http_parameter){name, value ? value : ""};
    request->parameter_count++;
    return MHD_YES;
}

static const char *get_header(const server_context *shared, struct MHD_Connection *connection,
                              const char *name)
{
    return shared->mhd.MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static void read_headers(const server_context *shared, struct MHD_Connection *connection,
                         http_request *request)
{
    const char *content_length = get_header(shared, connection, "Content-Length");
    request->content_length = content_length ? strtoul(content_length, nullptr, 10) : 0;
    request->host = get_header(shared, connection, "Host");
    request->origin = get_header(shared, connection, "Origin");
    request->authorization = get_header(shared, connection, "Authorization");
    request->accept = get_header(shared, connection, "Accept");
    request->content_type = get_header(shared, connection, "Content-Type");
    request->content_encoding = get_header(shared, connection, "Content-Encoding");
    request->password = get_header(shared, connection, "Ninesight-Password");
    shared->mhd.MHD_get_connection_values_n(connection, MHD_GET_ARGUMENT_KIND,
                                            store_query_parameter, request);
}

// Runs every check that needs only the headers. Either sets the response, or admits the request to
// the queue.
static void admit_request(server_context *shared, struct MHD_Connection *connection,
                          const http_request *request, request_state *current)
{
    if (!access_control_check_origin(&shared->access, request, &current->response))
        return;
    current->cors_origin = cors_find_origin(&shared->access.allowed_origins, request->origin);
    if (current->cors_origin && strcmp(request->method, "OPTIONS") == 0) {
        // A CORS preflight request, which carries no token.
        response_set_body(&current->response, "text/plain", "", 0);
        return;
    }
    if (!is_api_path(request->path)) {
        assets_respond(request, &current->response);
        return;
    }
    if (!access_control_check_token(&shared->access, request, &current->response) ||
        !routes_parse_request(request, &current->params, &current->response) ||
        !upload_begin(&current->body, &shared->mhd, connection, request, &current->params,
                      &current->response))
        return;
    current->is_admitted = !shared->is_draining && queue_admit_request(shared->scheduler.queue);
    if (!current->is_admitted)
        set_error_response(&current->response, HTTP_SERVICE_UNAVAILABLE, "busy",
                           "the server is %s: try again in a moment",
                           shared->is_draining ? "stopping" : "busy");
}

static ssize_t read_stream(void *context, [[maybe_unused]] uint64_t position, char *bytes,
                           size_t capacity)
{
    request_state *current = context;
    client_timer_stop(current->timer);
    ssize_t size = current->response.stream.read(current->response.stream.context, bytes, capacity);
    client_timer_restart(current->timer, size > 0 ? (size_t)size : 0);
    if (size < 0)
        return MHD_CONTENT_READER_END_WITH_ERROR;
    return size ? size : MHD_CONTENT_READER_END_OF_STREAM;
}

static bool add_headers(const mhd_functions *mhd, struct MHD_Response *mhd_response,
                        const http_parameter *headers)
{
    for (; headers->name; headers++)
        if (!mhd->MHD_add_response_header(mhd_response, headers->name, headers->value))
            return false;
    return true;
}

static enum MHD_Result send_response(const mhd_functions *mhd, struct MHD_Connection *connection,
                                     request_state *current)
{
    const http_response *response = &current->response;
    struct MHD_Response *mhd_response =
        response->stream.read
            ? mhd->MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, TRANSFER_BLOCK_SIZE,
                                                     read_stream, current, nullptr)
            : mhd->MHD_create_response_from_buffer(response->size, response->body,
                                                   MHD_RESPMEM_PERSISTENT);
    if (!mhd_response)
        return MHD_NO;
    bool has_headers =
        mhd->MHD_add_response_header(mhd_response, "Content-Type", response->content_type);
    has_headers &= add_headers(mhd, mhd_response, DEFAULT_HEADERS);
    if (current->cors_origin)
        has_headers &= mhd->MHD_add_response_header(mhd_response, "Access-Control-Allow-Origin",
                                                    current->cors_origin) &&
                       add_headers(mhd, mhd_response, CORS_HEADERS);
    if (response->header_name[0])
        has_headers &= mhd->MHD_add_response_header(mhd_response, response->header_name,
                                                    response->header_value);
    client_timer_restart(current->timer, response->size);
    enum MHD_Result result =
        has_headers ? mhd->MHD_queue_response(connection, response->status, mhd_response) : MHD_NO;
    mhd->MHD_destroy_response(mhd_response);
    return result;
}

static enum MHD_Result begin_request(server_context *shared, struct MHD_Connection *connection,
                                     http_request *request, void **state)
{
    client_timer *timer =
        shared->mhd.MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)
            ->socket_context;
    request_state *current = timer ? calloc(1, sizeof *current) : nullptr;
    if (!current)
        return MHD_NO;
    *state = current;
    current->timer = timer;
    client_timer_restart(timer, 0);
    read_headers(shared, connection, request);
    admit_request(shared, connection, request, current);
    current->is_body_unread =
        !current->is_admitted &&
        (request->content_length || get_header(shared, connection, "Transfer-Encoding"));
    // Responding now closes the connection, so do it only to avoid receiving an unneeded body.
    return current->is_body_unread ? send_response(&shared->mhd, connection, current) : MHD_YES;
}

enum MHD_Result handle_request(void *context, struct MHD_Connection *connection, const char *path,
                               const char *method, [[maybe_unused]] const char *version,
                               const char *chunk, size_t *chunk_size, void **state)
{
    server_context *shared = context;
    request_state *current = *state;
    if (!current)
        return begin_request(shared, connection, &(http_request){.method = method, .path = path},
                             state);
    if (*chunk_size) {
        // libmicrohttpd cannot respond in the middle of a body, so after an error discard the
        // remainder.
        if (!current->response.status &&
            upload_append(&current->body, chunk, *chunk_size, &current->response))
            client_timer_extend(current->timer, *chunk_size);
        *chunk_size = 0;
        return MHD_YES;
    }
    if (!current->response.status && upload_finish(&current->body)) {
        client_timer_stop(current->timer);
        current->params.socket = current->timer->socket;
        routes_respond(&current->params, &current->body, &shared->scheduler, &current->response);
    }
    return send_response(&shared->mhd, connection, current);
}

// Discards input until the client or the timeout monitor closes the connection. Closing a socket
// with unread data resets it, and a client that is still sending would lose the error response.
static void drain_socket(int socket)
{
    char discarded[TRANSFER_BLOCK_SIZE];
    struct pollfd readable = {.fd = socket, .events = POLLIN};
    shutdown(socket, SHUT_WR);
    while (poll(&readable, 1, -1) > 0 && recv(socket, discarded, sizeof discarded, 0) > 0)
        continue;
}

void handle_request_completion(void *context, struct MHD_Connection *, void **state,
                               enum MHD_RequestTerminationCode termination_code)
{
    server_context *shared = context;
    request_state *current = *state;
    if (!current)
        return;
    response_free(&current->response);
    nine_request_free(current->params.request);
    upload_free(&current->body);
    if (current->is_admitted)
        queue_remove_request(shared->scheduler.queue);
    client_timer_restart(current->timer, 0);
    if (current->is_body_unread && termination_code == MHD_REQUEST_TERMINATED_COMPLETED_OK)
        drain_socket(current->timer->socket);
    free(current);
    *state = nullptr;
}

void handle_connection_event(void *context, struct MHD_Connection *connection, void **state,
                             enum MHD_ConnectionNotificationCode event)
{
    server_context *shared = context;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        int socket =
            shared->mhd.MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)
                ->connect_fd;
        *state = timeout_monitor_add(&shared->timeouts, socket);
    } else if (*state) {
        timeout_monitor_remove(&shared->timeouts, *state);
    }
}
