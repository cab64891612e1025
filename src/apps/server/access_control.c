// Generates the token, and checks the Host, Origin and Authorization headers.
#include "apps/server/access_control.h"

#include "apps/server/address.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

// A macro, so that it can be concatenated with other string literals.
#define NAME_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._"

nine_error access_control_init(access_control *access, const char *listen_host, bool requires_token,
                               error_info *error)
{
    *access = (access_control){.listen_host = listen_host};
    if (!requires_token)
        return NINE_OK;
    uint8_t random_bytes[RANDOM_TOKEN_LENGTH / 2];
    if (getentropy(random_bytes, sizeof random_bytes))
        return set_error(error, NINE_ERROR_READ, "cannot generate a random token: %s",
                         strerror(errno));
    for (size_t i = 0; i < sizeof random_bytes; i++)
        snprintf(&access->token[2 * i], sizeof "ff", "%02x", random_bytes[i]);
    if (gethostname(access->host_name, sizeof access->host_name - 1))
        access->host_name[0] = '\0';
    return NINE_OK;
}

nine_error access_control_set_token(access_control *access, const char *token, error_info *error)
{
    const size_t length = strlen(token);
    if (length < MIN_TOKEN_LENGTH || length > MAX_TOKEN_LENGTH ||
        token[strspn(token, NAME_CHARACTERS "~")])
        return set_error(error, NINE_ERROR_USAGE,
                         "a token must have %d to %d letters, digits or characters of -._~, like "
                         "the output of 'openssl rand -hex 16'",
                         MIN_TOKEN_LENGTH, MAX_TOKEN_LENGTH);
    memset(access->token, 0, sizeof access->token);
    memcpy(access->token, token, length);
    return NINE_OK;
}

// Extracts `name` from "name:port" or "[address]:port", and returns false if `host` is malformed.
// The port is not checked, because a tunnel can change it.
static bool parse_host_header(const char *host, char name[MAX_HOST_NAME_SIZE])
{
    bool is_bracketed = host[0] == '[';
    const char *start = host + is_bracketed;
    size_t length = strcspn(start, is_bracketed ? "]" : ":");
    if (length == 0 || length >= MAX_HOST_NAME_SIZE || (is_bracketed && !start[length]))
        return false;
    const char *suffix = start + length + is_bracketed;
    if (*suffix == ':')
        suffix += 1 + strspn(suffix + 1, "0123456789");
    memcpy(name, start, length);
    name[length] = '\0';
    return *suffix == '\0';
}

nine_error access_control_add_host(access_control *access, const char *host, error_info *error)
{
    if (access->allowed_host_count == MAX_ALLOWED_HOSTS)
        return set_error(error, NINE_ERROR_USAGE, "--allow-host may be given at most %d times",
                         MAX_ALLOWED_HOSTS);
    char *name = access->allowed_hosts[access->allowed_host_count];
    if (!parse_host_header(host, name) || name[strspn(name, NAME_CHARACTERS ":")])
        return set_error(error, NINE_ERROR_USAGE,
                         "--allow-host needs a name like sudoku.example, with no scheme, path or "
                         "wildcard, not '%.60s'",
                         host);
    access->allowed_host_count++;
    return NINE_OK;
}

static bool is_allowed_host(const access_control *access, const char *name)
{
    for (int i = 0; i < access->allowed_host_count; i++)
        if (strcasecmp(name, access->allowed_hosts[i]) == 0)
            return true;
    if (strcasecmp(name, "localhost") == 0 || address_is_loopback(name))
        return true;
    if (access->listen_host && strcasecmp(name, access->listen_host) == 0)
        return true;
    if (!access->token[0])
        return false;
    const char *domain =
        access->host_name[0] ? skip_header_prefix(name, access->host_name) : nullptr;
    return address_is_numeric(name) || (domain && (!*domain || strcasecmp(domain, ".local") == 0));
}

static bool is_same_origin(const char *origin, const char *host)
{
    const char *authority = skip_header_prefix(origin, "http://");
    if (!authority)
        authority = skip_header_prefix(origin, "https://");
    return authority && strcasecmp(authority, host) == 0;
}

bool access_control_check_origin(const access_control *access, const http_request *request,
                                 http_response *response)
{
    char name[MAX_HOST_NAME_SIZE];
    if (!request->host || !parse_host_header(request->host, name))
        return set_error_response(response, HTTP_BAD_REQUEST, "bad-request",
                                  "send a valid Host header");
    if (!is_allowed_host(access, name))
        return set_error_response(response, HTTP_FORBIDDEN, "forbidden",
                                  "the Host header does not name this server: use the URL that it "
                                  "printed, or start it with --allow-host");
    if (request->origin && !is_same_origin(request->origin, request->host) &&
        !cors_find_origin(&access->allowed_origins, request->origin))
        return set_error_response(
            response, HTTP_FORBIDDEN, "forbidden",
            "other sites may not use this server: open the URL that it printed, or start "
            "it with --allow-origin");
    return true;
}

// Compares in constant time.
static bool is_correct_token(const access_control *access, const char *candidate)
{
    char padded[MAX_TOKEN_LENGTH + 1] = "";
    if (strlen(candidate) > MAX_TOKEN_LENGTH)
        return false;
    memcpy(padded, candidate, strlen(candidate) + 1);
    volatile int difference = 0;
    for (int i = 0; i < MAX_TOKEN_LENGTH; i++)
        difference |= padded[i] ^ access->token[i];
    return difference == 0;
}

bool access_control_check_token(const access_control *access, const http_request *request,
                                http_response *response)
{
    if (!access->token[0])
        return true;
    const char *candidate = skip_header_prefix(request->authorization, "Bearer ");
    if (candidate && is_correct_token(access, candidate))
        return true;
    return set_error_response(response, HTTP_UNAUTHORIZED, "unauthorized",
                              "the token is missing or wrong: take it from the URL that the server "
                              "printed or from its --token, "
                              "and send it as Authorization: Bearer TOKEN");
}
