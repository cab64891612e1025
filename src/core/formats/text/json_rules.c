// Matches the keys and values of a JSON object against supported and unsupported rule names.
#include "core/formats/text/json_rules.h"

#include "core/constraints/registry.h"
#include "core/formats/rule_names.h"
#include "core/formats/text/json_board.h"
#include "core/formats/text/rules_text.h"

#include <inttypes.h>
#include <string.h>

constexpr int MAX_NAME_WORDS = 3; // as in "anti-knight" or "non consecutive"

// The patterns in each list are separated by '|', and match the output of json_split_words().

// The keys of constraints in other programs' formats. They are common words, so they must match a
// whole key.
static const char UNSUPPORTED_KEYS[] =
    " odd | even | odds | evens | dots | white dots | black dots | greater | difference | ratio |"
    " negative | minimum | maximum | diagonal+ | diagonal- | killercage | killer cages | given "
    "pencil marks ";

// The members in which a record describes its results, and may repeat its constraints.
static const char RESULT_KEYS[] = " doubtful constraints | conflicts | geometry | steps ";

// The words that may accompany a rule's name, as in "Normal sudoku rules apply".
static const char NEUTRAL_WORDS[] =
    " classic | standard | normal | regular | default | none | sudoku | rules | apply | and ";

static bool equals_any(const char *words, const char *patterns)
{
    const size_t length = strlen(words);
    for (const char *cursor = patterns; (cursor = strstr(cursor, words)); cursor++)
        if ((cursor == patterns || cursor[-1] == '|') && (!cursor[length] || cursor[length] == '|'))
            return true;
    return false;
}

static void merge_rules(declared_rules *total, declared_rules added)
{
    total->flags |= added.flags;
    if (!total->unsupported.start)
        total->unsupported = added.unsupported;
    if (!total->prose.start)
        total->prose = added.prose;
}

// Returns whether the `length` bytes of `words` spell `name`, if spaces and hyphens are ignored.
static bool spells_name(const char *words, size_t length, const char *name)
{
    for (size_t i = 0; i < length; i++) {
        name += *name == '-';
        if (words[i] != ' ' && words[i] != *name++)
            return false;
    }
    return !*name;
}

// Returns the flag of the rule that the most words at `words` spell, and sets `*length` to their
// length. Without such a rule, returns 0 and the length of one word. `words` starts with a space.
static unsigned match_rule_name(const char *words, size_t *length)
{
    unsigned rule_flag = 0;
    size_t end = 0;
    for (int count = 0; count < MAX_NAME_WORDS && words[end + 1]; count++) {
        end += 1 + strcspn(words + end + 1, " ");
        *length = count ? *length : end;
        const registry_entry *entry;
        for (int i = 0; (entry = registry_get_entry(i)); i++)
            if (entry->rule_name && spells_name(words, end, entry->rule_name)) {
                rule_flag = entry->rule_flag;
                *length = end;
            }
    }
    return rule_flag;
}

// Parses a list of rule names. Any unknown word makes the whole of `name` unsupported.
static declared_rules parse_rule_names(json_value name)
{
    char words[JSON_WORDS_SIZE];
    json_split_words(name, words);
    declared_rules declared = {};
    size_t length = 0;
    for (char *word = words; word[1]; word += length) {
        unsigned flag = match_rule_name(word, &length);
        const char saved = word[length + 1];
        word[length + 1] = '\0';
        flag = flag ? flag : find_rules_in_caption(word);
        declared.flags |= flag;
        if (!flag && !equals_any(word, NEUTRAL_WORDS) && !strchr("123456789", word[1]))
            declared.unsupported = name;
        word[length + 1] = saved;
    }
    return declared;
}

// Parses the value of a member such as "rules" or "constraints". An object in a list is an
// unsupported constraint, unless `allows_constraints` and it has a type of the registry or no name
// at all.
static declared_rules parse_declared_rules(json_value key, json_value list, bool allows_constraints)
{
    if (json_has_type(list, '"'))
        return parse_rule_names(list);
    declared_rules declared = {};
    for (json_value item = {}; json_has_type(list, '[') && json_next_item(list, &item);) {
        const json_value type = json_get_member(item, "type"), text = json_unquote(type);
        const json_value name = type.start ? type : json_get_member(item, "name");
        if (json_has_type(item, '"'))
            merge_rules(&declared, parse_rule_names(item));
        else if (!allows_constraints ||
                 (name.start &&
                  !(type.start && registry_find_type(text.start, (size_t)(text.end - text.start)))))
            merge_rules(&declared,
                        (declared_rules){.unsupported = json_has_type(name, '"') ? name : key});
    }
    for (json_value name, item = {}; json_next_member(list, &name, &item);)
        if (json_is_enabled(item))
            merge_rules(&declared, parse_rule_names(name));
    return declared;
}

