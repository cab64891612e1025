// Iterates over the upcoming lines without consuming them, for formats that span several lines.
#ifndef NINE_FORMATS_TEXT_LINE_PREVIEW_H
#define NINE_FORMATS_TEXT_LINE_PREVIEW_H

#include "core/formats/text/markup.h"

typedef struct {
    text_span remaining;
    int line_count; // returned by preview_next_line() so far
    char buffer[MARKUP_LINE_SIZE];
} line_preview;

// Starts a preview at `line`, the current line of `lines`, that extends 8 kB beyond it. Updates
// `line`, since its text may move.
[[nodiscard]] nine_error preview_start(line_preview *preview, line_reader *lines, text_span *line,
                                       error_info *error);

// Sets `line` to the next line without its markup, valid until the next call. Returns false at the
// end of the preview.
bool preview_next_line(line_preview *preview, text_span *line);

// Consumes the first `line_count` previewed lines, so that the last of them is the current `line`.
[[nodiscard]] nine_error consume_previewed_lines(line_reader *lines, text_span *line,
                                                 int line_count, error_info *error);

#endif
