// Matches header values, and builds successful and error responses.
#include "apps/server/http.h"

#include "core/base/json_writer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

constexpr int MAX_MESSAGE_SIZE = 512;

const char *skip_header_prefix(const char *value, const char *prefix)
{
    const size_t length = strlen(prefix);
    return value && strncasecmp(value, prefix, length) == 0 ? value + length : nullptr;
}

void response_set_body(http_response *response, const char *content_type, const void *bytes,
                       size_t size)
{
    char *body = malloc(size + 1);
    if (!body) {
        set_out_of_memory_response(response);
        return;
    }
    memcpy(body, bytes, size);
    response->status = HTTP_OK;
    response->content_type = content_type;
    response->body = body;
    response->size = size;
}

bool set_error_response(http_response *response, unsigned status, const char *code,
                        const char *format, ...)
{
    char message[MAX_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    response_free(response);
    response->status = status;
    response->content_type = "application/json";
    json_writer writer = {.stream = open_memstream(&response->body, &response->size)};
    if (writer.stream) {
        json_begin(&writer, nullptr, '{');
        json_write_string(&writer, "error", code);
        json_write_string(&writer, "message", message);
        json_end(&writer, '}');
        fclose(writer.stream);
    }
    if (status == HTTP_SERVICE_UNAVAILABLE)
        response_set_header(response, "Retry-After", "1");
    if (status == HTTP_UNAUTHORIZED)
        response_set_header(response, "WWW-Authenticate", "Bearer");
    return false;
}

bool set_out_of_memory_response(http_response *response)
{
    return set_error_response(response, HTTP_SERVICE_UNAVAILABLE, "busy",
                              "the server is out of memory: try again");
}

bool set_method_not_allowed_response(http_response *response, const char *allowed_methods)
{
    set_error_response(response, HTTP_METHOD_NOT_ALLOWED, "wrong-method",
                       "this path accepts only %s", allowed_methods);
    response_set_header(response, "Allow", allowed_methods);
    return false;
}

bool set_field_too_large_response(http_response *response, const char *name)
{
    return set_error_response(response, HTTP_CONTENT_TOO_LARGE, "too-large",
                              "'%.40s' exceeds the limit of %d kB", name, MAX_FIELD_SIZE >> 10);
}

bool set_nul_byte_response(http_response *response, const char *name)
{
    return set_error_response(response, HTTP_BAD_REQUEST, "bad-request",
                              "'%.40s' must not contain a NUL byte", name);
}

bool set_library_error_response(http_response *response, nine_error error_code, const char *message)
{
    switch (error_code) {
    case NINE_ERROR_USAGE:
        return set_error_response(response, HTTP_BAD_REQUEST, "bad-request", "%s", message);
    case NINE_ERROR_NO_GRID:
        return set_error_response(response, HTTP_BAD_REQUEST, "no-grid", "%s", message);
    case NINE_ERROR_PASSWORD:
        return set_error_response(
            response, HTTP_BAD_REQUEST, "password",
            "the file is encrypted: send its password as the header Ninesight-Password");
    case NINE_ERROR_LIMIT:
        return set_error_response(response, HTTP_CONTENT_TOO_LARGE, "too-large", "%s", message);
    case NINE_ERROR_FORMAT:
    case NINE_ERROR_MISSING:
        return set_error_response(response, HTTP_UNSUPPORTED_MEDIA_TYPE, "unsupported-type", "%s",
                                  message);
    case NINE_ERROR_MEMORY:
        return set_out_of_memory_response(response);
    default:
        return set_error_response(response, HTTP_INTERNAL_SERVER_ERROR, "failed", "%s", message);
    }
}

void response_set_header(http_response *response, const char *name, const char *value)
{
    snprintf(response->header_name, sizeof response->header_name, "%s", name);
    snprintf(response->header_value, sizeof response->header_value, "%s", value);
}

void response_free(http_response *response)
{
    if (response->stream.close)
        response->stream.close(response->stream.context);
    free(response->body);
    *response = (http_response){};
}
