// Error messages. A function that can fail returns a nine_error and describes the cause in the
// caller's error_info.
#ifndef NINE_BASE_ERROR_H
#define NINE_BASE_ERROR_H

#include "ninesight.h"

typedef struct {
    char message[256]; // the cause, without a file name: the code that displays it adds that
} error_info;

// These implement the macros below. The macros keep the returned code in the caller's source file,
// where the static analyzer can see that it is not NINE_OK.
[[gnu::format(printf, 2, 3)]] void format_error(error_info *error, const char *format, ...);
[[gnu::format(printf, 3, 4)]] void format_allocation_error(error_info *error, size_t byte_count,
                                                           const char *purpose_format, ...);
static inline nine_error return_error_code(nine_error error_code)
{
    return error_code;
}

// Formats a printf-style message into `error`, truncating it to fit. Evaluates to `error_code`, so
// that a caller can write `return set_error(...)`.
#define set_error(error, error_code, ...) \
    (format_error(error, __VA_ARGS__), return_error_code(error_code))

// Reports a failed allocation of `byte_count` bytes, and evaluates to NINE_ERROR_MEMORY. The format
// and its arguments form a noun phrase: with "a %d x %d image", the message is "out of memory:
// cannot allocate 36 MB for a 4000 x 3000 image". Pass 0 as `byte_count` if the size is unknown, as
// when another library made the allocation; the message then says "memory" in place of the size.
#define set_allocation_error(error, byte_count, ...) \
    (format_allocation_error(error, byte_count, __VA_ARGS__), return_error_code(NINE_ERROR_MEMORY))

// Like set_allocation_error(), for a caller that knows neither the size nor the purpose.
static inline nine_error set_out_of_memory_error(error_info *error)
{
    return set_error(error, NINE_ERROR_MEMORY, "out of memory: free memory or use a smaller input");
}

#endif
