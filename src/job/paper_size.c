// The grammar of paper sizes.
#include "job/paper_size.h"

#include "core/formats/fix.h"

#include <math.h>
#include <string.h>
#include <strings.h>

constexpr int MIN_SIDE_INCHES = 3;
constexpr int MAX_SIDE_INCHES = 20;
constexpr double MILLIMETERS_PER_INCH = 25.4;

// Parses a number with a decimal point or comma, in any locale. Returns 0 if there is none.
static double parse_decimal(const char **text)
{
    double value = 0, digit_weight = 1;
    bool is_in_fraction = false;
    for (*text += strspn(*text, " "); **text && strchr("0123456789.,", **text); ++*text) {
        if (**text < '0' && is_in_fraction)
            return 0;
        if (**text < '0')
            is_in_fraction = true;
        else if (is_in_fraction)
            value += (**text - '0') * (digit_weight /= 10);
        else
            value = 10 * value + (**text - '0');
    }
    *text += strspn(*text, " ");
    return value;
}

// Returns the length in inches of the unit that `*text` starts with, or 0 if there is none.
static double parse_unit(const char **text)
{
    const double inches = skip_prefix(text, "mm")   ? 1 / MILLIMETERS_PER_INCH
                          : skip_prefix(text, "cm") ? 10 / MILLIMETERS_PER_INCH
                          : skip_prefix(text, "inches") || skip_prefix(text, "inch") ||
                                  skip_prefix(text, "in") || skip_prefix(text, "\"")
                              ? 1
                              : 0;
    *text += strspn(*text, " ");
    return inches;
}

nine_error parse_paper_size(const char *text, paper_size *paper, error_info *error)
{
    if (!strcasecmp(text, "a4") || !strcasecmp(text, "letter")) {
        *paper = strcasecmp(text, "a4") ? LETTER_PAPER : A4_PAPER;
        return NINE_OK;
    }
    const char *cursor = text;
    double width = parse_decimal(&cursor);
    const double width_unit = parse_unit(&cursor);
    const bool has_separator = skip_prefix(&cursor, "x") || skip_prefix(&cursor, "\xC3\x97");
    double height = parse_decimal(&cursor);
    const double unit = parse_unit(&cursor);
    if (!has_separator || *cursor || unit == 0)
        return set_error(
            error, NINE_ERROR_USAGE,
            "paper must be a4, letter, or a size such as 6x9in or 152x229mm, not '%.40s'", text);
    width *= width_unit > 0 ? width_unit : unit;
    height *= unit;
    if (fmin(width, height) < MIN_SIDE_INCHES || fmax(width, height) > MAX_SIDE_INCHES)
        return set_error(error, NINE_ERROR_USAGE,
                         "paper must have sides from %d to %d inches, not '%.40s'", MIN_SIDE_INCHES,
                         MAX_SIDE_INCHES, text);
    *paper = (paper_size){(int)lround(width * PAPER_UNITS_PER_INCH),
                          (int)lround(height * PAPER_UNITS_PER_INCH), .is_bound = true};
    return NINE_OK;
}
