// Searches the prose that states a puzzle's rules for those that its data does not hold. It matches
// English keywords only, and never adds a rule, since prose may negate or modify what it names.
#ifndef NINE_FORMATS_TEXT_RULES_TEXT_H
#define NINE_FORMATS_TEXT_RULES_TEXT_H

#include "core/base/error.h"
#include "core/base/json_scanner.h"

#include <stdint.h>

constexpr int QUOTED_NAME_SIZE = 104;

// Returns whether `words`, from json_split_words(), name a rule, supported or not.
bool has_rule_term(const char *words);

// Returns NINE_ERROR_FORMAT if the JSON string `prose`, which may be absent, names a rule that is
// not among `rule_flags`.
[[nodiscard]] nine_error check_rules_text(uint64_t line_number, json_value prose,
                                          unsigned rule_flags, error_info *error);

// Returns the first sentence of `prose` that seems to describe neither the classic rules nor one of
// `rule_flags`. It may be a greeting as well as a rule. The result is absent if there is none.
json_value find_unexplained_sentence(json_value prose, unsigned rule_flags);

// Writes `name` to `text` for an error message, and returns `text`. It is truncated to fit, and has
// only printable ASCII, since the message may be printed to a terminal.
const char *quote_name(json_value name, char text[QUOTED_NAME_SIZE]);

#endif
