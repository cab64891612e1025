// Spawns a Poppler program, collects its output and enforces the timeout.
#include "host/pdf/poppler.h"

#include "host/os/clock.h"
#include "host/os/environment.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr int DEFAULT_TIMEOUT_SECONDS = 30;
constexpr int MAX_TIMEOUT_SECONDS = 24 * 60 * 60;
constexpr int EXIT_POLL_MICROSECONDS = 200;
constexpr int CANCELLATION_POLL_MILLISECONDS = 100;

static int get_timeout_seconds(void)
{
    const char *setting = getenv("NINESIGHT_RENDER_SECONDS");
    long seconds = setting ? strtol(setting, nullptr, 10) : 0;
    return seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS ? (int)seconds : DEFAULT_TIMEOUT_SECONDS;
}

static int64_t get_monotonic_milliseconds(void)
{
    return (int64_t)(1000 * get_monotonic_time());
}

// Returns `environ` without PASSWORD_VARIABLE, or nullptr if out of memory. Free only the array.
static char **copy_environment_without_password(void)
{
    size_t variable_count = 0;
    while (environ && environ[variable_count])
        variable_count++;
    char **environment = calloc(variable_count + 1, sizeof *environment);
    for (size_t i = 0, copied_count = 0; environment && i < variable_count; i++)
        if (strncmp(environ[i], PASSWORD_VARIABLE "=", strlen(PASSWORD_VARIABLE "=")) != 0)
            environment[copied_count++] = environ[i];
    return environment;
}

// Starts `command` with `descriptors` as its standard input, output and error, and with no signals
// blocked. Returns 0 or an errno value.
static int spawn_program(const char *const command[], const int descriptors[3], pid_t *child)
{
    char **environment = copy_environment_without_password();
    if (!environment)
        return ENOMEM;
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t empty_mask;
    sigemptyset(&empty_mask);
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &empty_mask);
    int error_number = posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    for (int i = 0; i < 3 && !error_number; i++)
        error_number = posix_spawn_file_actions_adddup2(&actions, descriptors[i], i);
    if (!error_number)
        error_number = posix_spawnp(child, command[0], &actions, &attributes,
                                    (char *const *)command, environment);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    free(environment);
    return error_number;
}

// Reads the child's standard error until it is closed, `deadline` passes or the call is cancelled.
static void read_error_output(int pipe_descriptor, int64_t deadline,
                              const cancellation_token *cancellation, poppler_result *result)
{
    struct pollfd poll_request = {.fd = pipe_descriptor, .events = POLLIN};
    size_t length = 0;
    for (int64_t remaining_milliseconds;
         (remaining_milliseconds = deadline - get_monotonic_milliseconds()) > 0 &&
         !poll_cancellation(cancellation);) {
        if (poll(&poll_request, 1,
                 remaining_milliseconds < CANCELLATION_POLL_MILLISECONDS
                     ? (int)remaining_milliseconds
                     : CANCELLATION_POLL_MILLISECONDS) <= 0)
            continue;
        char chunk[sizeof result->error_output];
        ssize_t read_size = read(pipe_descriptor, chunk, sizeof chunk);
        if (read_size <= 0)
            return;
        size_t free_size = sizeof result->error_output - 1 - length;
        size_t copy_size = (size_t)read_size < free_size ? (size_t)read_size : free_size;
        memcpy(result->error_output + length, chunk, copy_size);
        length += copy_size;
    }
}

// Reaps `child`. Returns false if it was killed because of `deadline` or cancellation.
static bool wait_for_exit(pid_t child, int64_t deadline, const cancellation_token *cancellation,
                          poppler_result *result)
{
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (get_monotonic_milliseconds() >= deadline || poll_cancellation(cancellation)) {
            kill(child, SIGKILL);
            TEMP_FAILURE_RETRY(waitpid(child, nullptr, 0));
            return false;
        }
        usleep(EXIT_POLL_MICROSECONDS);
    }
    result->succeeded = status == 0;
    return true;
}

[[nodiscard]] static nine_error run_with_output_file(const char *const command[],
                                                     int pdf_descriptor, int output_descriptor,
                                                     const cancellation_token *cancellation,
                                                     poppler_result *result, error_info *error)
{
    int error_pipe[2];
    if (pipe2(error_pipe, O_CLOEXEC) != 0)
        return set_error(error, NINE_ERROR_READ, "cannot run %s: %s", command[0], strerror(errno));
    pid_t child = 0;
    int error_number =
        spawn_program(command, (int[]){pdf_descriptor, output_descriptor, error_pipe[1]}, &child);
    close(error_pipe[1]);
    int timeout_seconds = get_timeout_seconds();
    int64_t deadline = get_monotonic_milliseconds() + (int64_t)timeout_seconds * 1000;
    if (!error_number)
        read_error_output(error_pipe[0], deadline, cancellation, result);
    close(error_pipe[0]);
    if (error_number == ENOENT)
        return set_error(error, NINE_ERROR_MISSING,
                         "reading a PDF requires %s: install poppler-utils", command[0]);
    if (error_number)
        return set_error(error, NINE_ERROR_READ, "cannot run %s: %s", command[0],
                         strerror(error_number));
    const bool has_exited = wait_for_exit(child, deadline, cancellation, result);
    if (check_cancellation(cancellation, error))
        return NINE_ERROR_LIMIT;
    if (!has_exited)
        return set_error(
            error, NINE_ERROR_LIMIT,
            "%s timed out after %d s: set NINESIGHT_RENDER_SECONDS to raise the timeout",
            command[0], timeout_seconds);
    return NINE_OK;
}

// Appends a zero byte to the output file and maps it as `result->output`.
[[nodiscard]] static nine_error map_output(int output_descriptor, poppler_result *result,
                                           error_info *error)
{
    off_t size = lseek(output_descriptor, 0, SEEK_END);
    if (size < 0 || write(output_descriptor, "", 1) != 1)
        return set_allocation_error(error, 0, "Poppler's output");
    void *bytes =
        mmap(nullptr, (size_t)size + 1, PROT_READ, MAP_SHARED | MAP_POPULATE, output_descriptor, 0);
    if (bytes == MAP_FAILED)
        return set_allocation_error(error, 0, "Poppler's output");
    result->output = bytes;
    result->output_size = (size_t)size;
    return NINE_OK;
}

nine_error poppler_run(const char *const command[], int pdf_descriptor,
                       const cancellation_token *cancellation, poppler_result *result,
                       error_info *error)
{
    *result = (poppler_result){};
    int output_descriptor = memfd_create("ninesight", MFD_CLOEXEC);
    if (output_descriptor < 0)
        return set_error(error, NINE_ERROR_READ, "cannot run %s: %s", command[0], strerror(errno));
    nine_error error_code = run_with_output_file(command, pdf_descriptor, output_descriptor,
                                                 cancellation, result, error);
    if (!error_code)
        error_code = map_output(output_descriptor, result, error);
    close(output_descriptor);
    return error_code;
}

void poppler_free_result(poppler_result *result)
{
    if (result->output)
        munmap(result->output, result->output_size + 1);
    result->output = nullptr;
}
