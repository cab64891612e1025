// The letter X: the two digits add up to 10.
#include "core/constraints/sum_letter.h"

constexpr int SUM = 10;

static const char *get_name(const constraint_view * /*view*/)
{
    return "an X";
}

static unsigned get_complement(int digit, int /*size*/)
{
    return get_digit_range(SUM - digit, SUM - digit);
}

const constraint_handler x_handler = {
    .type_name = "x",
    .description = "The digits beside an X add up to 10.",
    SUM_LETTER_HANDLER_FIELDS(get_complement),
    .get_name = get_name,
};
