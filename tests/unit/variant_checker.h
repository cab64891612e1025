// Random constraints of every listed type, and a checker that shares no code with their handlers.
#ifndef NINE_TESTS_VARIANT_CHECKER_H
#define NINE_TESTS_VARIANT_CHECKER_H

#include "core/constraints/listed.h"
#include "puzzles.h"

constexpr int LISTED_TYPE_COUNT = 17;
extern const constraint_handler *const LISTED_TYPES[LISTED_TYPE_COUNT];

// Returns whether `digits`, one for each cell of `view` in its order, satisfy its rule.
bool check_constraint(const constraint_view *view, int size, const int *digits);

// Returns a valid constraint of `handler` at a random site, which borrows `cells`. If `solution` is
// not nullptr, the value is one that it satisfies. A path may repeat cells.
constraint_view make_random_constraint(uint64_t *seed, const constraint_handler *handler, int size,
                                       const digit_board *solution, cell_index cells[MAX_SIZE]);

// Adds a random constraint of `handler` that `solution` satisfies, if a few attempts find one.
void add_satisfied_constraint(uint64_t *seed, const constraint_handler *handler,
                              const digit_board *solution, puzzle_spec *spec);

#endif
