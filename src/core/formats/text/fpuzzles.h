// Parses the JSON format of f-puzzles.
#ifndef NINE_FORMATS_TEXT_FPUZZLES_H
#define NINE_FORMATS_TEXT_FPUZZLES_H

#include "core/base/error.h"
#include "core/base/json_scanner.h"
#include "core/formats/text_puzzle.h"

// Returns whether `object` has a "grid" whose rows are arrays of objects.
bool is_fpuzzles_object(json_value object);

// Fills a zeroed `puzzle`, whose `line` is already set. `stated_rule_flags` are the user's rules,
// which the rules text may mention. Returns NINE_ERROR_FORMAT for a malformed object or an
// unsupported rule.
[[nodiscard]] nine_error parse_fpuzzles_object(json_value object, unsigned stated_rule_flags,
                                               text_puzzle *puzzle, error_info *error);

#endif
