// Formats error messages.
#include "core/base/error.h"

#include <stdarg.h>
#include <stdio.h>

constexpr size_t KILOBYTE = 1000;
constexpr size_t MEGABYTE = 1000 * KILOBYTE;

void format_error(error_info *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void format_allocation_error(error_info *error, size_t byte_count, const char *purpose_format, ...)
{
    char purpose[sizeof error->message];
    va_list arguments;
    va_start(arguments, purpose_format);
    vsnprintf(purpose, sizeof purpose, purpose_format, arguments);
    va_end(arguments);

    // A size uses the largest unit that gives it at least two digits.
    char size[32] = "memory";
    if (byte_count >= 10 * MEGABYTE)
        snprintf(size, sizeof size, "%zu MB", byte_count / MEGABYTE);
    else if (byte_count >= 10 * KILOBYTE)
        snprintf(size, sizeof size, "%zu kB", byte_count / KILOBYTE);
    else if (byte_count)
        snprintf(size, sizeof size, "%zu bytes", byte_count);
    format_error(error, "out of memory: cannot allocate %s for %s", size, purpose);
}
