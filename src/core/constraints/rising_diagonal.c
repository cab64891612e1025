// The rule that only the rising diagonal is a unit. diagonal.c has the unit's type.
#include "core/constraints/unit.h"

static void generate_diagonal(constraint_set *constraints)
{
    if (!(constraints->spec.rule_flags & RULE_DIAGONAL))
        add_diagonal(constraints, true);
}

const constraint_handler rising_diagonal_handler = {
    .type_name = "rising-diagonal",
    .description = "The diagonal from the bottom left to the top right contains every digit once.",
    .generate = generate_diagonal,
};
