// Finds the number and the difficulty label in the words of a caption.
#include "core/proofread/caption.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define STAR "\xE2\x98\x85"

// Space-delimited lists of lowercase words, in the languages of most puzzle books.
#define NUMBER_WORDS " no nr n° nº # number puzzle sudoku rätsel grille "
#define ANSWER_WORDS " answer answers solution solutions key lösung solución soluzione oplossing "
#define LEVEL_WORDS " level difficulty grade stufe niveau nivel livello "
#define PART_WORDS " chapter part section book volume vol kapitel set "
#define MONTH_WORDS                                                                 \
    " january february march april may june july august september october november" \
    " december "
#define OTHER_COUNT_WORDS                                                                      \
    " page pages p pg seite clues givens time rating rated score difficulty hardness issue of" \
    " to sheet seed copyright © " MONTH_WORDS
#define UNIT_WORDS " min mins minutes clues givens stars points to " MONTH_WORDS
#define DEGREE_WORDS " very extra super ultra sehr très muy "
// Publishers order the words within each of these lists differently.
#define EASY_WORDS " easy simple beginner novice gentle mild leicht facile fácil "
#define MEDIUM_WORDS " medium moderate intermediate normal mittel moyen medio "
#define HARD_WORDS " tricky hard difficult tough challenging advanced schwer difficile difícil "
#define EXPERT_WORDS " expert master fiendish evil diabolical extreme insane "
#define DIFFICULTY_WORDS EASY_WORDS MEDIUM_WORDS HARD_WORDS EXPERT_WORDS

constexpr int MAX_WORDS = 16;
constexpr int MAX_WORDS_WITH_NUMBER = 8;
constexpr int MAX_NAME_WORDS = 4;
constexpr int MAX_HEADING_WORDS = 6;
constexpr int MAX_DIGITS = 7;
constexpr int MIN_WORD_LENGTH = 3; // a shorter prefix of a number names a series

typedef struct {
    const char *start;
    int length;
} word_span;

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static char to_lowercase(char character)
{
    return character >= 'A' && character <= 'Z' ? (char)(character - 'A' + 'a') : character;
}

static bool is_letter(char character)
{
    return to_lowercase(character) >= 'a' && to_lowercase(character) <= 'z';
}

// Splits `text` into `words`, from index 1, with an empty sentinel at each end. Returns the count.
static int split_words(const char *text, word_span words[MAX_WORDS + 2])
{
    static const char separators[] = " :;()[]|";
    int count = 0;
    words[0] = (word_span){text, 0};
    while (*(text += strspn(text, separators)) && count < MAX_WORDS) {
        words[++count] = (word_span){text, (int)strcspn(text, separators)};
        text += words[count].length;
    }
    words[count + 1] = (word_span){text, 0};
    return count;
}

static word_span trim_punctuation(word_span word)
{
    while (word.length > 0 && strchr(".,-!", word.start[word.length - 1]))
        word.length--;
    return word;
}

static bool is_in_list(word_span word, const char *list)
{
    word = trim_punctuation(word);
    char pattern[LABEL_SIZE] = " ";
    if (word.length == 0 || word.length > LABEL_SIZE - 3)
        return false;
    for (int i = 0; i < word.length; i++)
        pattern[i + 1] = to_lowercase(word.start[i]);
    pattern[word.length + 1] = ' ';
    return strstr(list, pattern) != nullptr;
}

static void add_to_series(caption_numbering *numbering, const char *start, const char *end)
{
    for (size_t length = strlen(numbering->series); start < end && length < SERIES_SIZE - 1;
         start++)
        if (is_digit(*start) || is_letter(*start))
            numbering->series[length++] = to_lowercase(*start);
}

static bool is_thousands_group(const char *digits)
{
    return digits[-1] == ',' && strspn(digits, DIGITS) == 3;
}

