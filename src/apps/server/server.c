// Starts and stops the libmicrohttpd daemon.
#include "apps/server/server.h"

#include "apps/server/address.h"
#include "apps/server/connection.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// libmicrohttpd's buffer for each connection. It must hold a query with 64 kB of corrections.
constexpr int CONNECTION_MEMORY_BYTES = 128 << 10;

struct server {
    server_context shared;
    struct MHD_Daemon *daemon;
    listening_socket listener;
    char url[sizeof "http:///#token=" + MAX_AUTHORITY_SIZE + MAX_TOKEN_LENGTH];
};

[[nodiscard]] static nine_error start_daemon(server *instance, const server_options *options,
                                             error_info *error)
{
    static const char *const names[] = {MHD_FUNCTIONS(LAZY_NAME) nullptr};
    server_context *shared = &instance->shared;
    const char *host = options->host ? options->host : options->lan ? "0.0.0.0" : "127.0.0.1";
    nine_error error_code = lazy_load(SONAME_MICROHTTPD, names, &shared->mhd, error);
    if (!error_code)
        error_code = address_listen(&instance->listener, host, options->port, error);
    if (!error_code)
        error_code = access_control_init(&shared->access, options->host,
                                         options->lan || !instance->listener.is_loopback, error);
    for (int i = 0; !error_code && i < options->origin_count; i++)
        error_code = cors_add_origin(&shared->access.allowed_origins, options->origins[i], error);
    for (int i = 0; !error_code && i < options->host_name_count; i++)
        error_code = access_control_add_host(&shared->access, options->host_names[i], error);
    if (!error_code && options->token)
        error_code = access_control_set_token(&shared->access, options->token, error);
    if (error_code)
        return error_code;
    // Browsers do not send the fragment, so the token appears in no proxy's log. A fixed token is
    // omitted, since it outlives the log of this process.
    const bool shows_token = server_has_token(instance) && !options->token;
    snprintf(instance->url, sizeof instance->url, "http://%s/%s%s", instance->listener.authority,
             shows_token ? "#token=" : "", shows_token ? shared->access.token : "");
    shared->scheduler.queue = queue_new(options->worker_count, options->max_waiting_count);
    if (!shared->scheduler.queue)
        return set_allocation_error(error, 0, "the request queue");
    instance->daemon = shared->mhd.MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, nullptr,
        nullptr, handle_request, shared, MHD_OPTION_LISTEN_SOCKET, instance->listener.socket,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)MAX_CONNECTIONS, MHD_OPTION_CONNECTION_MEMORY_LIMIT,
        (size_t)CONNECTION_MEMORY_BYTES, MHD_OPTION_NOTIFY_COMPLETED, handle_request_completion,
        shared, MHD_OPTION_NOTIFY_CONNECTION, handle_connection_event, shared, MHD_OPTION_END);
    return instance->daemon
               ? NINE_OK
               : set_error(error, NINE_ERROR_MEMORY, "cannot start the server's threads");
}

nine_error server_start(const server_options *options, server **result, error_info *error)
{
    server *instance = calloc(1, sizeof *instance);
    if (!instance)
        return set_allocation_error(error, sizeof *instance, "the server");
    instance->listener.socket = -1;
    instance->shared.scheduler.time_limit_seconds = options->time_limit_seconds;
    instance->shared.timeouts.timeout_seconds = options->timeout_seconds;
    pthread_mutex_init(&instance->shared.timeouts.lock, nullptr);
    nine_error error_code = start_daemon(instance, options, error);
    if (error_code)
        server_free(instance);
    else
        *result = instance;
    return error_code;
}

const char *server_get_url(const server *instance)
{
    return instance->url;
}

bool server_has_token(const server *instance)
{
    return instance->shared.access.token[0] != '\0';
}

void server_disconnect_expired_clients(server *instance)
{
    timeout_monitor_disconnect_expired(&instance->shared.timeouts);
}

void server_drain(server *instance)
{
    if (atomic_exchange(&instance->shared.is_draining, true))
        return;
    instance->shared.mhd.MHD_quiesce_daemon(instance->daemon);
    // The socket must stay open until the daemon stops, but this refuses new connections now.
    shutdown(instance->listener.socket, SHUT_RDWR);
}

void server_cancel_requests(server *instance)
{
    instance->shared.scheduler.is_shutting_down = true;
}

void server_disconnect_clients(server *instance)
{
    timeout_monitor_disconnect_all(&instance->shared.timeouts);
}

bool server_is_idle(server *instance)
{
    return queue_is_empty(instance->shared.scheduler.queue);
}

void server_free(server *instance)
{
    if (instance->daemon) {
        server_drain(instance);
        instance->shared.mhd.MHD_stop_daemon(instance->daemon);
    }
    if (instance->listener.socket >= 0)
        close(instance->listener.socket);
    queue_free(instance->shared.scheduler.queue);
    pthread_mutex_destroy(&instance->shared.timeouts.lock);
    free(instance);
}
