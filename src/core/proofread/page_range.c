// Parses lists of page ranges.
#include "core/proofread/page_range.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>

static long parse_number(const char **list, long default_value)
{
    if (!isdigit((unsigned char)**list))
        return default_value;
    char *end;
    long number = strtol(*list, &end, 10);
    *list = end;
    return number;
}

// Advances `*list` past "N", "N-M", "N-" or "-M", and a following comma.
static bool parse_range(const char **list, long *first, long *last)
{
    const char *start = *list;
    *first = *last = parse_number(list, 1);
    if (**list == '-') {
        ++*list;
        *last = parse_number(list, LONG_MAX);
    }
    if (*list == start || *first < 1 || *last < *first)
        return false;
    if (**list != ',')
        return **list == '\0';
    ++*list;
    return **list != '\0';
}

bool page_range_is_valid(const char *list)
{
    long first, last;
    while (*list)
        if (!parse_range(&list, &first, &last))
            return false;
    return true;
}

bool page_range_includes(const char *list, int page)
{
    long first = 1, last = *list ? 0 : LONG_MAX;
    while (page < first || page > last)
        if (!parse_range(&list, &first, &last))
            return false;
    return true;
}
