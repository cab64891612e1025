// What the odd and the even cell share.
#ifndef NINE_CONSTRAINTS_PARITY_H
#define NINE_CONSTRAINTS_PARITY_H

#include "core/puzzle/constraint.h"

// Implementations of the functions of constraint_handler, for `odd_handler` and `even_handler`.
bool parity_propagate(const constraint_view *view, int size, digit_set *candidates);
bool parity_decompose(const constraint_view *view, int size, const primitive_sink *sink);
void parity_explain(const constraint_view *view, int size, const digit_set *candidates,
                    explanation_text *text);

// The initializers that both handlers have.
#define PARITY_HANDLER_FIELDS                                         \
    .site = SITE_CELL, .find_violating_cells = find_infeasible_cells, \
    .propagate = parity_propagate, .decompose = parity_decompose, .explain = parity_explain

#endif
