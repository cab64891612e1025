// Finds the links of f-puzzles and SudokuPad in a text, and parses their payloads.
#ifndef NINE_FORMATS_TEXT_PUZZLE_LINK_H
#define NINE_FORMATS_TEXT_PUZZLE_LINK_H

#include "core/formats/text/line_reader.h"
#include "core/formats/text_puzzle.h"

// Parses the first link or bare payload on `line`, the current line of `lines`. Unreads the rest of
// the line from the next link on, and discards any other text, such as a solution.
// `stated_rule_flags` are the user's rules. Returns NINE_END if there is none, and an error for one
// that is damaged or whose content cannot be read offline. If an unreadable link is among other
// text, it may only cite the source of a puzzle: the result is then NINE_END, and `citation_error`
// receives the message.
[[nodiscard]] nine_error read_puzzle_link(line_reader *lines, text_span line,
                                          unsigned stated_rule_flags, text_puzzle *puzzle,
                                          error_info *error, error_info *citation_error);

// Returns whether `text` has such a link or payload, readable or not.
bool has_puzzle_link(text_span text);

#endif
