// Writes the fields of a record that describe a puzzle's rules and their uncertain parts.
#ifndef NINE_FORMATS_RECORD_RULES_H
#define NINE_FORMATS_RECORD_RULES_H

#include "core/base/json_writer.h"
#include "core/puzzle/state.h"

// Returns the cells at a drawing that fits no type, or that may be a constraint which was not read.
static inline cell_set get_uncertain_drawings(const spec_uncertainty *uncertainty)
{
    return uncertainty->unknown_drawings | uncertainty->missing_constraints;
}

// Writes "size" and "rules", and then the boxes, regions, cages, constraints and symbols that
// `state` has.
void record_write_rules(json_writer *writer, const puzzle_state *state);

#endif
