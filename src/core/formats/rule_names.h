// Parses and formats the rule names of the registry.
#ifndef NINE_FORMATS_RULE_NAMES_H
#define NINE_FORMATS_RULE_NAMES_H

#include "core/puzzle/constraint_set.h"

#include <stddef.h>

constexpr int RULE_FLAGS_DETECTED = -1; // in an option: use the rules that were read
constexpr int RULE_LIST_SIZE = 512;     // holds all rule names, with separators
constexpr int VARIANT_NAME_SIZE = 128;  // a longer name is truncated

// Returns the union of the flags of all rules.
unsigned get_all_rule_flags(void);

// A loop header that declares `flag` and visits each bit of `rule_flags` that is a rule, in the
// order in which rules are listed. `~0U` visits all rules.
// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare
#define FOR_RULES(flag, rule_flags)                                             \
    for (unsigned flag##_remaining = (rule_flags) & get_all_rule_flags(), flag; \
         (flag = flag##_remaining & -flag##_remaining); flag##_remaining ^= flag)
// NOLINTEND(bugprone-macro-parentheses)

// Returns the static name of the rule whose flag is `rule_flag`, such as "hyper", or nullptr if
// there is none.
const char *get_rule_name(unsigned rule_flag);

// Returns the flag of the rule that the `length` bytes of `name` spell in any letter case, or 0.
unsigned find_rule_by_name(const char *name, size_t length);

// Parses "classic", or names separated by commas or spaces, into `*rule_flags`. Returns false, with
// `*rule_flags` unchanged, if a name is unknown.
[[nodiscard]] bool parse_rule_list(const char *list, int *rule_flags);

// Returns the first name in `list` that is no rule, or the end of `list`.
const char *find_unknown_rule(const char *list);

// Writes the names of `rule_flags` to `list` and returns it. `last_separator` goes between the last
// two names, and `separator` between the others. (~0U, ", ", " and ") lists all rules in a message.
const char *format_rule_list(unsigned rule_flags, const char *separator, const char *last_separator,
                             char list[RULE_LIST_SIZE]);

// Returns the flags of the rules that have a keyword in `caption`, as in "Sudoku X" or "Windoku 3".
unsigned find_rules_in_caption(const char *caption);

// Returns a description such as "6 x 6 diagonal killer", which it writes to `name`, or the static
// string "classic" for a 9 x 9 grid without rule flags.
const char *format_variant_name(const constraint_set *constraints, char name[VARIANT_NAME_SIZE]);

#endif
