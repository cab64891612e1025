// Checks the puzzles of a digital PDF page against its text layer.
#ifndef NINE_JOB_TEXT_LAYER_CHECK_H
#define NINE_JOB_TEXT_LAYER_CHECK_H

#include "ninesight.h"

// Updates the puzzles in the reader's slots, which come from page `page_number`. A cell becomes
// certain if its text agrees, uncertain if its text is another digit, and empty if its text is no
// symbol of the puzzle. Does nothing to a scan or to a page without text.
[[nodiscard]] nine_error check_text_layer(nine_reader *reader, int page_number);

#endif
