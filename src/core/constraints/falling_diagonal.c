// The rule that only the falling diagonal is a unit. diagonal.c has the unit's type.
#include "core/constraints/unit.h"

static void generate_diagonal(constraint_set *constraints)
{
    if (!(constraints->spec.rule_flags & RULE_DIAGONAL))
        add_diagonal(constraints, false);
}

const constraint_handler falling_diagonal_handler = {
    .type_name = "falling-diagonal",
    .description = "The diagonal from the top left to the bottom right contains every digit once.",
    .generate = generate_diagonal,
};
