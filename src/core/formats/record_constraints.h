// Reads and writes constraints as JSON objects, such as {"type": "thermo", "cells": ["r1c1",
// "r1c2"]}.
#ifndef NINE_FORMATS_RECORD_CONSTRAINTS_H
#define NINE_FORMATS_RECORD_CONSTRAINTS_H

#include "core/base/error.h"
#include "core/base/json_scanner.h"
#include "core/base/json_writer.h"
#include "core/puzzle/constraint_set.h"

// Returns the flags of the rules whose constraints are in a record's "constraints".
unsigned get_listed_rule_flags(void);

// Writes `view`, a constraint of a grid with `size` rows, as an object under `key`.
void record_write_constraint(json_writer *writer, const char *key, const constraint_view *view,
                             int size);

// Parses a `list` of cell names or indexes into `cells`. Returns their number, or 0 if one is not
// in a grid of `size` rows, or there are too many.
int parse_cell_list(json_value list, int size, cell_index cells[MAX_CONSTRAINT_LENGTH]);

// Parses a list such as [1, 2, 5] as a VALUE_DIGITS. Returns 0 if it is none.
int parse_value_digits(json_value list);

// Adds `view` to `spec`, and sets the flag of its rule. Returns NINE_ERROR_FORMAT if it is
// malformed, and NINE_ERROR_LIMIT if `spec` is full; the message then has no line number.
[[nodiscard]] nine_error add_parsed_constraint(puzzle_spec *spec, const constraint_view *view,
                                               error_info *error);

// Adds the objects of `list` to `spec`, with the errors of add_parsed_constraint(). Strings in
// `list` name rules, and are skipped.
[[nodiscard]] nine_error parse_record_constraints(json_value list, puzzle_spec *spec,
                                                  error_info *error);

// Marks the constraints of `spec` that equal an object of `list` in `uncertainty`.
void parse_uncertain_constraints(json_value list, const puzzle_spec *spec,
                                 spec_uncertainty *uncertainty);

#endif
