// Finds the rules that a caption or a rules text names or describes.
#ifndef NINE_INFERENCE_RULE_WORDINGS_H
#define NINE_INFERENCE_RULE_WORDINGS_H

// Not a rule flag: the text names a rule that is not supported, such as between lines.
constexpr unsigned TEXT_UNSUPPORTED_RULE = 1U << 31;

// Returns the flags of the rules in the UTF-8 `text`, such as "Sudoku X" or "Cells a knight's move
// apart must differ". A rule that the text negates, as in "Not all dots are given", is omitted.
unsigned find_rules_in_text(const char *text);

#endif
