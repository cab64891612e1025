// Static files, which need no token: the embedded web page, /openapi.json and /healthz.
#ifndef NINE_APPS_SERVER_ASSETS_H
#define NINE_APPS_SERVER_ASSETS_H

#include "apps/server/http.h"

// Sets `response` to the file at `request->path`, or to status 404 or 405.
void assets_respond(const http_request *request, http_response *response);

#endif
