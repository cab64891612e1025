// A range of text, and the searches in it that several parsers share.
#ifndef NINE_FORMATS_TEXT_TEXT_SPAN_H
#define NINE_FORMATS_TEXT_TEXT_SPAN_H

// The range [start, end) of a text, which has no terminating NUL.
typedef struct {
    const char *start, *end;
} text_span;

// Returns whether `text` contains `substring`, ignoring ASCII case.
bool text_contains(text_span text, const char *substring);

// Returns whether `text` starts with `prefix`, ignoring ASCII case.
bool text_starts_with(text_span text, const char *prefix);

// Removes the first line from `text`, and returns it without its LF, CRLF or CR.
text_span text_pop_line(text_span *text);

#endif
