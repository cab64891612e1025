// Parses a multipart form (RFC 7578) as it arrives, with libmicrohttpd's post processor.
#ifndef NINE_APPS_SERVER_FORM_H
#define NINE_APPS_SERVER_FORM_H

#include "apps/server/http.h"
#include "apps/server/mhd.h"

// Receives the parts of a form. A callback that fails sets `response` and returns false.
typedef struct {
    bool (*append_file)(void *context, const char *bytes, size_t size, http_response *response);
    // If this returns false, the field is skipped, whatever its content.
    bool (*accepts_field)(void *context, const char *name);
    // `field.value` is not empty, has no NUL byte, and has at most MAX_FIELD_SIZE bytes.
    bool (*set_field)(void *context, http_parameter field, http_response *response);
    void *context;
} form_handler;

typedef struct form_parser form_parser;

// Creates a parser for the body of `connection`, whose Content-Type header is `content_type`. On
// failure, returns nullptr and sets `response`. When the functions below return false, they have
// set the same `response`.
form_parser *form_new(const mhd_functions *mhd, struct MHD_Connection *connection,
                      const char *content_type, form_handler handler, http_response *response);

// Parses the next chunk of the body.
bool form_append(form_parser *form, const char *bytes, size_t size);

// Call once, after the last chunk. Fails unless the form is complete and has exactly one file.
bool form_finish(form_parser *form);

// `form` may be nullptr.
void form_free(form_parser *form);

#endif
