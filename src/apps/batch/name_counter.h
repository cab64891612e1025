// Counts how often each name has been added; it also serves as a set of names.
#ifndef NINE_APPS_BATCH_NAME_COUNTER_H
#define NINE_APPS_BATCH_NAME_COUNTER_H

#include <stddef.h>

// Zero-initialize it, and release it with name_counter_free().
typedef struct {
    void *tree; // for tsearch()
} name_counter;

// Copies `name` if it is new. Returns its count including this call, or 0 if out of memory.
[[nodiscard]] size_t name_counter_add(name_counter *counter, const char *name);

bool name_counter_contains(const name_counter *counter, const char *name);
void name_counter_free(name_counter *counter);

#endif
