// A multiset of strings, on the C library's balanced tree.
#include "apps/batch/name_counter.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name; // in a stored item, it points to `storage`
    size_t count;
    char storage[];
} counted_name;

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const counted_name *)left)->name, ((const counted_name *)right)->name);
}

size_t name_counter_add(name_counter *counter, const char *name)
{
    counted_name *item = calloc(1, sizeof *item + strlen(name) + 1);
    if (!item)
        return 0;
    item->name = memcpy(item->storage, name, strlen(name) + 1);
    counted_name *const *node = tsearch(item, &counter->tree, compare_names);
    if (!node || *node != item)
        free(item);
    return node ? ++(*node)->count : 0;
}

bool name_counter_contains(const name_counter *counter, const char *name)
{
    return tfind(&(counted_name){.name = name}, &counter->tree, compare_names) != nullptr;
}

void name_counter_free(name_counter *counter)
{
    tdestroy(counter->tree, free);
    counter->tree = nullptr;
}
