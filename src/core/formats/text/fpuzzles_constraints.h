// Parses the members of an f-puzzles object that list constraints.
#ifndef NINE_FORMATS_TEXT_FPUZZLES_CONSTRAINTS_H
#define NINE_FORMATS_TEXT_FPUZZLES_CONSTRAINTS_H

#include "core/base/error.h"
#include "core/base/json_scanner.h"
#include "core/puzzle/spec.h"

// Returns whether parse_fpuzzles_constraints() reads the member `key`.
bool is_fpuzzles_constraint_key(json_value key);

// Adds the constraints of `object` to `spec`, whose size and regions are set. Returns
// NINE_ERROR_FORMAT for one that is malformed or unsupported, or NINE_ERROR_LIMIT. The message has
// no line number.
[[nodiscard]] nine_error parse_fpuzzles_constraints(json_value object, puzzle_spec *spec,
                                                    error_info *error);

#endif
