// The keywords of supported and unsupported rules. Each pattern matches the output of
// json_split_words(), in which a space surrounds each word.
#include "core/formats/text/rules_text.h"

#include "core/puzzle/spec.h"

#include <inttypes.h>
#include <string.h>

constexpr unsigned DOT_RULES = RULE_KROPKI | RULE_CONSECUTIVE | RULE_NON_CONSECUTIVE |
                               RULE_NEGATIVE_KROPKI | RULE_NEGATIVE_CONSECUTIVE;

typedef struct {
    const char *patterns;
    unsigned rule_flags; // any one of these accounts for a match
} rule_keywords;

// These occur only where a puzzle has such a rule.
static const rule_keywords RULE_TERMS[] = {
    {" between line| betweenline| region sum| regionsum| entropi| entropy| clone| skyscraper|"
     " xsum| anti diagonal| dutch whisper| zipper| nabner| lockout| modular line",
     0},
    {" x sum", RULE_XV | RULE_NEGATIVE_XV}, // as in "digits beside an X sum to 10"
    {" extra region| extraregion", RULE_HYPER},
    {" thermo", RULE_THERMO | RULE_GREATER_THAN},
    {" arrow", RULE_ARROW | RULE_LITTLE_KILLER | RULE_GREATER_THAN},
    {" kropki", DOT_RULES},
    {" whisper", RULE_WHISPER},
    {" renban", RULE_RENBAN},
    {" palindrom", RULE_PALINDROME},
    {" quadruple", RULE_QUADRUPLE},
    {" sandwich", RULE_SANDWICH},
    {" little killer| littlekiller", RULE_LITTLE_KILLER},
    {"knight", RULE_ANTI_KNIGHT},
    {" king | kings | antiking", RULE_ANTI_KING},
    {"consecutive", DOT_RULES | RULE_RENBAN | RULE_THERMO | RULE_WHISPER},
    {" disjoint", RULE_DISJOINT_GROUPS},
    {" xv ", RULE_XV | RULE_NEGATIVE_XV},
    {" greater than| inequalit| fortress", RULE_GREATER_THAN | RULE_THERMO | RULE_WHISPER},
    {" odd even| even odd", RULE_ODD_EVEN}};

// These are common words, which show only that a sentence is about a rule that the puzzle has.
static const rule_keywords COMMON_WORDS[] = {{" diagonal", RULE_DIAGONAL | RULE_RISING_DIAGONAL |
                                                               RULE_FALLING_DIAGONAL |
                                                               RULE_ANTI_KING | RULE_LITTLE_KILLER},
                                             {" window| shaded", RULE_HYPER | RULE_GREATER_THAN},
                                             {" region", RULE_JIGSAW},
                                             {" cage| killer", RULE_KILLER},
                                             {" bulb", RULE_THERMO},
                                             {" dot| bar | bars | neighbo| adjacent", DOT_RULES},
                                             {" x | v ", RULE_XV | RULE_NEGATIVE_XV},
                                             {" odd | even ", RULE_ODD_EVEN},
                                             {" green", RULE_WHISPER},
                                             {" purple| pink| magenta", RULE_RENBAN},
                                             {" circle", RULE_QUADRUPLE},
                                             {" outside| clue", RULE_SANDWICH | RULE_LITTLE_KILLER},
                                             {" position", RULE_DISJOINT_GROUPS}};

static constexpr char CLASSIC_PATTERNS[] =
    " normal | standard | classic | regular | sudoku rules | row column| rows columns| empty cell|"
    " not all | not necessarily";

// Returns whether `words` contain one of the `patterns`, which are separated by '|'.
static bool contains_any_pattern(const char *words, const char *patterns)
{
    for (const char *pattern = patterns; *pattern;) {
        const size_t length = strcspn(pattern, "|");
        for (const char *cursor = words; (cursor = strchr(cursor, *pattern)); cursor++)
            if (!strncmp(cursor, pattern, length))
                return true;
        pattern += length + (pattern[length] == '|');
    }
    return false;
}

