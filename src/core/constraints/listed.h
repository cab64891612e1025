// Edits of the constraints that a spec lists, for readers and for fixes. In every function,
// `uncertainty` belongs to `spec` and follows the changes of its list; it may be nullptr.
#ifndef NINE_CONSTRAINTS_LISTED_H
#define NINE_CONSTRAINTS_LISTED_H

#include "core/constraints/registry.h"

// Appends a copy of `view`, which must not borrow from `spec`, and sets the flag of its rule. A
// type of distinct digits keeps only the first occurrence of each cell, so a renban may be a closed
// loop. Returns false, with `spec` unchanged, if the list is full.
[[nodiscard]] bool spec_add_constraint(puzzle_spec *spec, const constraint_view *view);

// Adds a cage of `cells`, which must be inside the grid, and sets RULE_KILLER. `sum` is 0 for a
// cage without a sum. The cage is stored in `cage_edges` and `sums` if it has a sum, is connected
// and overlaps no cage there; any other is listed, with `cage_handler`. Returns false, with `spec`
// unchanged, if the list is full.
[[nodiscard]] bool spec_add_cage(puzzle_spec *spec, cell_set cells, int sum);

// Removes the constraint at `index` of the list. The flag of its rule stays set.
void spec_remove_constraint(puzzle_spec *spec, spec_uncertainty *uncertainty, int index);

// As spec_add_constraint(), but first removes the constraints that `view` replaces: those with the
// same site and the same set of cells. This retypes or reverses a constraint, or changes its value.
[[nodiscard]] bool spec_replace_constraint(puzzle_spec *spec, spec_uncertainty *uncertainty,
                                           const constraint_view *view);

// Marks the constraint at `index` of the list as uncertain or as certain.
void spec_set_constraint_uncertainty(const puzzle_spec *spec, spec_uncertainty *uncertainty,
                                     int index, bool is_uncertain);

#endif
