// Matches each sentence of a text against a table of the usual English wordings.
#include "core/inference/rule_wordings.h"

#include "core/puzzle/spec.h"

#include <ctype.h>
#include <string.h>

constexpr int SENTENCE_SIZE = 512;   // bytes; a longer sentence is split
constexpr int NEGATION_DISTANCE = 5; // the number of words that a negation governs
constexpr int MAX_TITLE_WORDS = 4;
constexpr int MAX_TERMS = 3;

typedef enum : uint8_t {
    WORDING_NAME,        // it names the rule, unless a negation governs the first term
    WORDING_PROHIBITION, // the sentence must forbid something
    WORDING_ASSERTION    // the sentence must have no negation
} wording_type;

// A term is a list of alternatives, separated by "|". Each matches at the start of a word, and must
// match its end too if it ends in a space.
typedef struct {
    unsigned rule_flags;
    wording_type type;
    const char *terms[MAX_TERMS]; // all must occur in the sentence
    const char *excluded_term;    // must not occur; may be nullptr
} rule_wording;

#define NEGATION "no |not |never |without |cannot |cant |dont |doesnt |isnt |arent |neither |nor "
#define ADJACENT "adjacent|neighbo|orthogonal|share an edge|sharing an edge|next to|side by side"
#define SHOWN "given|shown|drawn|marked|indicated|present|displayed"
#define OTHER_DIAGONAL "diagonally|sum|add|total|outside|arrow|little|indicated"
#define RISING "positive diagonal|rising diagonal|bottom left|lower left"
#define FALLING "negative diagonal|falling diagonal|top left|upper left"

