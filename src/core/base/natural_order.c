// Compares paths in natural order.
#include "core/base/natural_order.h"

#include <ctype.h>
#include <string.h>

static constexpr char DIGITS[] = "0123456789";

constexpr int RANK_END = -3;
constexpr int RANK_EXTENSION = -2;
constexpr int RANK_DECIMAL_POINT = -1;

// Returns the sort key of the character at `text`. The negative ranks make a name precede every
// name that extends its stem: 1, 1.png, 1.5.png, "1 copy.png".
static int get_character_rank(const char *text)
{
    if (*text == '\0' || *text == '/')
        return RANK_END;
    if (*text == '.')
        return isdigit((unsigned char)text[1]) ? RANK_DECIMAL_POINT : RANK_EXTENSION;
    return tolower((unsigned char)*text);
}

// Compares the first components of `left` and `right`, ignoring case and leading zeros.
static int compare_components(const char *left, const char *right)
{
    int order = 0;
    while (!order &&
           (get_character_rank(left) != RANK_END || get_character_rank(right) != RANK_END)) {
        size_t left_digit_count = strspn(left, DIGITS), right_digit_count = strspn(right, DIGITS);
        if (left_digit_count && right_digit_count) {
            // Compare the numbers by their widths without leading zeros, and then by their digits.
            size_t left_width = left_digit_count - strspn(left, "0"),
                   right_width = right_digit_count - strspn(right, "0");
            left += left_digit_count;
            right += right_digit_count;
            order = left_width != right_width
                        ? (left_width < right_width ? -1 : 1)
                        : memcmp(left - left_width, right - right_width, left_width);
        } else {
            order = get_character_rank(left++) - get_character_rank(right++);
        }
    }
    return order;
}

int natural_compare(const char *left, const char *right)
{
    for (;;) {
        const size_t left_length = strcspn(left, "/"), right_length = strcspn(right, "/");
        int order = compare_components(left, right);
        if (!order)
            order = memcmp(left, right, left_length < right_length ? left_length : right_length);
        if (!order)
            order = (left_length > right_length) - (left_length < right_length);
        if (order)
            return order;
        if (!left[left_length] || !right[right_length])
            return left[left_length] - right[right_length];
        left += left_length + 1;
        right += right_length + 1;
    }
}
