// What the types share whose rule is a binary relation between successive cells.
#ifndef NINE_CONSTRAINTS_RELATION_H
#define NINE_CONSTRAINTS_RELATION_H

#include "core/puzzle/constraint_set.h"
#include "core/puzzle/explanation.h"
#include "core/puzzle/primitive.h"

// The relations that several types have.
digit_relation get_other_digits, get_consecutive_digits, get_nonconsecutive_digits,
    get_ratio_digits;

// Removes the candidates of two cells that `relation` pairs with none of the other cell. Returns
// whether any remain.
bool propagate_pair(digit_relation *relation, int size, digit_set *first, digit_set *second);

// Returns the two cells if both have a digit in `digits` and `relation` does not hold for them.
cell_set find_pair_violation(digit_relation *relation, int size, const uint8_t *digits,
                             int first_cell, int second_cell);

// Implementations of the functions of constraint_handler, which use its `relation`.
cell_set relation_find_violating_cells(const constraint_view *view, int size,
                                       const uint8_t *digits);
bool relation_propagate(const constraint_view *view, int size, digit_set *candidates);
bool relation_decompose(const constraint_view *view, int size, const primitive_sink *sink);

// Appends `format`, whose first two placeholders are {cell}, for the two cells of `view`.
void explain_pair(const constraint_view *view, const char *format, explanation_text *text);

// The initializers of a handler whose rule is only `relation_function`.
#define RELATION_HANDLER_FIELDS(relation_function)                                          \
    .relation = (relation_function), .find_violating_cells = relation_find_violating_cells, \
    .propagate = relation_propagate, .decompose = relation_decompose

// For a handler's `generate`: adds a pair for every two orthogonal neighbors, unless a constraint
// of one of the rules `mark_rules` lies on their edge.
void add_edge_pairs(constraint_set *constraints, const constraint_handler *handler,
                    unsigned mark_rules);

#endif
