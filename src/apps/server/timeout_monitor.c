// Per-connection deadlines.
#include "apps/server/timeout_monitor.h"

#include "host/os/clock.h"

#include <math.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

// Well below the slowest wireless network on which the web page is usable.
constexpr double MIN_BYTES_PER_SECOND = 16 * 1024;

client_timer *timeout_monitor_add(timeout_monitor *monitor, int socket)
{
    // A large response has a distant deadline, so let the kernel detect a client that stops
    // reading.
    unsigned milliseconds = (unsigned)monitor->timeout_seconds * 1000;
    setsockopt(socket, IPPROTO_TCP, TCP_USER_TIMEOUT, &milliseconds, sizeof milliseconds);

    client_timer *timer = nullptr;
    pthread_mutex_lock(&monitor->lock);
    for (int i = 0; i < MAX_CONNECTIONS && !timer; i++)
        if (monitor->timers[i].deadline == 0)
            timer = &monitor->timers[i];
    if (timer) {
        timer->socket = socket;
        timer->timeout_seconds = monitor->timeout_seconds;
        client_timer_restart(timer, 0);
    }
    pthread_mutex_unlock(&monitor->lock);
    return timer;
}

void timeout_monitor_remove(timeout_monitor *monitor, client_timer *timer)
{
    pthread_mutex_lock(&monitor->lock);
    timer->deadline = 0;
    pthread_mutex_unlock(&monitor->lock);
}

static void disconnect_expired_clients(timeout_monitor *monitor, double time)
{
    pthread_mutex_lock(&monitor->lock);
    for (int i = 0; i < MAX_CONNECTIONS; i++) {
        double deadline = monitor->timers[i].deadline;
        if (deadline != 0 && deadline <= time)
            shutdown(monitor->timers[i].socket, SHUT_RDWR);
    }
    pthread_mutex_unlock(&monitor->lock);
}

void timeout_monitor_disconnect_expired(timeout_monitor *monitor)
{
    disconnect_expired_clients(monitor, get_monotonic_time());
}

void timeout_monitor_disconnect_all(timeout_monitor *monitor)
{
    disconnect_expired_clients(monitor, INFINITY);
}

void client_timer_restart(client_timer *timer, size_t size)
{
    timer->deadline =
        get_monotonic_time() + timer->timeout_seconds + (double)size / MIN_BYTES_PER_SECOND;
}

void client_timer_extend(client_timer *timer, size_t size)
{
    timer->deadline = fmin(timer->deadline + (double)size / MIN_BYTES_PER_SECOND,
                           get_monotonic_time() + timer->timeout_seconds);
}

void client_timer_stop(client_timer *timer)
{
    timer->deadline = INFINITY;
}
