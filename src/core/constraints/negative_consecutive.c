// The rule that every possible bar is drawn.
#include "core/constraints/relation.h"

extern const constraint_handler negative_consecutive_handler;

static const char *get_name(const constraint_view * /*view*/)
{
    return "an edge without a bar";
}

// An edge has room for one mark, so a dot may take the place of a bar.
static void generate_pairs(constraint_set *constraints)
{
    add_edge_pairs(constraints, &negative_consecutive_handler, RULE_CONSECUTIVE | RULE_KROPKI);
}

static void explain(const constraint_view *view, int /*size*/, const digit_set * /*candidates*/,
                    explanation_text *text)
{
    explain_pair(view, "There is no bar between {cell} and {cell}, so they are not consecutive.",
                 text);
}

const constraint_handler negative_consecutive_handler = {
    .type_name = "negative-consecutive",
    .description = "Neighbours without a bar between them do not differ by 1.",
    RELATION_HANDLER_FIELDS(get_nonconsecutive_digits),
    .get_name = get_name,
    .explain = explain,
    .generate = generate_pairs,
};
