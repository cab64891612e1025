// The letter V: the two digits add up to 5.
#include "core/constraints/sum_letter.h"

constexpr int SUM = 5;

static const char *get_name(const constraint_view * /*view*/)
{
    return "a V";
}

static unsigned get_complement(int digit, int /*size*/)
{
    return get_digit_range(SUM - digit, SUM - digit);
}

const constraint_handler v_handler = {
    .type_name = "v",
    .description = "The digits beside a V add up to 5.",
    SUM_LETTER_HANDLER_FIELDS(get_complement),
    .get_name = get_name,
};
