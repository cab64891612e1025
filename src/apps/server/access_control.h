// Access control: checks the Host and Origin headers and the bearer token.
#ifndef NINE_APPS_SERVER_ACCESS_CONTROL_H
#define NINE_APPS_SERVER_ACCESS_CONTROL_H

#include "apps/server/cors.h"

constexpr int RANDOM_TOKEN_LENGTH = 32;
constexpr int MIN_TOKEN_LENGTH = 16;
constexpr int MAX_TOKEN_LENGTH = 128;
constexpr int MAX_ALLOWED_HOSTS = 16;
constexpr int MAX_HOST_NAME_SIZE = 256;

typedef struct {
    char token[MAX_TOKEN_LENGTH + 1];   // padded with NULs; empty if no token is required
    char host_name[MAX_HOST_NAME_SIZE]; // this machine's name; empty if no token is required
    const char *listen_host;            // the value of --host, or nullptr
    origin_list allowed_origins;        // from --allow-origin
    char allowed_hosts[MAX_ALLOWED_HOSTS][MAX_HOST_NAME_SIZE]; // from --allow-host
    int allowed_host_count;
} access_control;

// Initializes `access` with no allowed origins. With `requires_token`, it generates a random token,
// and also accepts this machine's name and any IP address as the Host. `listen_host` may be
// nullptr, and must outlive `access`.
[[nodiscard]] nine_error access_control_init(access_control *access, const char *listen_host,
                                             bool requires_token, error_info *error);

// Requires `token` instead of any random one. Returns NINE_ERROR_USAGE if it is too short or too
// long, or has a character that a URL or a header would need escaped.
[[nodiscard]] nine_error access_control_set_token(access_control *access, const char *token,
                                                  error_info *error);

// Accepts the name in `host`, such as "sudoku.example" or "sudoku.example:8443", with any port.
// Returns NINE_ERROR_USAGE if it is malformed, or if the list is full.
[[nodiscard]] nine_error access_control_add_host(access_control *access, const char *host,
                                                 error_info *error);

// Rejects requests from other sites that are open in the user's browser: cross-origin requests by
// the Origin header, and DNS rebinding by the Host header. On failure, sets `response` to status
// 400 or 403 and returns false.
bool access_control_check_origin(const access_control *access, const http_request *request,
                                 http_response *response);

// If a token is required and the Authorization header lacks it, sets `response` to status 401 and
// returns false.
bool access_control_check_token(const access_control *access, const http_request *request,
                                http_response *response);

#endif
