// HTTP requests and responses as plain data, so that the routes do not depend on libmicrohttpd.
#ifndef NINE_APPS_SERVER_HTTP_H
#define NINE_APPS_SERVER_HTTP_H

#include "ninesight.h"

#include <sys/types.h>

constexpr int HTTP_OK = 200;
constexpr int HTTP_BAD_REQUEST = 400;
constexpr int HTTP_UNAUTHORIZED = 401;
constexpr int HTTP_FORBIDDEN = 403;
constexpr int HTTP_NOT_FOUND = 404;
constexpr int HTTP_METHOD_NOT_ALLOWED = 405;
constexpr int HTTP_CONTENT_TOO_LARGE = 413;
constexpr int HTTP_UNSUPPORTED_MEDIA_TYPE = 415;
constexpr int HTTP_INTERNAL_SERVER_ERROR = 500;
constexpr int HTTP_SERVICE_UNAVAILABLE = 503;

constexpr int MAX_PARAMETERS = 128;
constexpr int MAX_FIELD_SIZE = 64 << 10; // in bytes: of one form field, and of all corrections

typedef struct {
    const char *name, *value;
} http_parameter;

typedef struct {
    const char *method, *path;
    http_parameter parameters[MAX_PARAMETERS];
    int parameter_count;       // may exceed MAX_PARAMETERS; only that many are stored
    const char *nul_parameter; // the name of a query parameter with a NUL byte, or nullptr
    size_t content_length;     // from Content-Length; 0 for a chunked body
    // Headers; nullptr where absent.
    const char *host, *origin, *authorization, *accept, *content_type, *content_encoding, *password;
} http_request;

// A response body that is generated while it is sent.
typedef struct {
    // Returns the number of bytes written, 0 at the end, or -1 on failure.
    ssize_t (*read)(void *context, char *bytes, size_t capacity);
    void (*close)(void *context);
    void *context;
} http_stream;

typedef struct {
    unsigned status; // 0 until the response is set
    const char *content_type;
    char header_name[32], header_value[256]; // one additional header, or empty
    char *body;                              // from malloc(); unused if `stream.read` is set
    size_t size;
    http_stream stream;
} http_response;

// Returns the text after `prefix`, ignoring case. Returns nullptr if the header `value` is nullptr
// or does not start with `prefix`.
const char *skip_header_prefix(const char *value, const char *prefix);

// Sets status 200 with a copy of `size` bytes, or status 503 if out of memory. `content_type` must
// be a static string.
void response_set_body(http_response *response, const char *content_type, const void *bytes,
                       size_t size);

// Replaces `response` with `status` and the JSON body {"error": code, "message": ...}. This and the
// other set_*_response() functions return false, so that a failed check can return their result.
[[gnu::format(printf, 4, 5)]] bool set_error_response(http_response *response, unsigned status,
                                                      const char *code, const char *format, ...);

// Status 503.
bool set_out_of_memory_response(http_response *response);

// Status 405. `allowed_methods` is the value of the Allow header.
bool set_method_not_allowed_response(http_response *response, const char *allowed_methods);

// Status 413 and 400, for the query parameter or form field `name`.
bool set_field_too_large_response(http_response *response, const char *name);
bool set_nul_byte_response(http_response *response, const char *name);

// Sets the status and error code that correspond to the library's `error_code`.
bool set_library_error_response(http_response *response, nine_error error_code,
                                const char *message);

// Sets the additional header, replacing any earlier one. `name` and `value` are copied.
void response_set_header(http_response *response, const char *name, const char *value);

// Frees the body or closes the stream, and zeroes `response`.
void response_free(http_response *response);

#endif
