// Opens an INPUT operand, which is a path, "-" or the text of a puzzle.
#ifndef NINE_APPS_CLI_OPERAND_H
#define NINE_APPS_CLI_OPERAND_H

#include "ninesight.h"

// Returns whether `operand` is the text of a puzzle and not a path. It may close the reader's
// input.
bool is_inline_puzzle(nine_reader *reader, const char *operand);

// Opens standard input for "-", the operand itself if it is a puzzle, and otherwise the file at
// that path. `operand` must outlive the input.
[[nodiscard]] nine_error open_input(nine_reader *reader, const char *operand);

#endif
