// Collects a request's body in memory. A function that returns false has set the response.
#ifndef NINE_APPS_SERVER_UPLOAD_H
#define NINE_APPS_SERVER_UPLOAD_H

#include "apps/server/form.h"
#include "apps/server/request_params.h"

typedef struct {
    char *bytes; // the file: the whole body, or the file part of a form
    size_t size, capacity;
    size_t received_size;   // of the body so far
    form_parser *form;      // nullptr unless the body is a form
    request_params *params; // receives the form's fields
} upload;

// Checks that the headers announce neither too large a body nor an unsupported encoding.
bool upload_check_headers(const http_request *request, http_response *response);

// Checks the headers and prepares `body`, which must be zeroed. `body` must not move afterwards,
// and later calls must pass the same `response`.
bool upload_begin(upload *body, const mhd_functions *mhd, struct MHD_Connection *connection,
                  const http_request *request, request_params *params, http_response *response);

// Adds the next chunk of the body. Fails if the total exceeds 64 MB.
bool upload_append(upload *body, const char *bytes, size_t size, http_response *response);

// Call once, after the last chunk. Fails for an incomplete form.
bool upload_finish(upload *body);

void upload_free(upload *body);

#endif
