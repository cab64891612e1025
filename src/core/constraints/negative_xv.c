// The rule that every possible X and V is drawn.
#include "core/constraints/relation.h"

extern const constraint_handler negative_xv_handler;

static const char *get_name(const constraint_view * /*view*/)
{
    return "an edge without an X or V";
}

static unsigned get_unrelated_digits(int digit, int /*size*/)
{
    return ~(get_digit_range(10 - digit, 10 - digit) | get_digit_range(5 - digit, 5 - digit));
}

static void generate_pairs(constraint_set *constraints)
{
    add_edge_pairs(constraints, &negative_xv_handler, RULE_XV);
}

static void explain(const constraint_view *view, int /*size*/, const digit_set * /*candidates*/,
                    explanation_text *text)
{
    explain_pair(
        view, "There is no X or V between {cell} and {cell}, so they add up to neither 10 nor 5.",
        text);
}

const constraint_handler negative_xv_handler = {
    .type_name = "negative-xv",
    .description = "Neighbours without an X or V between them add up to neither 10 nor 5.",
    RELATION_HANDLER_FIELDS(get_unrelated_digits),
    .get_name = get_name,
    .explain = explain,
    .generate = generate_pairs,
};
