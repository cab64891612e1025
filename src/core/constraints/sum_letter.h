// What the letters X and V share: a Roman numeral on an edge is the sum of the two digits.
#ifndef NINE_CONSTRAINTS_SUM_LETTER_H
#define NINE_CONSTRAINTS_SUM_LETTER_H

#include "core/constraints/relation.h"

// Implementations of the functions of constraint_handler. They take the sum from its `relation`,
// and the letter from its `type_name`.
bool sum_letter_decompose(const constraint_view *view, int size, const primitive_sink *sink);
void sum_letter_explain(const constraint_view *view, int size, const digit_set *candidates,
                        explanation_text *text);
void sum_letter_emit_shapes(const constraint_view *view, const constraint_set *constraints,
                            const shape_sink *sink);

// The initializers of a handler whose `complement_function` gives the digit that completes the sum.
#define SUM_LETTER_HANDLER_FIELDS(complement_function)                                      \
    .site = SITE_EDGE, .relation = (complement_function),                                   \
    .find_violating_cells = relation_find_violating_cells, .propagate = relation_propagate, \
    .decompose = sum_letter_decompose, .explain = sum_letter_explain,                       \
    .emit_shapes = sum_letter_emit_shapes

#endif
