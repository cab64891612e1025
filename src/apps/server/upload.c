// Buffers an uploaded file, which is the raw body or a part of a multipart form.
#include "apps/server/upload.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

constexpr int MAX_UPLOAD_MEGABYTES = 64;
constexpr int MAX_UPLOAD_BYTES = MAX_UPLOAD_MEGABYTES << 20;
constexpr int INITIAL_CAPACITY = 256 << 10;

static bool set_upload_too_large_response(http_response *response)
{
    return set_error_response(
        response, HTTP_CONTENT_TOO_LARGE, "too-large",
        "the upload exceeds the limit of %d MB: send a smaller file, or use the command line",
        MAX_UPLOAD_MEGABYTES);
}

static bool append_file(void *context, const char *bytes, size_t size, http_response *response)
{
    upload *body = context;
    if (size > body->capacity - body->size) {
        size_t capacity = body->capacity ? body->capacity : INITIAL_CAPACITY;
        while (capacity < body->size + size)
            capacity *= 2;
        char *reallocated = realloc(body->bytes, capacity);
        if (!reallocated)
            return set_out_of_memory_response(response);
        body->bytes = reallocated;
        body->capacity = capacity;
    }
    memcpy(body->bytes + body->size, bytes, size);
    body->size += size;
    return true;
}

static bool accepts_field(void *context, const char *name)
{
    const upload *body = context;
    return request_params_accepts_field(body->params, name);
}

static bool set_field(void *context, http_parameter field, http_response *response)
{
    const upload *body = context;
    return request_params_add_field(body->params, field, response);
}

static bool is_form(const http_request *request)
{
    return skip_header_prefix(request->content_type, "multipart/form-data") != nullptr;
}

bool upload_check_headers(const http_request *request, http_response *response)
{
    if (request->content_length > MAX_UPLOAD_BYTES)
        return set_upload_too_large_response(response);
    const char *encoding = request->content_encoding;
    if (encoding && strcasecmp(encoding, "identity") != 0)
        return set_error_response(response, HTTP_UNSUPPORTED_MEDIA_TYPE, "unsupported-type",
                                  "Content-Encoding is not supported: send the file uncompressed");
    if (skip_header_prefix(request->content_type, "multipart/") && !is_form(request))
        return set_error_response(
            response, HTTP_UNSUPPORTED_MEDIA_TYPE, "unsupported-type",
            "send the file itself as the body, or a multipart/form-data that holds it");
    return true;
}

bool upload_begin(upload *body, const mhd_functions *mhd, struct MHD_Connection *connection,
                  const http_request *request, request_params *params, http_response *response)
{
    if (!upload_check_headers(request, response))
        return false;
    if (!is_form(request))
        return true;
    body->params = params;
    body->form = form_new(mhd, connection, request->content_type,
                          (form_handler){append_file, accepts_field, set_field, body}, response);
    return body->form != nullptr;
}

bool upload_append(upload *body, const char *bytes, size_t size, http_response *response)
{
    if (size > MAX_UPLOAD_BYTES - body->received_size)
        return set_upload_too_large_response(response);
    body->received_size += size;
    return body->form ? form_append(body->form, bytes, size)
                      : append_file(body, bytes, size, response);
}

bool upload_finish(upload *body)
{
    return !body->form || form_finish(body->form);
}

void upload_free(upload *body)
{
    form_free(body->form);
    free(body->bytes);
}
