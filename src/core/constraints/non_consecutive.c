// The non-consecutive rule: orthogonal neighbors are not consecutive.
#include "core/constraints/relation.h"

extern const constraint_handler non_consecutive_handler;

static const char *get_name(const constraint_view * /*view*/)
{
    return "a pair of non-consecutive neighbours";
}

static void generate_pairs(constraint_set *constraints)
{
    add_edge_pairs(constraints, &non_consecutive_handler, 0);
}

static void explain(const constraint_view *view, int /*size*/, const digit_set * /*candidates*/,
                    explanation_text *text)
{
    explain_pair(view, "{cell} and {cell} are neighbours, so they are not consecutive.", text);
}

const constraint_handler non_consecutive_handler = {
    .type_name = "non-consecutive",
    .description = "Orthogonal neighbours do not differ by 1.",
    RELATION_HANDLER_FIELDS(get_nonconsecutive_digits),
    .get_name = get_name,
    .explain = explain,
    .generate = generate_pairs,
};
