// Escapes untrusted data for HTML.
#ifndef NINE_REPORT_HTML_H
#define NINE_REPORT_HTML_H

#include <stdio.h>

// Writes `bytes` as element content or an attribute value. Invalid UTF-8 becomes U+FFFD, and
// control characters become spaces. Returns false if out of memory.
bool html_write_text(FILE *stream, const char *bytes);

// Writes the relative `path` percent-encoded, as part of a URL.
void html_write_path(FILE *stream, const char *path);

// Writes `size` bytes in Base64, for a data URL.
void html_write_base64(FILE *stream, const void *bytes, size_t size);

#endif
