// Binds the listening socket, and finds this machine's address on the local network.
#include "apps/server/address.h"

#include <arpa/inet.h>
#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool address_is_numeric(const char *text)
{
    struct in6_addr address;
    return inet_pton(AF_INET, text, &address) == 1 || inet_pton(AF_INET6, text, &address) == 1;
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool address_is_loopback(const char *text)
{
    return address_is_numeric(text) && (starts_with(text, "127.") || strcmp(text, "::1") == 0);
}

// Networks in order of how likely a phone is to be on them. Home routers assign addresses from
// 192.168/16 and 10/8; containers and tunnels mostly use other ranges.
typedef enum : uint8_t { RANK_192_168, RANK_10, RANK_OTHER, RANK_TUNNEL } network_rank;

static network_rank rank_network(const struct ifaddrs *interface, const char *address)
{
    if (interface->ifa_flags & IFF_POINTOPOINT)
        return RANK_TUNNEL;
    return starts_with(address, "192.168.") ? RANK_192_168
           : starts_with(address, "10.")    ? RANK_10
                                            : RANK_OTHER;
}

// Writes the best-ranked IPv4 address of a running interface, or 127.0.0.1 if there is none.
static void find_local_network_address(char best_address[INET6_ADDRSTRLEN])
{
    snprintf(best_address, INET6_ADDRSTRLEN, "127.0.0.1");
    struct ifaddrs *interfaces;
    if (getifaddrs(&interfaces))
        return;
    int best_rank = -1;
    for (const struct ifaddrs *interface = interfaces; interface; interface = interface->ifa_next) {
        char address[INET6_ADDRSTRLEN];
        if (!interface->ifa_addr || interface->ifa_addr->sa_family != AF_INET ||
            (interface->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING ||
            getnameinfo(interface->ifa_addr, sizeof(struct sockaddr_in), address, sizeof address,
                        nullptr, 0, NI_NUMERICHOST))
            continue;
        int rank = rank_network(interface, address);
        if (best_rank < 0 || rank < best_rank) {
            best_rank = rank;
            snprintf(best_address, INET6_ADDRSTRLEN, "%s", address);
        }
    }
    freeifaddrs(interfaces);
}

// Sets `is_loopback` and `authority` from the bound socket, because the kernel may have chosen the
// port.
static bool read_bound_address(listening_socket *listener)
{
    struct sockaddr_storage bound_address;
    socklen_t size = sizeof bound_address;
    char address[INET6_ADDRSTRLEN], port[sizeof "65535"];
    if (getsockname(listener->socket, (struct sockaddr *)&bound_address, &size) ||
        getnameinfo((struct sockaddr *)&bound_address, size, address, sizeof address, port,
                    sizeof port, NI_NUMERICHOST | NI_NUMERICSERV))
        return false;
    listener->is_loopback = address_is_loopback(address);
    if (strcmp(address, "0.0.0.0") == 0 || strcmp(address, "::") == 0)
        find_local_network_address(address);
    snprintf(listener->authority, sizeof listener->authority,
             strchr(address, ':') ? "[%s]:%s" : "%s:%s", address, port);
    return true;
}

// Returns 0, or the errno of the step that failed.
static int listen_on_address(listening_socket *listener, const struct addrinfo *address)
{
    listener->socket = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener->socket < 0)
        return errno;
    int is_enabled = 1;
    setsockopt(listener->socket, SOL_SOCKET, SO_REUSEADDR, &is_enabled, sizeof is_enabled);
    if (bind(listener->socket, address->ai_addr, address->ai_addrlen) == 0 &&
        listen(listener->socket, SOMAXCONN) == 0 && read_bound_address(listener))
        return 0;
    int error_number = errno;
    close(listener->socket);
    listener->socket = -1;
    return error_number;
}

nine_error address_listen(listening_socket *listener, const char *host, int port, error_info *error)
{
    char port_text[sizeof "-2147483648"];
    snprintf(port_text, sizeof port_text, "%d", port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV}, *addresses;
    int lookup_error = getaddrinfo(host, port_text, &hints, &addresses);
    if (lookup_error)
        return set_error(error, NINE_ERROR_USAGE, "cannot listen on %s: %s; give --host an address",
                         host, gai_strerror(lookup_error));
    // Stop at EADDRINUSE: binding another address of `host` would hide that the port is taken.
    int error_number = EADDRNOTAVAIL;
    for (const struct addrinfo *address = addresses;
         address && error_number && error_number != EADDRINUSE; address = address->ai_next)
        error_number = listen_on_address(listener, address);
    freeaddrinfo(addresses);
    if (!error_number)
        return NINE_OK;
    return set_error(error, NINE_ERROR_WRITE, "cannot listen on %s port %d: %s; choose another %s",
                     host, port, strerror(error_number),
                     error_number == EADDRNOTAVAIL ? "--host" : "--port, or 0 for any");
}
