// The anti-knight rule: cells a knight's move apart differ.
#include "core/constraints/relation.h"
#include "core/constraints/unit.h"

extern const constraint_handler anti_knight_handler;

static const char *get_name(const constraint_view * /*view*/)
{
    return "a pair of cells a knight's move apart";
}

static void generate_pairs(constraint_set *constraints)
{
    for (int row_step = 1; row_step <= 2; row_step++)
        for (int sign = -1; sign <= 1; sign += 2)
            add_offset_pairs(constraints, &anti_knight_handler, row_step, sign * (3 - row_step));
}

static void explain(const constraint_view *view, int /*size*/, const digit_set * /*candidates*/,
                    explanation_text *text)
{
    explain_pair(view, "{cell} and {cell} are a knight's move apart, so they differ.", text);
}

const constraint_handler anti_knight_handler = {
    .type_name = "anti-knight",
    .description = "Cells a knight's move apart differ.",
    .has_distinct_digits = true,
    .relation = get_other_digits,
    .propagate = relation_propagate,
    .decompose = decompose_distinct_digits,
    .get_name = get_name,
    .explain = explain,
    .generate = generate_pairs,
};
