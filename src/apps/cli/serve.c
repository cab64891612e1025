// The serve command: runs the HTTP server until SIGINT or SIGTERM.
#include "apps/cli/arguments.h"
#include "apps/cli/password.h"
#include "apps/cli/qr.h"
#include "apps/cli/terminal.h"
#include "apps/server/server.h"
#include "host/os/cores.h"

#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

constexpr int DEFAULT_PORT = 8981;
constexpr int DEFAULT_QUEUE_LENGTH = 16;
constexpr int DEFAULT_TIMEOUT_SECONDS = 10;
constexpr int MAX_PORT = 65535;
constexpr int MAX_JOBS = 64;
constexpr int MAX_QUEUE_LENGTH = 256;
constexpr int MAX_TIMEOUT_SECONDS = 3600;
constexpr int DEFAULT_TIME_LIMIT_SECONDS = 600;
constexpr int MAX_TIME_LIMIT_SECONDS = 24 * 3600;
constexpr int TICKS_PER_SECOND = 10;
constexpr int MALLOC_MMAP_THRESHOLD = 256 << 10;

// Seconds after a stop signal. Container runtimes send SIGKILL after 10 s, so both are shorter.
constexpr int CANCEL_DELAY = 3;
constexpr int DISCONNECT_DELAY = 5;

static bool parse_server_options(const arguments *args, server_options *options)
{
    const int core_count = count_cores();
    // At least two, so that a long book does not block a photo.
    int64_t jobs = core_count < 2 ? 2 : core_count > MAX_JOBS ? MAX_JOBS : core_count;
    int64_t port = DEFAULT_PORT, queue = DEFAULT_QUEUE_LENGTH, timeout = DEFAULT_TIMEOUT_SECONDS;
    int64_t time_limit = DEFAULT_TIME_LIMIT_SECONDS;
    if (!parse_integer_option(args, "port", 0, MAX_PORT, &port) ||
        !parse_integer_option(args, "jobs", 1, MAX_JOBS, &jobs) ||
        !parse_integer_option(args, "queue", 0, MAX_QUEUE_LENGTH, &queue) ||
        !parse_integer_option(args, "timeout", 1, MAX_TIMEOUT_SECONDS, &timeout) ||
        !parse_integer_option(args, "time-limit", 1, MAX_TIME_LIMIT_SECONDS, &time_limit))
        return false;
    *options = (server_options){.host = get_option_value(args, "host"),
                                .port = (int)port,
                                .lan = has_option(args, "lan"),
                                .worker_count = (int)jobs,
                                .max_waiting_count = (int)queue,
                                .timeout_seconds = (int)timeout,
                                .time_limit_seconds = (int)time_limit};
    return true;
}

// Writes the value of each use of the option `name` to `values`, and returns their number.
static int list_option_values(const arguments *args, const char *name, const char **values)
{
    int count = 0;
    for (int i = 0; i < args->option_count; i++)
        if (!strcmp(args->options[i].option->name, name))
            values[count++] = args->options[i].value;
    return count;
}

[[nodiscard]] static nine_error start_server(const arguments *args, server_options options,
                                             server **instance, error_info *error)
{
    const char **values = calloc((size_t)args->option_count + 1, sizeof *values);
    if (!values)
        return set_out_of_memory_error(error);
    options.origins = values;
    options.origin_count = list_option_values(args, "allow-origin", values);
    options.host_names = values + options.origin_count;
    options.host_name_count = list_option_values(args, "allow-host", values + options.origin_count);
    nine_error error_code = server_start(&options, instance, error);
    free(values);
    return error_code;
}

// By default, glibc would retain the memory of a freed image in each connection thread's arena.
static void limit_retained_memory(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, MALLOC_MMAP_THRESHOLD);
    mallopt(M_ARENA_MAX, 2);
#endif
}

