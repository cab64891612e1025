// Replaces the delimiters of a multipart body, which may be split between chunks.
#include "apps/server/boundary_filter.h"

#include <stdio.h>
#include <string.h>

constexpr size_t MAX_BOUNDARY_LENGTH = 70;
constexpr char DELIMITER_PREFIX[] = "\r\n--";

// Writes the delimiter for the `length` bytes of `boundary`, without any enclosing quotes. Returns
// false if the boundary is empty or has more than `max_length` bytes.
static bool format_delimiter(char delimiter[MAX_DELIMITER_SIZE], const char *boundary,
                             size_t length, size_t max_length)
{
    if (length > 0 && boundary[0] == '"' && boundary[length - 1] == '"') {
        boundary++;
        length = length > 2 ? length - 2 : 0;
    }
    if (length == 0 || length > max_length)
        return false;
    snprintf(delimiter, MAX_DELIMITER_SIZE, "%s%.*s", DELIMITER_PREFIX, (int)length, boundary);
    return true;
}

static bool is_identity(const boundary_filter *filter)
{
    return strcmp(filter->delimiter, filter->replacement) == 0;
}

bool boundary_filter_init(boundary_filter *filter, const char *content_type, body_consumer *consume,
                          void *context)
{
    *filter = (boundary_filter){.consume = consume, .context = context};
    const char *boundary = strstr(content_type, "boundary=");
    if (!boundary)
        return false;
    boundary += strlen("boundary=");
    if (!format_delimiter(filter->delimiter, boundary, strcspn(boundary, ";"),
                          MAX_BOUNDARY_LENGTH) ||
        !format_delimiter(filter->replacement, boundary, strlen(boundary),
                          MAX_DELIMITER_SIZE - sizeof DELIMITER_PREFIX))
        return false;
    // The first delimiter needs no CRLF before it, so start as if one had been read. The post
    // processor skips the extra CRLF as a preamble.
    filter->matched_size = is_identity(filter) ? 0 : strlen("\r\n");
    return true;
}

bool boundary_filter_flush(boundary_filter *filter)
{
    const size_t size = filter->matched_size;
    filter->matched_size = 0;
    return size == 0 || filter->consume(filter->context, filter->delimiter, size);
}

// A delimiter has a carriage return only at its start, so a failed match needs no backtracking.
bool boundary_filter_write(boundary_filter *filter, const char *bytes, size_t size)
{
    if (is_identity(filter))
        return filter->consume(filter->context, bytes, size);
    bool succeeded = true;
    for (const char *end = bytes + size; succeeded && bytes < end;) {
        if (*bytes == filter->delimiter[filter->matched_size]) {
            bytes++;
            if (filter->delimiter[++filter->matched_size] != '\0')
                continue;
            filter->matched_size = 0;
            succeeded =
                filter->consume(filter->context, filter->replacement, strlen(filter->replacement));
        } else if (filter->matched_size > 0) {
            succeeded = boundary_filter_flush(filter);
        } else {
            const char *carriage_return = memchr(bytes, '\r', (size_t)(end - bytes));
            const char *span_end = carriage_return ? carriage_return : end;
            succeeded = filter->consume(filter->context, bytes, (size_t)(span_end - bytes));
            bytes = span_end;
        }
    }
    return succeeded;
}
