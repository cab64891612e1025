// The registry: the one list of constraint types and of rule names.
#ifndef NINE_CONSTRAINTS_REGISTRY_H
#define NINE_CONSTRAINTS_REGISTRY_H

#include "core/puzzle/constraint_set.h"

// A constraint type, and the rule that it belongs to. Several types may share one rule.
typedef struct {
    const constraint_handler *handler; // nullptr for a rule that has no constraints of its own
    unsigned rule_flag;                // one bit of `rule_flags`; 0 for a type of every puzzle
    const char *rule_name;             // as in `--rules` and the `rules` of a record
    const char *caption_keywords;      // comma-separated substrings that name the rule; or nullptr
} registry_entry;

// Returns the static entry at `index`, from 0, or nullptr after the last one.
const registry_entry *registry_get_entry(int index);

// The types that a spec can list.
extern const constraint_handler cage_handler, thermo_handler, arrow_handler, white_dot_handler,
    black_dot_handler, bar_handler, x_handler, v_handler, greater_handler, odd_handler,
    even_handler, whisper_handler, renban_handler, palindrome_handler, quadruple_handler,
    sandwich_handler, little_killer_handler;

// Returns the one of those types whose `type_name` the `length` bytes of `name` spell in any letter
// case, or nullptr.
const constraint_handler *registry_find_type(const char *name, size_t length);

// Returns the flag of the rule that `handler` belongs to, or 0 if it needs none.
unsigned registry_get_rule_flag(const constraint_handler *handler);

// Returns the rule flags of `spec` that its grid does not support, because it has more than
// MAX_VARIANT_SIZE rows or is a samurai. They give SPEC_ERROR_CONSTRAINT.
unsigned find_unsupported_rules(const puzzle_spec *spec);

// Returns whether `entry` has a handler, and its rule applies to `spec`.
static inline bool is_entry_enabled(const registry_entry *entry, const puzzle_spec *spec)
{
    return entry->handler && (!entry->rule_flag || spec->rule_flags & entry->rule_flag);
}

#endif
