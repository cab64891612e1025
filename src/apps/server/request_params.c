// Validates a request's parameters and password, and converts the parameters to job options.
#include "apps/server/request_params.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

constexpr int HEXADECIMAL = 16;

static bool set_option(request_params *params, const char *name, const char *value,
                       http_response *response)
{
    if (strcmp(name, "corrections") == 0 &&
        (params->corrections_size += strlen(value)) > MAX_FIELD_SIZE)
        return set_field_too_large_response(response, name);
    nine_error error_code = nine_request_set(params->request, name, value);
    return !error_code ||
           set_library_error_response(response, error_code, nine_request_message(params->request));
}

static bool is_in_list(const char *name, const char *const names[])
{
    while (*names && strcmp(name, *names) != 0)
        names++;
    return *names;
}

static bool parse_parameter(request_params *params, http_parameter parameter,
                            const char *const parameter_names[], http_response *response)
{
    if (is_in_list(parameter.name, parameter_names))
        return set_option(params, parameter.name, parameter.value, response);
    return set_error_response(response, HTTP_BAD_REQUEST, "bad-request",
                              "this route has no parameter '%.40s': omit it", parameter.name);
}

static bool set_password_too_long_response(http_response *response)
{
    return set_error_response(response, HTTP_BAD_REQUEST, "bad-request",
                              "a password may have %d bytes at most", MAX_PASSWORD_SIZE - 1);
}

// Percent-decodes `text`, since a header can hold only ASCII. Returns false if it is too long.
static bool decode_password(const char *text, char password[MAX_PASSWORD_SIZE])
{
    size_t length = 0;
    for (; *text && length < MAX_PASSWORD_SIZE - 1; text++) {
        char byte = *text;
        if (byte == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2])) {
            byte = (char)strtol((char[]){text[1], text[2], '\0'}, nullptr, HEXADECIMAL);
            text += 2;
        }
        password[length++] = byte;
    }
    password[length] = '\0';
    return *text == '\0';
}

bool request_params_parse(request_params *params, const http_request *request,
                          const char *const presets[], const char *const parameter_names[],
                          http_response *response)
{
    params->accepts_json_lines =
        request->accept && strcasestr(request->accept, "application/x-ndjson");
    params->parameter_names = parameter_names;
    if (request->nul_parameter)
        return set_nul_byte_response(response, request->nul_parameter);
    if (request->password && strstr(request->password, "%00"))
        return set_nul_byte_response(response, "Ninesight-Password");
    if (request->password && !decode_password(request->password, params->password))
        return set_password_too_long_response(response);
    if (request->parameter_count > MAX_PARAMETERS)
        return set_error_response(response, HTTP_BAD_REQUEST, "bad-request",
                                  "a query may have %d parameters at most", MAX_PARAMETERS);
    if (!(params->request = nine_request_new()))
        return set_out_of_memory_response(response);
    bool succeeded = set_option(params, "source", "upload", response);
    for (; succeeded && *presets; presets += 2)
        succeeded = set_option(params, presets[0], presets[1], response);
    for (int i = 0; succeeded && i < request->parameter_count; i++)
        succeeded = parse_parameter(params, request->parameters[i], parameter_names, response);
    return succeeded;
}

bool request_params_accepts_field(const request_params *params, const char *name)
{
    return strcmp(name, "password") == 0 || is_in_list(name, params->parameter_names);
}

bool request_params_add_field(request_params *params, http_parameter field, http_response *response)
{
    if (strcmp(field.name, "password") == 0)
        return snprintf(params->password, MAX_PASSWORD_SIZE, "%s", field.value) <
                   MAX_PASSWORD_SIZE ||
               set_password_too_long_response(response);
    return set_option(params, field.name, field.value, response);
}
