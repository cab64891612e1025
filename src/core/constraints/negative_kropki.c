// The rule that every possible kropki dot is drawn.
#include "core/constraints/relation.h"

extern const constraint_handler negative_kropki_handler;

static const char *get_name(const constraint_view * /*view*/)
{
    return "an edge without a dot";
}

static unsigned get_unrelated_digits(int digit, int size)
{
    return ~(get_consecutive_digits(digit, size) | get_ratio_digits(digit, size));
}

// An edge has room for one mark, so a bar may take the place of a white dot.
static void generate_pairs(constraint_set *constraints)
{
    add_edge_pairs(constraints, &negative_kropki_handler, RULE_KROPKI | RULE_CONSECUTIVE);
}

static void explain(const constraint_view *view, int /*size*/, const digit_set * /*candidates*/,
                    explanation_text *text)
{
    explain_pair(view,
                 "There is no dot between {cell} and {cell}, so they are not consecutive, and "
                 "neither is twice the other.",
                 text);
}

const constraint_handler negative_kropki_handler = {
    .type_name = "negative-kropki",
    .description =
        "Neighbours without a dot between them do not differ by 1, and neither is twice the other.",
    RELATION_HANDLER_FIELDS(get_unrelated_digits),
    .get_name = get_name,
    .explain = explain,
    .generate = generate_pairs,
};