// clang-format off
static const rule_wording WORDINGS[] = {
    {RULE_DIAGONAL, WORDING_NAME, {"sudoku x |x sudoku|sudokux|xsudoku"}, "x sum"},
    {RULE_DIAGONAL, WORDING_NAME, {"diagon"}, OTHER_DIAGONAL "|" RISING "|" FALLING},
    {RULE_DIAGONAL, WORDING_PROHIBITION, {"diagonal"}, OTHER_DIAGONAL "|" RISING "|" FALLING},
    {RULE_RISING_DIAGONAL, WORDING_NAME, {RISING, "diagonal"}, OTHER_DIAGONAL},
    {RULE_RISING_DIAGONAL, WORDING_PROHIBITION, {RISING, "diagonal"}, OTHER_DIAGONAL},
    {RULE_FALLING_DIAGONAL, WORDING_NAME, {FALLING, "diagonal"}, OTHER_DIAGONAL},
    {RULE_FALLING_DIAGONAL, WORDING_PROHIBITION, {FALLING, "diagonal"}, OTHER_DIAGONAL},
    {RULE_HYPER, WORDING_NAME, {"hyper|windo|nrc|four box"}, nullptr},
    {RULE_ANTI_KNIGHT, WORDING_NAME,
     {"anti knight|antiknight|knight sudoku|knights sudoku|knights move sudoku|no knight step"},
     nullptr},
    {RULE_ANTI_KNIGHT, WORDING_PROHIBITION, {"knight", "move|step|jump", "digit|number|cell|value"},
     nullptr},
    {RULE_ANTI_KING, WORDING_NAME,
     {"anti king|antiking|king sudoku|kings sudoku|kings move sudoku|touchless|no touch|untouch"},
     nullptr},
    {RULE_ANTI_KING, WORDING_PROHIBITION, {"king", "move|step", "digit|number|cell|value"}, nullptr},
    {RULE_ANTI_KING, WORDING_PROHIBITION,
     {"diagonally", "touch|" ADJACENT, "same|identical|equal|repeat|differ"}, "consecutive"},
    {RULE_ANTI_KNIGHT | RULE_ANTI_KING | RULE_NON_CONSECUTIVE, WORDING_NAME, {"miracle sudoku"},
     nullptr},
    {RULE_NON_CONSECUTIVE, WORDING_NAME, {"non consecutive|nonconsecutive|anti consecutive"},
     "line|dot|cage"},
    {RULE_NON_CONSECUTIVE, WORDING_PROHIBITION,
     {"consecutive|differ by 1 |differ by one|difference of 1 ", ADJACENT},
     "line|dot|bar|mark|circle|cage"},
    {RULE_DISJOINT_GROUPS, WORDING_NAME, {"disjoint|offset sudoku"}, nullptr},
    {RULE_DISJOINT_GROUPS, WORDING_PROHIBITION,
     {"same position|same relative|same place|same location|corresponding", "box|block"}, nullptr},

    {RULE_THERMO, WORDING_NAME, {"thermo"}, nullptr},
    {RULE_ARROW, WORDING_NAME, {"arrow"}, "outside|diagonal"},
    {RULE_KROPKI, WORDING_NAME, {"kropki|white dot|black dot"}, nullptr},
    {RULE_CONSECUTIVE, WORDING_NAME, {"consecutive sudoku|consecutive pairs"}, "non |anti "},
    {RULE_CONSECUTIVE, WORDING_NAME, {"bar |bars ", "consecutive"}, nullptr},
    {RULE_XV, WORDING_NAME, {"xv |x v "}, nullptr},
    {RULE_XV, WORDING_NAME, {"v ", "sum|add", "5 |five"}, nullptr},
    {RULE_GREATER_THAN, WORDING_NAME, {"greater than|inequalit|comparison"}, "line"},
    {RULE_ODD_EVEN, WORDING_NAME, {"odd |even ", "sudoku|circle|square|shaded|gray|grey"}, "line"},
    {RULE_WHISPER, WORDING_NAME, {"whisper"}, "dutch"},
    {RULE_WHISPER, WORDING_NAME, {"at least|or more|minimum", "differ|apart", "line"}, nullptr},
    {RULE_RENBAN, WORDING_NAME, {"renban"}, nullptr},
    {RULE_RENBAN, WORDING_NAME, {"any order|set of|sequence of", "consecutive", "line"}, nullptr},
    {RULE_PALINDROME, WORDING_NAME, {"palindrom"}, nullptr},
    {RULE_PALINDROME, WORDING_NAME, {"same", "backward|both directions|either direction|both ways"},
     nullptr},
    {RULE_QUADRUPLE, WORDING_NAME, {"quadruple|quad |quads "}, nullptr},
    {RULE_SANDWICH, WORDING_NAME, {"sandwich"}, nullptr},
    {RULE_LITTLE_KILLER, WORDING_NAME, {"little killer"}, nullptr},

    {RULE_NEGATIVE_KROPKI, WORDING_ASSERTION, {"all |every ", "dot", SHOWN}, nullptr},
    {RULE_NEGATIVE_XV, WORDING_ASSERTION, {"all |every ", "xv|x |xs |v |vs ", SHOWN}, nullptr},
    {RULE_NEGATIVE_CONSECUTIVE, WORDING_ASSERTION, {"all |every ", "bar |bars ", SHOWN}, nullptr},
    {RULE_NEGATIVE_KROPKI | RULE_NEGATIVE_XV | RULE_NEGATIVE_CONSECUTIVE, WORDING_NAME,
     {"negative constraint"}, nullptr},

    {TEXT_UNSUPPORTED_RULE, WORDING_NAME,
     {"between line|region sum|entrop|modular|zipper|nabner|lockout|dutch whisper|parity line|"
      "clone|fortress|skyscraper|x sum|double arrow|slow thermo|numbered room|magic square|"
      "yin yang|fog |doubler|anti queen|argyle|asterisk|girandola|center dot|centre dot"},
     nullptr},
};
// clang-format on

// Returns the length of the alternative of `term` with which `word` starts, or 0.
static size_t match_term(const char *word, const char *term)
{
    while (*term) {
        const size_t length = strcspn(term, "|");
        if (!strncmp(word, term, length))
            return length;
        term += length + (term[length] == '|');
    }
    return 0;
}

// Every word of a sentence is followed by one space.
static const char *get_next_word(const char *word)
{
    return word + strcspn(word, " ") + 1;
}

// Returns the first word of `sentence` at which `term` matches, or nullptr.
static const char *find_term(const char *sentence, const char *term)
{
    for (const char *word = sentence; *word; word = get_next_word(word))
        if (match_term(word, term))
            return word;
    return nullptr;
}

