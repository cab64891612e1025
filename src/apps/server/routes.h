// The routes of the HTTP API, which docs/http-api.md describes.
#ifndef NINE_APPS_SERVER_ROUTES_H
#define NINE_APPS_SERVER_ROUTES_H

#include "apps/server/task.h"

// Whether `path` is under /api/, even if it matches no route.
bool is_api_path(const char *path);

// Finds the route and fills `params`, using only the headers and the query. On failure, sets
// `response` and returns false. In either case the caller frees `params->request`.
bool routes_parse_request(const http_request *request, request_params *params,
                          http_response *response);

// Waits for a worker slot, runs the route's job on `body` and sets `response`. `params` and `body`
// must outlive `response`, which may be a stream.
void routes_respond(request_params *params, const upload *body, task_scheduler *scheduler,
                    http_response *response);

#endif
