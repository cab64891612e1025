// Disconnects slow clients. libmicrohttpd's timeout detects only inactivity, so it would never
// disconnect a client that sends one byte at a time, and it would count the server's processing
// time.
#ifndef NINE_APPS_SERVER_TIMEOUT_MONITOR_H
#define NINE_APPS_SERVER_TIMEOUT_MONITOR_H

#include <pthread.h>
#include <stddef.h>

constexpr int MAX_CONNECTIONS = 512;

typedef struct {
    _Atomic double deadline; // as get_monotonic_time(); 0 marks an unused timer
    int socket;
    int timeout_seconds;
} client_timer;

typedef struct {
    pthread_mutex_t lock; // prevents a socket from being closed and reused during shutdown()
    int timeout_seconds;
    client_timer timers[MAX_CONNECTIONS];
} timeout_monitor;

// Starts a timer for `socket`. Returns nullptr if all MAX_CONNECTIONS timers are in use.
client_timer *timeout_monitor_add(timeout_monitor *monitor, int socket);
void timeout_monitor_remove(timeout_monitor *monitor, client_timer *timer);

// Shuts down the sockets whose deadline has passed. Call it several times a second.
void timeout_monitor_disconnect_expired(timeout_monitor *monitor);

void timeout_monitor_disconnect_all(timeout_monitor *monitor);

// Sets the deadline to the timeout plus the time to transfer `size` bytes at the minimum rate.
void client_timer_restart(client_timer *timer, size_t size);

// After `size` bytes were received: extends the deadline by their transfer time at the minimum
// rate, to at most one timeout from now.
void client_timer_extend(client_timer *timer, size_t size);

// Suspends the deadline while the client is waiting for the server.
void client_timer_stop(client_timer *timer);

#endif