// "No 12" is a puzzle's number.
static bool is_negation(const char *word)
{
    return match_term(word, NEGATION) && !isdigit((unsigned char)*get_next_word(word));
}

// Whether a negation shortly precedes `name` in its clause, or a phrase that cancels it follows.
static bool is_negated(const char *sentence, const char *name)
{
    int remaining_count = 0;
    for (const char *word = sentence; word < name; word = get_next_word(word))
        remaining_count = is_negation(word)                    ? NEGATION_DISTANCE
                          : match_term(word, ", |but |except") ? 0
                                                               : remaining_count - 1;
    const char *cancellation =
        find_term(name, "not apply|doesnt apply|dont apply|not used|not in effect|off |disabled|"
                        "may repeat|can repeat");
    const char *clause_end = find_term(name, ", |but ");
    return remaining_count > 0 || (cancellation && (!clause_end || cancellation < clause_end));
}

static bool matches_wording(const char *sentence, const rule_wording *wording)
{
    for (int i = 0; i < MAX_TERMS && wording->terms[i]; i++)
        if (!find_term(sentence, wording->terms[i]))
            return false;
    if (wording->excluded_term && find_term(sentence, wording->excluded_term))
        return false;
    switch (wording->type) {
    case WORDING_NAME:
        return !is_negated(sentence, find_term(sentence, wording->terms[0]));
    case WORDING_PROHIBITION:
        return find_term(sentence, NEGATION "|mustnt |must differ|different|distinct|unique") &&
               !find_term(sentence, "not apply|not necessarily|need not|no anti|no constraint|"
                                    "no restriction|no rule|not a diagon|no diagon");
    case WORDING_ASSERTION:
        return !find_term(sentence, NEGATION);
    }
    return false;
}

// Whether `sentence` is a title such as "Puzzle 4 X", and not a size such as "9 x 9".
static bool is_x_title(const char *sentence)
{
    int word_count = 0;
    for (const char *word = sentence; *word; word = get_next_word(word))
        word_count++;
    const char *letter = find_term(sentence, "x ");
    return word_count <= MAX_TITLE_WORDS && letter && !match_term(letter, "x v |x sum") &&
           !(letter > sentence && isdigit((unsigned char)letter[-2]) &&
             isdigit((unsigned char)letter[2]));
}

static bool is_ascii_alphanumeric(char character)
{
    return !(character & 0x80) && isalnum((unsigned char)character);
}

// Copies the first sentence of `text` to `sentence` as lowercase ASCII words and commas, each with
// one space after it. Apostrophes are dropped. Returns the rest of `text`.
static const char *normalize_sentence(const char *text, char sentence[SENTENCE_SIZE])
{
    static const char TYPOGRAPHIC_APOSTROPHE[] = "\u2019";
    int length = 0;
    for (; *text && !strchr(".;!?", *text) && length < SENTENCE_SIZE - 4; text++) {
        if (!strncmp(text, TYPOGRAPHIC_APOSTROPHE, sizeof TYPOGRAPHIC_APOSTROPHE - 1))
            text += sizeof TYPOGRAPHIC_APOSTROPHE - 2;
        else if (is_ascii_alphanumeric(*text))
            sentence[length++] = (char)(*text | ' ');
        else if (*text != '\'' && length && sentence[length - 1] != ' ')
            sentence[length++] = ' ';
        if (*text == ',') {
            sentence[length++] = ',';
            sentence[length++] = ' ';
        }
    }
    if (length && sentence[length - 1] != ' ')
        sentence[length++] = ' ';
    sentence[length] = '\0';
    return text + (*text && strchr(".;!?", *text));
}

unsigned find_rules_in_text(const char *text)
{
    unsigned rule_flags = 0;
    while (*text) {
        char sentence[SENTENCE_SIZE];
        text = normalize_sentence(text, sentence);
        if (is_x_title(sentence))
            rule_flags |= RULE_DIAGONAL;
        for (size_t i = 0; i < sizeof WORDINGS / sizeof *WORDINGS; i++)
            if (matches_wording(sentence, &WORDINGS[i]))
                rule_flags |= WORDINGS[i].rule_flags;
    }
    return rule_flags;
}