declared_rules json_find_named_rules(json_value list)
{
    return parse_declared_rules(list, list, false);
}

bool json_is_enabled(json_value value)
{
    json_value item = {};
    return json_equals(value, "true") || json_equals(value, "True") || json_next_item(value, &item);
}

// Parses a key or a value that may name rules, and in which an unknown word is an error only beside
// the term of a rule.
static declared_rules find_rules_in_name(json_value name)
{
    char words[JSON_WORDS_SIZE];
    json_split_words(name, words);
    const declared_rules declared = parse_rule_names(name);
    return has_rule_term(words) ? declared : (declared_rules){.flags = declared.flags};
}

declared_rules json_find_member_rules(json_value key, json_value value)
{
    const bool is_enabled = json_is_enabled(value);
    if (!is_enabled && !json_has_type(value, '"'))
        return (declared_rules){};
    char words[JSON_WORDS_SIZE];
    json_split_words(key, words);
    // `last_word` includes the space on each side, like the patterns.
    const size_t length = strlen(words);
    const char *last_word = length > 1 ? words + length - 2 : words;
    while (last_word > words && *last_word != ' ')
        last_word--;
    if (equals_any(last_word, " rules | rule | constraints | constraint | variant | variants "))
        return parse_declared_rules(key, value, false);
    if (!strcmp(words, " ruleset "))
        return is_enabled ? parse_declared_rules(key, value, false)
                          : (declared_rules){.prose = value};
    if (!is_enabled)
        return equals_any(last_word, " type | mode ") ? find_rules_in_name(value)
                                                      : (declared_rules){};
    if (!strcmp(words, " cages "))
        return (declared_rules){.flags = RULE_KILLER};
    // A boolean option such as "isDiagonal": true. A list under such a key may be a group of
    // puzzles, or constraints in an unknown format.
    const bool is_switch = !json_has_type(value, '[') && !json_has_type(value, '{');
    if (equals_any(words, UNSUPPORTED_KEYS) || (!is_switch && has_rule_term(words)))
        return (declared_rules){.unsupported = key};
    return is_switch && !strstr(words, " show ") ? find_rules_in_name(key) : (declared_rules){};
}

bool has_declared_rules(declared_rules declared)
{
    return declared.flags || declared.unsupported.start ||
           check_rules_text(0, declared.prose, 0, &(error_info){});
}

static void merge_nested_rules(declared_rules *total, json_value value)
{
    json_value unused;
    const declared_rules nested = json_find_rules(value);
    if (has_declared_rules(nested) && !json_count_boards(value, &unused))
        merge_rules(total, nested);
}

static void merge_member_rules(declared_rules *total, json_value key, json_value value)
{
    merge_rules(total, json_find_member_rules(key, value));
    if (!total->unsupported.start)
        merge_nested_rules(total, value);
}

declared_rules json_find_rules(json_value value)
{
    declared_rules declared = {};
    for (json_value item = {}; json_has_type(value, '[') && json_next_item(value, &item);)
        merge_nested_rules(&declared, item);
    for (json_value key, item = {}; json_next_member(value, &key, &item);)
        merge_member_rules(&declared, key, item);
    return declared;
}

declared_rules json_find_record_rules(json_value object)
{
    declared_rules declared = {};
    for (json_value key, value = {}; json_next_member(object, &key, &value);) {
        char words[JSON_WORDS_SIZE];
        json_split_words(key, words);
        if (json_equals(key, "constraints"))
            merge_rules(&declared, parse_declared_rules(key, value, true));
        else if (!equals_any(words, RESULT_KEYS))
            merge_member_rules(&declared, key, value);
    }
    return declared;
}

nine_error reject_unsupported_rule(uint64_t line_number, json_value name, error_info *error)
{
    return set_error(error, NINE_ERROR_FORMAT,
                     "line %" PRIu64 ": unsupported rule or constraint \"%s\"; the puzzle cannot "
                     "be solved without it",
                     line_number, quote_name(name, (char[QUOTED_NAME_SIZE]){}));
}
