// Cross-origin resource sharing (CORS): the other origins whose pages may call the API.
#ifndef NINE_APPS_SERVER_CORS_H
#define NINE_APPS_SERVER_CORS_H

#include "apps/server/http.h"
#include "core/base/error.h"

constexpr int MAX_ORIGINS = 16;
constexpr int MAX_ORIGIN_SIZE = 300;

typedef struct {
    char names[MAX_ORIGINS][MAX_ORIGIN_SIZE]; // normalized to the form of the Origin header
    int count;
} origin_list;

// Adds `name`, such as "https://example.org:8443", to `allowed`. Returns NINE_ERROR_USAGE if it has
// a wildcard or a path, or if the list is full.
[[nodiscard]] nine_error cors_add_origin(origin_list *allowed, const char *name, error_info *error);

// Returns the list's copy of `origin`, or nullptr if `origin` is nullptr or is not in the list.
const char *cors_find_origin(const origin_list *allowed, const char *origin);

// The headers to send with Access-Control-Allow-Origin, terminated by a nullptr name.
extern const http_parameter CORS_HEADERS[];

#endif