// Parses `word`, which points into `text`. Its last digits are the number, and what precedes them
// is the series, as in "L-2-17". "17/100" gives 17, and "9x9" has no number.
static bool parse_number(const char *text, word_span word, caption_numbering *numbering)
{
    const char *slash = memchr(word.start, '/', (size_t)word.length);
    const char *end = slash ? slash : word.start + word.length;
    while (end > word.start && !is_digit(end[-1]))
        end--;
    const char *start = end;
    while (start > word.start &&
           (is_digit(start[-1]) ||
            (start - 1 > word.start && is_digit(start[-2]) && is_thousands_group(start))))
        start--;
    if (start == end || end - start > MAX_DIGITS ||
        (start - word.start >= 2 && to_lowercase(start[-1]) == 'x' && is_digit(start[-2])))
        return false;
    for (const char *character = start; character < end; character++)
        numbering->number =
            is_digit(*character) ? 10 * numbering->number + *character - '0' : numbering->number;
    numbering->start = (int)(start - text);
    numbering->end = (int)(end - text);
    word_span prefix = {word.start, 0};
    while (is_letter(prefix.start[prefix.length]))
        prefix.length++;
    const bool is_word = prefix.length >= MIN_WORD_LENGTH || is_in_list(prefix, NUMBER_WORDS);
    add_to_series(numbering, word.start + (is_word ? prefix.length : 0), start);
    return numbering->number > 0;
}

// Returns whether the number of `word`, within `text`, follows a keyword such as "No." or "#".
static bool follows_keyword(const char *text, const word_span *word,
                            const caption_numbering *numbering)
{
    const word_span prefix = {word->start, (int)(text + numbering->start - word->start)};
    return is_in_list(word[-1], NUMBER_WORDS ANSWER_WORDS) || word->start[0] == '#' ||
           is_in_list(prefix, NUMBER_WORDS ANSWER_WORDS);
}

// Returns whether `word`, whose number follows no keyword, is a quantity: a decimal, a time, a
// date, a percentage, the N of "N of M" after a noun, or a count of what the next word names.
static bool is_quantity(const char *text, const word_span *word, const caption_numbering *numbering)
{
    const char *start = text + numbering->start, *end = text + numbering->end;
    const char *last_slash = *end == '/' ? memchr(end + 1, '/', strcspn(end + 1, " ")) : nullptr;
    if ((numbering->start >= 2 && strchr(".,:", start[-1]) && is_digit(start[-2])) ||
        (*end == ':' && is_digit(end[1])) || *end == '%' || last_slash)
        return true;
    if (is_in_list(word[1], " of "))
        return word[-1].length > 0 && !is_in_list(word[-1], DIFFICULTY_WORDS);
    return word[1].length > 0 && word[1].start == end + 1 && word[1].start[0] >= 'a' &&
           word[1].start[0] <= 'z' && !is_in_list(word[1], DIFFICULTY_WORDS DEGREE_WORDS);
}

caption_numbering caption_parse_numbering(const char *text)
{
    word_span words[MAX_WORDS + 2];
    const int count = split_words(text, words);
    caption_numbering best = {}, part = {};
    for (int i = 1; i <= count; i++) {
        caption_numbering numbering = {};
        part.is_answer |= is_in_list(words[i], ANSWER_WORDS);
        const bool is_answer_to = i > 2 && is_in_list(words[i - 2], ANSWER_WORDS) &&
                                  is_in_list(words[i - 1], " to of for ");
        if (!parse_number(text, words[i], &numbering) || is_in_list(words[i + 1], UNIT_WORDS) ||
            (is_in_list(words[i - 1], OTHER_COUNT_WORDS) && !is_answer_to &&
             words[i].start[0] != '#'))
            continue;
        numbering.has_keyword = is_answer_to || follows_keyword(text, &words[i], &numbering);
        if (is_in_list(words[i - 1], LEVEL_WORDS PART_WORDS) && !numbering.series[0]) {
            if (is_in_list(words[i - 1], PART_WORDS))
                add_to_series(&part, text + numbering.start, text + numbering.end);
        } else if (numbering.has_keyword
                       ? !best.has_keyword
                       : !best.number && !is_quantity(text, &words[i], &numbering)) {
            best = numbering;
        }
    }
    if (best.number)
        add_to_series(&best, part.series, part.series + strlen(part.series));
    best.is_answer = part.is_answer;
    return best;
}

