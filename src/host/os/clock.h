// The monotonic clock.
#ifndef NINE_HOST_OS_CLOCK_H
#define NINE_HOST_OS_CLOCK_H

#include <time.h>

// Returns the time in seconds since an arbitrary origin.
static inline double get_monotonic_time(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

#endif