static void print_server_url(const server *instance, bool has_fixed_token)
{
    puts(server_get_url(instance));
    fflush(stdout);
    if (has_fixed_token) {
        fputs("To open the page, append #token= and the token. Ctrl-C stops the server.\n", stderr);
        return;
    }
    if (!server_has_token(instance)) {
        fputs("Open it in a browser; for a phone, use --lan. Ctrl-C stops the server.\n", stderr);
        return;
    }
    error_info error;
    if (qr_draw(stderr, server_get_url(instance), is_color_enabled(stderr), &error))
        print_diagnostic("no QR code", "%s", error.message);
    fputs("Open it on a phone on the same network. Ctrl-C stops the server.\n", stderr);
}

// Runs the server's periodic checks, then waits one tick. Returns whether one of `signals` arrived.
static bool run_tick(server *instance, const sigset_t *signals)
{
    static const struct timespec TICK = {.tv_nsec = 1000000000 / TICKS_PER_SECOND};
    server_disconnect_expired_clients(instance);
    return sigtimedwait(signals, nullptr, &TICK) > 0;
}

static void serve_until_signal(server *instance, const sigset_t *signals)
{
    while (!run_tick(instance, signals))
        continue;
    run_tick(instance, signals); // lets requests that have just arrived enter the queue
    server_drain(instance);
    for (int tick = 0; !server_is_idle(instance); tick++) {
        if (tick == TICKS_PER_SECOND)
            fputs("Finishing the requests in progress; Ctrl-C aborts them.\n", stderr);
        if (tick == CANCEL_DELAY * TICKS_PER_SECOND)
            server_cancel_requests(instance);
        if (tick == DISCONNECT_DELAY * TICKS_PER_SECOND)
            server_disconnect_clients(instance);
        if (run_tick(instance, signals))
            _exit(EXIT_IO_ERROR);
    }
}

static exit_status run_serve(const arguments *args)
{
    server_options options;
    if (!parse_server_options(args, &options))
        return EXIT_USAGE;
    char *token = nullptr;
    const exit_status status = resolve_secret(args, "token", "token-file", nullptr, &token);
    if (status)
        return status;
    options.token = token;
    limit_retained_memory();

    // Blocked before any thread starts, so that only run_tick() receives them.
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);

    server *instance = nullptr;
    error_info error;
    nine_error error_code = start_server(args, options, &instance, &error);
    const bool has_fixed_token = token;
    free(token);
    if (error_code == NINE_ERROR_USAGE)
        return print_usage_error(args, "%s", error.message);
    if (error_code)
        return print_diagnostic(nullptr, "%s", error.message);
    print_server_url(instance, has_fixed_token);
    serve_until_signal(instance, &signals);
    server_free(instance);
    return EXIT_OK;
}

const command serve_command = {
    .name = "serve",
    .summary = "serve the web app and the HTTP API",
    .example = "ninesight serve --lan",
    .options =
        (const option[]){
            {"lan", 0, nullptr,
             "listen on the local network, require a token, and print a QR code"},
            {"host", 0, "ADDRESS", "listen on ADDRESS (default: 127.0.0.1)"},
            {"port", 0, "N", "listen on port N; 0 selects a free port (default: 8981)"},
            {"allow-origin", 0, "ORIGIN",
             "allow cross-origin requests from ORIGIN; may be repeated"},
            {"allow-host", 0, "NAME", "accept NAME in the Host header; may be repeated"},
            {"token", 0, "TEXT", "require this token; other users can see it in ps"},
            {"token-file", 0, "FILE", "require the token on the first line of FILE"},
            {"jobs", 'j', "N", "process N pages concurrently (default: one per core, at least 2)"},
            {"queue", 0, "N", "queue up to N further requests, and reject the rest (default: 16)"},
            {"timeout", 0, "SECONDS", "disconnect a client that stalls for SECONDS (default: 10)"},
            {"time-limit", 0, "SECONDS",
             "cancel a request after SECONDS of processing (default: 600)"},
            {},
        },
    .run = run_serve,
};