// Returns the label that starts at `word` and may include the next word, or an empty span.
static word_span match_label(const word_span *word)
{
    const word_span word_pair = {word->start, (int)(word[1].start + word[1].length - word->start)};
    const int prefix_length = to_lowercase(word->start[0]) == 'l' ? 1 + (word->start[1] == '-') : 0;
    const int digit_count = (int)strspn(word->start + prefix_length, DIGITS);
    if (is_in_list(word[0], DIFFICULTY_WORDS) || !strncmp(word->start, STAR, strlen(STAR)) ||
        strspn(word->start, "*") == (size_t)word->length)
        return *word;
    if ((is_in_list(word[0], DEGREE_WORDS) && is_in_list(word[1], DIFFICULTY_WORDS)) ||
        (is_in_list(word[0], LEVEL_WORDS) && word[1].length && is_digit(word[1].start[0])))
        return word_pair;
    return (word_span){word->start, prefix_length && digit_count &&
                                            word->start[prefix_length + digit_count] == '-'
                                        ? prefix_length + digit_count
                                        : 0};
}

bool caption_parse_label(const char *text, char label[LABEL_SIZE])
{
    word_span words[MAX_WORDS + 2], best = {text, 0};
    const int count = split_words(text, words);
    // A word takes precedence over a numeric level, as in "L-2-17 Medium".
    for (int i = 1; i <= count && (!best.length || is_digit(best.start[best.length - 1])); i++) {
        const word_span candidate = trim_punctuation(match_label(&words[i]));
        best = candidate.length > 0 && candidate.length < LABEL_SIZE ? candidate : best;
    }
    if (best.length)
        snprintf(label, LABEL_SIZE, "%.*s", best.length, best.start);
    return best.length > 0;
}

bool caption_parse_heading(const char *text, char label[LABEL_SIZE])
{
    word_span words[MAX_WORDS + 2];
    const int count = split_words(text, words);
    int difficulty_word_count = 0;
    for (int i = 1; i <= count; i++)
        difficulty_word_count += is_in_list(words[i], DIFFICULTY_WORDS);
    return count <= MAX_HEADING_WORDS && difficulty_word_count <= 1 &&
           caption_parse_label(text, label);
}

label_order caption_get_label_order(const char *label)
{
    static const char *const tiers[] = {EASY_WORDS, MEDIUM_WORDS, HARD_WORDS, EXPERT_WORDS};
    word_span words[MAX_WORDS + 2];
    const int count = split_words(label, words);
    for (int tier = 0; tier < (int)(sizeof tiers / sizeof *tiers); tier++)
        if (is_in_list(words[count], tiers[tier])) // "very" moves it away from the middle
            return (label_order){LABEL_SCALE_WORDS, 3 * tier + (count == 1 ? 0 : tier ? 1 : -1)};
    const char *digits = strpbrk(label, DIGITS);
    if (digits)
        return (label_order){strpbrk(digits, ".,") ? LABEL_SCALE_NONE : LABEL_SCALE_LEVELS,
                             (int)(strtoul(digits, nullptr, 10) & INT_MAX)};
    int star_count = 0;
    for (; *label; label++)
        star_count += *label == '*' || !strncmp(label, STAR, strlen(STAR));
    return (label_order){star_count ? LABEL_SCALE_STARS : LABEL_SCALE_NONE, star_count};
}

bool caption_is_plausible(const char *text)
{
    word_span words[MAX_WORDS + 2];
    char label[LABEL_SIZE];
    const int count = split_words(text, words);
    bool has_keyword = caption_parse_label(text, label);
    for (int i = 1; i <= count; i++)
        has_keyword |= is_in_list(words[i], NUMBER_WORDS ANSWER_WORDS) || words[i].start[0] == '#';
    const caption_numbering numbering = caption_parse_numbering(text);
    if (has_keyword)
        return count <= (numbering.number ? MAX_WORDS_WITH_NUMBER : MAX_NAME_WORDS);
    return count <= MAX_NAME_WORDS && !(text[0] >= 'a' && text[0] <= 'z') &&
           (numbering.number || !is_digit(text[0]) || count == 1) &&
           (!numbering.number || !strchr(text + numbering.end, ' ') ||
            (numbering.start == 0 && strchr(".:)", text[numbering.end])));
}
