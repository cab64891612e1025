// Validates and normalizes the origins of --allow-origin.
#include "apps/server/cors.h"

#include <ctype.h>
#include <regex.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

// The capture groups of the pattern in cors_add_origin().
constexpr int HOST_GROUP = 1;
constexpr int PORT_GROUP = 2;
constexpr int GROUP_COUNT = 3;

const http_parameter CORS_HEADERS[] = {
    {"Access-Control-Allow-Methods", "GET, POST"},
    {"Access-Control-Allow-Headers", "Accept, Authorization, Content-Type, Ninesight-Password"},
    {"Access-Control-Allow-Private-Network", "true"},
    {"Access-Control-Expose-Headers", "Ninesight-Pages, Ninesight-Warning, Retry-After"},
    {"Access-Control-Max-Age", "600"},
    {"Vary", "Origin"},
    {},
};

// Whether `port`, which starts at the colon, is the default for the scheme of `name`. Browsers omit
// such a port from the Origin header.
static bool is_default_port(const char *name, const char *port)
{
    const char *default_port = !strncasecmp(name, "http:", strlen("http:"))     ? ":80"
                               : !strncasecmp(name, "https:", strlen("https:")) ? ":443"
                                                                                : "";
    return strcspn(port, "/") == strlen(default_port) &&
           !strncmp(port, default_port, strlen(default_port));
}

nine_error cors_add_origin(origin_list *allowed, const char *name, error_info *error)
{
    regex_t pattern;
    if (regcomp(&pattern, "^[a-z][a-z0-9+.-]*://([a-z0-9._-]+|\\[[0-9a-f:.]+])(:[0-9]{1,5})?/?$",
                REG_EXTENDED | REG_ICASE))
        return set_out_of_memory_error(error);
    regmatch_t groups[GROUP_COUNT];
    const bool is_valid =
        strlen(name) < MAX_ORIGIN_SIZE && !regexec(&pattern, name, GROUP_COUNT, groups, 0);
    regfree(&pattern);
    if (!is_valid)
        return set_error(
            error, NINE_ERROR_USAGE,
            "--allow-origin must name one site without a path, like https://example.org or "
            "http://localhost:5173, not '%.60s'",
            name);
    if (allowed->count == MAX_ORIGINS)
        return set_error(error, NINE_ERROR_USAGE, "--allow-origin may name %d sites at most",
                         MAX_ORIGINS);
    const bool has_port =
        groups[PORT_GROUP].rm_so >= 0 && !is_default_port(name, name + groups[PORT_GROUP].rm_so);
    snprintf(allowed->names[allowed->count++], MAX_ORIGIN_SIZE, "%.*s",
             (int)groups[has_port ? PORT_GROUP : HOST_GROUP].rm_eo, name);
    for (char *character = allowed->names[allowed->count - 1]; *character; character++)
        *character = (char)tolower((unsigned char)*character);
    return NINE_OK;
}

const char *cors_find_origin(const origin_list *allowed, const char *origin)
{
    for (int i = 0; origin && i < allowed->count; i++)
        if (strcmp(origin, allowed->names[i]) == 0)
            return allowed->names[i];
    return nullptr;
}
