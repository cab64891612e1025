// The number of processor cores.
#ifndef NINE_HOST_OS_CORES_H
#define NINE_HOST_OS_CORES_H

#include <sched.h>

// Counts only the cores on which this process may run.
static inline int count_cores(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

#endif
