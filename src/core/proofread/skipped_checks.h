// Formats what proofreading could not check. Each function overwrites `message`, and returns its
// text, or nullptr if nothing was skipped.
#ifndef NINE_PROOFREAD_SKIPPED_CHECKS_H
#define NINE_PROOFREAD_SKIPPED_CHECKS_H

#include "core/proofread/findings.h"
#include "core/proofread/message_buffer.h"

// Formats a sentence about how many items were not checked for `reason`.
const char *format_skipped_check(message_buffer *message, const finding_list *findings,
                                 skipped_check reason);

// Formats one line that names every reason, such as "Not checked: 3 pages outside the selection".
const char *format_skipped_check_summary(message_buffer *message, const finding_list *findings);

#endif
