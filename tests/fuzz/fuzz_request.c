// Fuzzes the checks of a request's headers and query. Each line of the input is one header or
// parameter.
#include "apps/server/access_control.h"
#include "apps/server/routes.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size), *remaining = text;
    if (!text)
        return 0;
    http_request request = {.method = "POST", .path = "/api/v1/picture"};
    const char **headers[] = {&request.host, &request.origin, &request.authorization,
                              &request.password, &request.content_type};
    for (size_t i = 0; i < sizeof headers / sizeof *headers; i++)
        *headers[i] = strsep(&remaining, "\n");
    while (remaining && request.parameter_count < MAX_PARAMETERS) {
        char *value = strsep(&remaining, "\n"), *name = strsep(&value, "=");
        request.parameters[request.parameter_count++] = (http_parameter){name, value ? value : ""};
    }

    const access_control access = {.token = "0123456789abcdef0123456789abcdef",
                                   .host_name = "kitchen"};
    http_response response = {};
    request_params params = {};
    access_control_check_origin(&access, &request, &response);
    access_control_check_token(&access, &request, &response);
    routes_parse_request(&request, &params, &response);
    upload_check_headers(&request, &response);
    if (response.status && !response.body)
        abort(); // every error response must have a JSON body
    nine_request_free(params.request);
    response_free(&response);
    free(text);
    return 0;
}
