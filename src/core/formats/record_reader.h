// Parses the puzzle in a JSON object that has the fields of docs/record.md.
#ifndef NINE_FORMATS_RECORD_READER_H
#define NINE_FORMATS_RECORD_READER_H

#include "core/base/error.h"
#include "core/base/json_scanner.h"
#include "core/formats/text_puzzle.h"

// Returns whether `value` has "givens", and also "size", "rules" or "notes".
bool is_record(json_value value);

// Parses a user's `object` into `puzzle`, which must be zeroed except for `line`. An object without
// "givens" must contain exactly one board. `stated_rule_flags` are the user's rules, which a
// "ruleset" may mention. Returns NINE_ERROR_FORMAT for a malformed field or an unsupported rule.
[[nodiscard]] nine_error parse_record(json_value object, unsigned stated_rule_flags,
                                      text_puzzle *puzzle, error_info *error);

// Parses the boards, notes, symbols, regions and cages of `record` into `puzzle`, which must be
// zeroed except for `line` and `spec.rule_flags`. `givens` is the value that holds the givens.
// Returns nullptr, or a static description of the malformed field.
const char *parse_record_puzzle(json_value record, json_value givens, text_puzzle *puzzle);

// Sets `spec->region_edges` from a region label for each cell. Adds RULE_JIGSAW unless the regions
// are boxes.
void set_regions(puzzle_spec *spec, const uint8_t labels[]);

#endif