// Returns whether `words` match one of the `count` `keywords` that `rule_flags` account for, or
// with `is_accounted` false, one that they do not.
static bool has_keyword(const char *words, const rule_keywords *keywords, size_t count,
                        unsigned rule_flags, bool is_accounted)
{
    for (size_t i = 0; i < count; i++)
        if ((bool)(keywords[i].rule_flags & rule_flags) == is_accounted &&
            contains_any_pattern(words, keywords[i].patterns))
            return true;
    return false;
}

constexpr size_t RULE_TERM_COUNT = sizeof RULE_TERMS / sizeof *RULE_TERMS;

bool has_rule_term(const char *words)
{
    return has_keyword(words, RULE_TERMS, RULE_TERM_COUNT, 0, false);
}

// Advances `sentence`, which starts zeroed, to the next sentence or line of `prose`, and splits it
// into `words`. Returns false after the last.
static bool split_next_sentence(json_value prose, json_value *sentence, char words[JSON_WORDS_SIZE])
{
    prose = json_unquote(prose);
    const char *start = sentence->start ? sentence->end : prose.start;
    while (start < prose.end && (strchr(" .!\"'", *start) || (*start == '\\' && start[1] != 'u')))
        start += *start == '\\' && start + 1 < prose.end ? 2 : 1;
    const char *end = start;
    // A long sentence is divided, since json_split_words() would truncate it.
    while (end < prose.end && *end != '.' && *end != '!' && !(*end == '\\' && end[1] == 'n') &&
           !(end - start >= JSON_WORDS_SIZE / 4 && *end == ' '))
        end++;
    *sentence = (json_value){start, end};
    json_split_words(*sentence, words);
    return start < prose.end;
}

nine_error check_rules_text(uint64_t line_number, json_value prose, unsigned rule_flags,
                            error_info *error)
{
    char words[JSON_WORDS_SIZE];
    for (json_value sentence = {}; split_next_sentence(prose, &sentence, words);)
        if (has_keyword(words, RULE_TERMS, RULE_TERM_COUNT, rule_flags, false))
            return set_error(error, NINE_ERROR_FORMAT,
                             "line %" PRIu64 ": unsupported rule or constraint \"%s\", which only "
                             "the rules text states; if it is a supported rule, name it with "
                             "--add-rules",
                             line_number, quote_name(sentence, (char[QUOTED_NAME_SIZE]){}));
    return NINE_OK;
}

static bool is_sentence_explained(const char *words, unsigned rule_flags)
{
    const bool is_negative_rule = contains_any_pattern(words, " all possible| are all given") &&
                                  !contains_any_pattern(words, " not ");
    if (is_negative_rule)
        return rule_flags & (NEGATIVE_RULES | RULE_NON_CONSECUTIVE);
    return !words[1] || contains_any_pattern(words, CLASSIC_PATTERNS) ||
           has_keyword(words, RULE_TERMS, RULE_TERM_COUNT, rule_flags, true) ||
           has_keyword(words, COMMON_WORDS, sizeof COMMON_WORDS / sizeof *COMMON_WORDS, rule_flags,
                       true);
}

json_value find_unexplained_sentence(json_value prose, unsigned rule_flags)
{
    char words[JSON_WORDS_SIZE];
    for (json_value sentence = {}; split_next_sentence(prose, &sentence, words);)
        if (!is_sentence_explained(words, rule_flags))
            return sentence;
    return (json_value){};
}

const char *quote_name(json_value name, char text[QUOTED_NAME_SIZE])
{
    static constexpr char ELLIPSIS[] = "...";
    name = json_unquote(name);
    char *end = text;
    for (; name.start < name.end && end < text + QUOTED_NAME_SIZE - sizeof ELLIPSIS; name.start++)
        *end++ = *name.start >= ' ' && *name.start <= '~' ? *name.start : '?';
    stpcpy(end, name.start < name.end ? ELLIPSIS : "");
    return text;
}
