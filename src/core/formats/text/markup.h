// Removes the markup that forums, web pages, email and chats add to a puzzle.
#ifndef NINE_FORMATS_TEXT_MARKUP_H
#define NINE_FORMATS_TEXT_MARKUP_H

#include "core/formats/text/line_reader.h"

constexpr int MARKUP_LINE_SIZE = 4096; // in bytes

// Returns `line` without tags such as [code] and <b>, emphasis such as **5**, arrows, bullets and
// quote prefixes. The result is stored in `buffer`. Returns `line` itself if it has no markup,
// consists only of markup, or is longer than MARKUP_LINE_SIZE.
text_span strip_markup(text_span line, char buffer[MARKUP_LINE_SIZE]);

#endif
