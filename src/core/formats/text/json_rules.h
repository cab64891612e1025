// Finds the rules that a JSON object declares, so that no puzzle is solved under the wrong rules.
#ifndef NINE_FORMATS_TEXT_JSON_RULES_H
#define NINE_FORMATS_TEXT_JSON_RULES_H

#include "core/base/error.h"
#include "core/base/json_scanner.h"

#include <stdint.h>

typedef struct {
    unsigned flags;         // RULE_ bits
    json_value unsupported; // the name of the first unsupported rule; absent if there is none
    json_value prose;       // a "ruleset", for check_rules_text(); may be absent
} declared_rules;

// Returns whether any rule is declared, or is named in the prose.
bool has_declared_rules(declared_rules declared);

// Returns the rules that a `list` of names, such as the value of "rules", declares.
declared_rules json_find_named_rules(json_value list);

// Returns the rules that one member declares, such as "rules": ["hyper"] or "antiKnight": true.
declared_rules json_find_member_rules(json_value key, json_value value);

// Returns the rules of all members of `value`, and of nested values that contain no board.
declared_rules json_find_rules(json_value value);

// Like json_find_rules(), but skips the results of a record, and the objects of "constraints" that
// have a supported type, which the caller must parse.
declared_rules json_find_record_rules(json_value object);

// Returns whether `value` enables a rule: it is true, or a non-empty array or object.
bool json_is_enabled(json_value value);

// Reports the unsupported rule `name`. Returns NINE_ERROR_FORMAT.
[[nodiscard]] nine_error reject_unsupported_rule(uint64_t line_number, json_value name,
                                                 error_info *error);

#endif
