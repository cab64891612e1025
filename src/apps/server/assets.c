// The table of embedded static files.
#include "apps/server/assets.h"

#include <string.h>

typedef struct {
    const char *path;
    const unsigned char *text; // NUL-terminated
} static_file;

static const unsigned char OPENAPI_DOCUMENT[] = {
#embed "src/apps/server/openapi.json" suffix(, 0)
};

static const static_file STATIC_FILES[] = {
    {"/healthz", u8"ok\n"},
    {"/openapi.json", OPENAPI_DOCUMENT},
#include "page_files.inc" // one #embed for each file of src/apps/web/page; see src/build.mk
};

static const char *get_content_type(const char *path)
{
    static const char *const TYPES[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".svg", "image/svg+xml"},
                                           {".json", "application/json"}};
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < sizeof TYPES / sizeof *TYPES; i++)
        if (strcmp(extension, TYPES[i][0]) == 0)
            return TYPES[i][1];
    return "text/plain";
}

void assets_respond(const http_request *request, http_response *response)
{
    const char *path = strcmp(request->path, "/") == 0 ? "/index.html" : request->path;
    const char *text = nullptr;
    for (size_t i = 0; i < sizeof STATIC_FILES / sizeof *STATIC_FILES; i++)
        if (strcmp(path, STATIC_FILES[i].path) == 0)
            text = (const char *)STATIC_FILES[i].text;
    if (!text)
        set_error_response(response, HTTP_NOT_FOUND, "not-found",
                           "no such path: the page is at /, and the API is under /api/v1/");
    else if (strcmp(request->method, "GET") == 0 || strcmp(request->method, "HEAD") == 0)
        response_set_body(response, get_content_type(path), text, strlen(text));
    else
        set_method_not_allowed_response(response, "GET, HEAD");
}
