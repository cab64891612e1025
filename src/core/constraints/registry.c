// The list of constraint types and rule names.
#include "core/constraints/registry.h"

#include <string.h>
#include <strings.h>

// An entry for the constraint_handler that another file of this directory defines as `handler`.
// Constraints are generated in this order, which for groups must be that of their enum.
// clang-format off
#define CONSTRAINT_TYPES(ENTRY)                                                                \
    ENTRY(row_handler, .rule_flag = 0)                                                         \
    ENTRY(column_handler, .rule_flag = 0)                                                      \
    ENTRY(box_handler, .rule_flag = 0)                                                         \
    ENTRY(region_handler, RULE_JIGSAW, "jigsaw", nullptr)                                      \
    ENTRY(diagonal_handler, RULE_DIAGONAL, "diagonal", "diagon,sudokux,xsudoku")               \
    ENTRY(falling_diagonal_handler, RULE_FALLING_DIAGONAL, "falling-diagonal", nullptr)        \
    ENTRY(rising_diagonal_handler, RULE_RISING_DIAGONAL, "rising-diagonal", nullptr)           \
    ENTRY(window_handler, RULE_HYPER, "hyper", "hyper,windo,nrc,four-box,four box")            \
    ENTRY(disjoint_groups_handler, RULE_DISJOINT_GROUPS, "disjoint-groups", nullptr)           \
    ENTRY(cage_handler, RULE_KILLER, "killer", nullptr)                                        \
    ENTRY(thermo_handler, RULE_THERMO, "thermo", nullptr)                                      \
    ENTRY(arrow_handler, RULE_ARROW, "arrow", nullptr)                                         \
    ENTRY(white_dot_handler, RULE_KROPKI, "kropki", nullptr)                                   \
    ENTRY(black_dot_handler, RULE_KROPKI, "kropki", nullptr)                                   \
    ENTRY(bar_handler, RULE_CONSECUTIVE, "consecutive", nullptr)                               \
    ENTRY(x_handler, RULE_XV, "xv", nullptr)                                                   \
    ENTRY(v_handler, RULE_XV, "xv", nullptr)                                                   \
    ENTRY(greater_handler, RULE_GREATER_THAN, "greater-than", nullptr)                         \
    ENTRY(odd_handler, RULE_ODD_EVEN, "odd-even", nullptr)                                     \
    ENTRY(even_handler, RULE_ODD_EVEN, "odd-even", nullptr)                                    \
    ENTRY(whisper_handler, RULE_WHISPER, "whisper", nullptr)                                   \
    ENTRY(renban_handler, RULE_RENBAN, "renban", nullptr)                                      \
    ENTRY(palindrome_handler, RULE_PALINDROME, "palindrome", nullptr)                          \
    ENTRY(quadruple_handler, RULE_QUADRUPLE, "quadruple", nullptr)                             \
    ENTRY(sandwich_handler, RULE_SANDWICH, "sandwich", nullptr)                                \
    ENTRY(little_killer_handler, RULE_LITTLE_KILLER, "little-killer", nullptr)                 \
    ENTRY(anti_knight_handler, RULE_ANTI_KNIGHT, "anti-knight", nullptr)                       \
    ENTRY(anti_king_handler, RULE_ANTI_KING, "anti-king", nullptr)                             \
    ENTRY(non_consecutive_handler, RULE_NON_CONSECUTIVE, "non-consecutive", nullptr)           \
    ENTRY(negative_kropki_handler, RULE_NEGATIVE_KROPKI, "negative-kropki", nullptr)           \
    ENTRY(negative_xv_handler, RULE_NEGATIVE_XV, "negative-xv", nullptr)                       \
    ENTRY(negative_consecutive_handler, RULE_NEGATIVE_CONSECUTIVE, "negative-consecutive", nullptr)
// clang-format on

#define DECLARE_HANDLER(handler, ...) extern const constraint_handler handler;
#define DEFINE_ENTRY(handler, ...) {&(handler), __VA_ARGS__},

CONSTRAINT_TYPES(DECLARE_HANDLER)

static const registry_entry ENTRIES[] = {
    CONSTRAINT_TYPES(DEFINE_ENTRY) // followed by the rules that have no type
    {nullptr, RULE_SAMURAI, "samurai", nullptr},
};

constexpr unsigned RULES_OF_ANY_GRID = RULE_DIAGONAL | RULE_HYPER | RULE_JIGSAW | RULE_KILLER |
                                       RULE_SAMURAI | RULE_RISING_DIAGONAL | RULE_FALLING_DIAGONAL;

const registry_entry *registry_get_entry(int index)
{
    return (size_t)index < sizeof ENTRIES / sizeof *ENTRIES ? &ENTRIES[index] : nullptr;
}

const constraint_handler *registry_find_type(const char *name, size_t length)
{
    for (const registry_entry *entry = ENTRIES; entry->handler; entry++)
        if (entry->handler->site != SITE_NONE && strlen(entry->handler->type_name) == length &&
            !strncasecmp(name, entry->handler->type_name, length))
            return entry->handler;
    return nullptr;
}

unsigned registry_get_rule_flag(const constraint_handler *handler)
{
    for (const registry_entry *entry = ENTRIES; entry->handler; entry++)
        if (entry->handler == handler)
            return entry->rule_flag;
    return 0;
}

unsigned find_unsupported_rules(const puzzle_spec *spec)
{
    return spec->size > MAX_VARIANT_SIZE || spec_count_parts(spec) > 1
               ? spec->rule_flags & ~RULES_OF_ANY_GRID
               : 0;
}
