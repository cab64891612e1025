// Checks available memory with a temporary anonymous mapping.
#include "host/os/memory.h"

#include <stdckdint.h>
#include <sys/mman.h>

nine_error require_memory(size_t megabytes, error_info *error)
{
    size_t size;
    if (ckd_mul(&size, megabytes, 1 << 20))
        size = SIZE_MAX; // mmap() rejects it
    void *mapping = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        return set_allocation_error(error, size, "a library's working memory");
    munmap(mapping, size);
    return NINE_OK;
}
