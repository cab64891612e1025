// Formats findings as text, which the report, the records and the page share.
#ifndef NINE_PROOFREAD_MESSAGES_H
#define NINE_PROOFREAD_MESSAGES_H

#include "core/proofread/findings.h"
#include "core/proofread/message_buffer.h"

// These return static strings: the name in records, such as "wrong-answer"; a heading, such as
// "Wrong answer"; and "fault", "doubt" or "advice".
const char *get_finding_name(finding_type type);
const char *get_finding_heading(finding_type type);
const char *get_finding_severity(finding_type type);

// Each of the following overwrites `message`, and returns its text.

// Formats the caption of `record` if that has a number, or else its page and grid number.
const char *format_grid_name(message_buffer *message, const grid_record *record);

// Formats what is wrong in `finding`, and what to change.
const char *format_finding(message_buffer *message, const book_finding *finding);

// The same, for a reader who is looking at `finding->grids[index]`.
const char *format_finding_for_grid(message_buffer *message, const book_finding *finding,
                                    size_t index);

#endif
