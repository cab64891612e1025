// Finds the command or option name that is closest to a mistyped one.
#include "apps/cli/suggestion.h"

#include <ctype.h>
#include <string.h>

constexpr int MAX_EDIT_DISTANCE = 2;

static bool is_same_letter(char left, char right)
{
    return tolower((unsigned char)left) == tolower((unsigned char)right);
}

// Returns whether at most `max_edits` deletions, insertions, substitutions or transpositions turn
// `left` into `right`, ignoring case.
static bool is_within_distance(const char *left, const char *right, int max_edits)
{
    for (; *left && is_same_letter(*left, *right); left++)
        right++;
    if (!*left || !*right)
        return strlen(left) + strlen(right) <= (size_t)max_edits;
    if (max_edits-- == 0)
        return false;
    const bool is_transposed =
        is_same_letter(left[0], right[1]) && is_same_letter(left[1], right[0]);
    return is_within_distance(left + 1, right, max_edits) ||
           is_within_distance(left, right + 1, max_edits) ||
           is_within_distance(left + 1, right + 1, max_edits) ||
           (is_transposed && is_within_distance(left + 2, right + 2, max_edits));
}

void suggestion_update(suggestion *best, const char *typed, const char *name)
{
    const size_t length = strlen(typed);
    const bool is_prefix = length > 1 && !strncmp(typed, name, length);
    int distance = is_prefix ? 1 : 0;
    while (!is_prefix && distance <= MAX_EDIT_DISTANCE &&
           !is_within_distance(typed, name, distance))
        distance++;
    if (distance <= MAX_EDIT_DISTANCE && (size_t)distance < length &&
        (!best->name || distance < best->distance))
        *best = (suggestion){name, distance};
}
