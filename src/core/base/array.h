// Dynamic arrays. An array is any struct with the fields `items`, `count` and `capacity`. A zeroed
// struct is an empty array, and its owner releases it with free(array.items).
#ifndef NINE_BASE_ARRAY_H
#define NINE_BASE_ARRAY_H

#include <stdckdint.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// Appends a zeroed item and returns its address, or nullptr if out of memory, in which case the
// array is unchanged. Invalidates pointers to earlier items. Evaluates `array` several times.
#define ARRAY_APPEND(array)                                                  \
    (array_reserve_item(&(array)->items, (array)->count, &(array)->capacity, \
                        sizeof *(array)->items)                              \
         ? &(array)->items[(array)->count++]                                 \
         : nullptr)

// Implements ARRAY_APPEND: grows the array if it is full, and zeroes the item at index `count`.
// `items_field` is the address of the array's `items` pointer. Returns false if out of memory.
[[nodiscard]] static inline bool array_reserve_item(void *items_field, size_t count,
                                                    size_t *capacity, size_t item_size)
{
    char *items;
    memcpy(&items, items_field, sizeof items);
    if (count == *capacity) {
        const size_t new_capacity = 2 * count + 1;
        size_t byte_count;
        if (ckd_mul(&byte_count, new_capacity, item_size))
            return false;
        char *grown_items = realloc(items, byte_count);
        if (!grown_items)
            return false;
        items = grown_items;
        memcpy(items_field, &items, sizeof items);
        *capacity = new_capacity;
    }
    memset(items + count * item_size, 0, item_size);
    return true;
}

#endif
