// Parses and formats the rule names of the registry.
#include "core/formats/rule_names.h"

#include "core/constraints/registry.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

unsigned get_all_rule_flags(void)
{
    unsigned rule_flags = 0;
    const registry_entry *entry;
    for (int i = 0; (entry = registry_get_entry(i)); i++)
        rule_flags |= entry->rule_flag;
    return rule_flags;
}

const char *get_rule_name(unsigned rule_flag)
{
    const registry_entry *entry;
    for (int i = 0; (entry = registry_get_entry(i)); i++)
        if (entry->rule_flag == rule_flag)
            return entry->rule_name;
    return nullptr;
}

unsigned find_rule_by_name(const char *name, size_t length)
{
    const registry_entry *entry;
    for (int i = 0; (entry = registry_get_entry(i)); i++)
        if (entry->rule_name && strlen(entry->rule_name) == length &&
            !strncasecmp(name, entry->rule_name, length))
            return entry->rule_flag;
    return 0;
}

bool parse_rule_list(const char *list, int *rule_flags)
{
    unsigned parsed_flags = 0;
    const char *name = list;
    do {
        const size_t length = strcspn(name, ", ");
        const unsigned flag = find_rule_by_name(name, length);
        if (!flag && strcasecmp(list, "classic") != 0)
            return false;
        parsed_flags |= flag;
        name += length + strspn(name + length, ", ");
    } while (*name);
    *rule_flags = (int)parsed_flags;
    return true;
}

const char *find_unknown_rule(const char *list)
{
    for (size_t length; find_rule_by_name(list, length = strcspn(list, ", "));)
        list += length + strspn(list + length, ", ");
    return list;
}

const char *format_rule_list(unsigned rule_flags, const char *separator, const char *last_separator,
                             char list[RULE_LIST_SIZE])
{
    list[0] = '\0';
    rule_flags &= get_all_rule_flags();
    FOR_RULES (flag, rule_flags) {
        const size_t length = strlen(list);
        const bool is_last = rule_flags / 2 < flag;
        const char *prefix = is_last ? last_separator : separator;
        snprintf(list + length, RULE_LIST_SIZE - length, "%s%s", length ? prefix : "",
                 get_rule_name(flag));
    }
    return list;
}

static bool is_ascii_letter(char character)
{
    return (character | ' ') >= 'a' && (character | ' ') <= 'z';
}

// Returns whether `position` in `caption` is the word "X", but not the one in "9 x 9".
static bool is_word_x(const char *caption, const char *position)
{
    const char *before = position, *after = position + 1 + strspn(position + 1, " ");
    while (before > caption && before[-1] == ' ')
        before--;
    const bool is_dimension = before > caption && before[-1] == '9' && *after == '9';
    return (*position | ' ') == 'x' && !is_dimension && !is_ascii_letter(position[1]) &&
           (position == caption || !is_ascii_letter(position[-1]));
}

// Returns whether `text` starts with one of the comma-separated `keywords`, in any letter case.
static bool starts_with_keyword(const char *text, const char *keywords)
{
    while (*keywords) {
        const size_t length = strcspn(keywords, ",");
        if (!strncasecmp(text, keywords, length))
            return true;
        keywords += length + (keywords[length] == ',');
    }
    return false;
}

unsigned find_rules_in_caption(const char *caption)
{
    unsigned rule_flags = 0;
    for (const char *position = caption; *position; position++) {
        if (is_word_x(caption, position))
            rule_flags |= RULE_DIAGONAL;
        const registry_entry *entry;
        for (int i = 0; (entry = registry_get_entry(i)); i++)
            if (entry->caption_keywords && starts_with_keyword(position, entry->caption_keywords))
                rule_flags |= entry->rule_flag;
    }
    return rule_flags;
}

const char *format_variant_name(const constraint_set *constraints, char name[VARIANT_NAME_SIZE])
{
    char rules[RULE_LIST_SIZE];
    format_rule_list(constraints->spec.rule_flags, " ", " ", rules);
    const int size = constraints->size;
    const int length = size == 9 ? 0 : sprintf(name, "%d x %d%s", size, size, *rules ? " " : "");
    snprintf(name + length, (size_t)(VARIANT_NAME_SIZE - length), "%.*s",
             VARIANT_NAME_SIZE - 1 - length, rules);
    return *name ? name : "classic";
}
