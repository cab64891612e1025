// What the unit types share. A unit contains every digit once, and its value is its index among the
// units of its type.
#ifndef NINE_CONSTRAINTS_UNIT_H
#define NINE_CONSTRAINTS_UNIT_H

#include "core/puzzle/constraint_set.h"

// The units of a classic puzzle.
extern const constraint_handler row_handler, column_handler, box_handler;

// Appends one of the two main diagonals to the groups of `constraints`.
void add_diagonal(constraint_set *constraints, bool is_rising);

// Implementations of the functions of constraint_handler.
bool unit_is_valid(const constraint_view *view, int size);
void unit_explain(const constraint_view *view, int size, const digit_set *candidates,
                  explanation_text *text);

// Removes the digit of each cell that has only one candidate from the other cells. The solver and
// the techniques have stronger and faster code for groups, so this serves listed constraints only.
bool propagate_distinct_digits(const constraint_view *view, int size, digit_set *candidates);

// Emits only that the digits differ.
bool decompose_distinct_digits(const constraint_view *view, int size, const primitive_sink *sink);

// The initializers that every unit's handler has.
#define UNIT_HANDLER_FIELDS                                 \
    .has_distinct_digits = true, .is_valid = unit_is_valid, \
    .propagate = propagate_distinct_digits, .explain = unit_explain

// The cells of a unit, as runs of `run_length` cells whose indexes are `step` apart. The first run
// starts at `first_cell`, and each further run one row lower.
typedef struct {
    int first_cell, run_length, step;
} unit_layout;

// Appends the unit with the cells of `layout` to the groups of `constraints`.
void add_unit(constraint_set *constraints, const constraint_handler *handler, group_type type,
              unit_layout layout);

// Emits the frame of the grid and the borders between its boxes or regions.
void emit_borders(const constraint_set *constraints, const shape_sink *sink);

#endif
