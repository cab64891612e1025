// Adapts a multipart body to libmicrohttpd's post processor.
//
// The post processor takes everything after "boundary=" in the Content-Type header as the boundary,
// including a later parameter such as "; charset=UTF-8", which some Java clients send. The header
// cannot be replaced, because MHD_set_connection_value() only appends and the post processor reads
// the first value. So this filter replaces each delimiter in the body with the one that the post
// processor expects.
#ifndef NINE_APPS_SERVER_BOUNDARY_FILTER_H
#define NINE_APPS_SERVER_BOUNDARY_FILTER_H

#include <stddef.h>

constexpr int MAX_DELIMITER_SIZE = 256;

// Receives the next `size` bytes of the filtered body. Returns false to stop.
typedef bool body_consumer(void *context, const char *bytes, size_t size);

typedef struct {
    char delimiter[MAX_DELIMITER_SIZE];   // CRLF, "--" and the client's boundary
    char replacement[MAX_DELIMITER_SIZE]; // the same with the post processor's boundary
    size_t matched_size;                  // bytes of `delimiter` that were read but not passed on
    body_consumer *consume;
    void *context; // for `consume`
} boundary_filter;

// Initializes `filter` for the header value `content_type`. Returns false if its boundary is
// absent, empty or longer than the 70 characters of RFC 2046, or if it exceeds MAX_DELIMITER_SIZE
// together with the later parameters.
[[nodiscard]] bool boundary_filter_init(boundary_filter *filter, const char *content_type,
                                        body_consumer *consume, void *context);

// Filters the next `size` bytes of the body. Returns false if `consume` does.
[[nodiscard]] bool boundary_filter_write(boundary_filter *filter, const char *bytes, size_t size);

// Passes on a partly matched delimiter. Call it after the last write. Returns false if `consume`
// does.
[[nodiscard]] bool boundary_filter_flush(boundary_filter *filter);

#endif
