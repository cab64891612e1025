// Fuzzes the multipart form parser. The first line of the input is the Content-Type, and the
// remainder is the body. The post processor needs a connection, so the header is sent to a daemon
// through a socket pair.
#include "apps/server/form.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

constexpr int MAX_CHUNK_SIZE = 97;
constexpr int MAX_CONTENT_TYPE_LENGTH = 1000;

typedef struct {
    mhd_functions mhd;
    const char *body;
    size_t body_size, file_size;
    bool has_later_parameter; // the Content-Type continues after its boundary
} fuzz_case;

// Aborts unless `bytes` come from the body. With a later parameter, the boundary filter rewrites
// delimiters, and a malformed form can have one inside a part, so the check does not apply.
static void check_is_from_body(const fuzz_case *input, const char *bytes, size_t size)
{
    if (!input->has_later_parameter && (input->file_size > input->body_size ||
                                        !memmem(input->body, input->body_size, bytes, size)))
        abort();
}

static bool append_file(void *context, const char *bytes, size_t size, http_response *)
{
    fuzz_case *input = context;
    input->file_size += size;
    check_is_from_body(input, bytes, size);
    return true;
}

static bool accepts_field(void *, const char *name)
{
    return strlen(name) < strlen("corrections");
}

static bool set_field(void *context, http_parameter field, http_response *)
{
    const fuzz_case *input = context;
    const size_t size = strlen(field.value);
    if (!size || size > MAX_FIELD_SIZE)
        abort();
    check_is_from_body(input, field.value, size);
    return true;
}

static enum MHD_Result parse_body(void *context, struct MHD_Connection *connection, const char *,
                                  const char *, const char *, const char *, size_t *chunk_size,
                                  void **)
{
    *chunk_size = 0;
    fuzz_case *input = context;
    const char *content_type =
        input->mhd.MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Content-Type");
    if (!content_type)
        return MHD_NO;
    const char *boundary = strstr(content_type, "boundary=");
    input->has_later_parameter = boundary && strchr(boundary, ';');
    http_response response = {};
    form_parser *form =
        form_new(&input->mhd, connection, content_type,
                 (form_handler){append_file, accepts_field, set_field, input}, &response);
    bool is_accepted = form != nullptr;
    const size_t step = 1 + input->body_size % MAX_CHUNK_SIZE;
    for (size_t offset = 0; is_accepted && offset < input->body_size; offset += step) {
        const size_t remaining_size = input->body_size - offset;
        is_accepted =
            form_append(form, input->body + offset, remaining_size < step ? remaining_size : step);
    }
    is_accepted = is_accepted && form_finish(form);
    if (is_accepted ? response.status || !input->file_size : !response.status)
        abort();
    form_free(form);
    response_free(&response);
    return MHD_NO;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const names[] = {MHD_FUNCTIONS(LAZY_NAME) nullptr};
    static const char *const daemon_names[] = {"MHD_add_connection", "MHD_run", nullptr};
    const char *text = (const char *)data, *line_end = memchr(text, '\n', size);
    if (!line_end || line_end - text > MAX_CONTENT_TYPE_LENGTH)
        return 0;
    fuzz_case input = {.body = line_end + 1, .body_size = size - (size_t)(line_end + 1 - text)};
    struct {
        LAZY_POINTER(MHD_add_connection) LAZY_POINTER(MHD_run)
    } functions;
    error_info error;
    int sockets[2];
    if (lazy_load(SONAME_MICROHTTPD, names, &input.mhd, &error) ||
        lazy_load(SONAME_MICROHTTPD, daemon_names, &functions, &error) ||
        socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) != 0)
        abort();
    dprintf(sockets[0], "POST / HTTP/1.0\r\nContent-Type: %.*s\r\n\r\n", (int)(line_end - text),
            text);
    struct MHD_Daemon *daemon = input.mhd.MHD_start_daemon(
        MHD_USE_NO_LISTEN_SOCKET, 0, nullptr, nullptr, parse_body, &input, MHD_OPTION_END);
    const struct sockaddr address = {.sa_family = AF_UNIX};
    if (!daemon || !functions.MHD_add_connection(daemon, sockets[1], &address, sizeof address))
        abort();
    functions.MHD_run(daemon);
    input.mhd.MHD_stop_daemon(daemon);
    close(sockets[0]);
    return 0;
}
