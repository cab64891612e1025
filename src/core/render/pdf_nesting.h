// Counts the unbalanced q (save graphics state) and Q (restore) operators of a content stream.
#ifndef NINE_RENDER_PDF_NESTING_H
#define NINE_RENDER_PDF_NESTING_H

#include <stddef.h>

typedef struct {
    size_t unmatched_restore_count; // Q operators with no earlier q
    size_t unmatched_save_count;    // q operators with no later Q
} state_nesting;

// Scans `size` bytes of decoded `content`, skipping strings, comments and inline images. The
// content may be malformed.
state_nesting measure_state_nesting(const unsigned char *content, size_t size);

#endif
