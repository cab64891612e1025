// Opens the listening socket, and determines the address that clients should use.
#ifndef NINE_APPS_SERVER_ADDRESS_H
#define NINE_APPS_SERVER_ADDRESS_H

#include "core/base/error.h"

#include <netinet/in.h>

constexpr int MAX_AUTHORITY_SIZE = INET6_ADDRSTRLEN + sizeof "[]:65535";

typedef struct {
    int socket;
    bool is_loopback; // only this machine can connect
    // "address:port", for the URL. If the socket listens on all interfaces, the address is this
    // machine's on the local network.
    char authority[MAX_AUTHORITY_SIZE];
} listening_socket;

// Listens on `host`, a name or an address, and `port`, where 0 selects a free port. The caller
// closes `listener->socket`. Returns NINE_ERROR_USAGE if `host` cannot be resolved, and
// NINE_ERROR_WRITE if it cannot be bound.
[[nodiscard]] nine_error address_listen(listening_socket *listener, const char *host, int port,
                                        error_info *error);

// Whether `text` is an IPv4 or IPv6 address, and whether it is a loopback address. Neither resolves
// names.
bool address_is_numeric(const char *text);
bool address_is_loopback(const char *text);

#endif
