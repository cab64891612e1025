// The parameters of an API request, from its headers, its query and its form fields.
#ifndef NINE_APPS_SERVER_REQUEST_PARAMS_H
#define NINE_APPS_SERVER_REQUEST_PARAMS_H

#include "apps/server/http.h"
#include "core/base/cancellation.h"

constexpr int MAX_PASSWORD_SIZE = 256;

typedef struct route route;

typedef struct {
    const route *route;
    nine_request *request;              // the job's options; the caller calls nine_request_free()
    cancellation_token cancellation;    // polls the task; stored here because a task can move
    bool accepts_json_lines;            // respond with JSON Lines instead of an array
    const char *const *parameter_names; // those that the route accepts; nullptr-terminated
    size_t corrections_size;            // total bytes of `corrections` in the query and the form
    int socket;                         // the client's connection
    char password[MAX_PASSWORD_SIZE];
} request_params;

// Fills `params`, which must be zeroed except for `route`, from the headers and query of `request`.
// `presets` holds alternating names and values of the route's fixed job options, and
// `parameter_names` the names that the query may use; both are nullptr-terminated. On failure, sets
// `response` and returns false.
bool request_params_parse(request_params *params, const http_request *request,
                          const char *const presets[], const char *const parameter_names[],
                          http_response *response);

// Whether a form field is one of the route's parameters, or the password. Other fields are to be
// skipped, since an HTML form also submits its buttons.
bool request_params_accepts_field(const request_params *params, const char *name);

// Applies an accepted form field. On failure, sets `response` and returns false.
bool request_params_add_field(request_params *params, http_parameter field,
                              http_response *response);

#endif
