// A memory check to run before calling a library that aborts when an allocation fails.
#ifndef NINE_HOST_OS_MEMORY_H
#define NINE_HOST_OS_MEMORY_H

#include "core/base/error.h"

// Returns NINE_ERROR_MEMORY unless `megabytes` more of address space can be mapped now. It reserves
// nothing.
[[nodiscard]] nine_error require_memory(size_t megabytes, error_info *error);

#endif
