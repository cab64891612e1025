// Parses a record that ninesight wrote, with the results that parse_record() ignores: the status,
// the solution, the uncertain cells and the recognition details. It accepts every release's
// records.
#ifndef NINE_FORMATS_RECORD_RESULT_H
#define NINE_FORMATS_RECORD_RESULT_H

#include "core/formats/record_reader.h"
#include "core/formats/record_writer.h"

// Parses `record` into `state` without solving it again. `state->constraints` points to
// `classic_constraints`, or else to `constraints`, which this function then fills. The spec's
// `puzzle_givens` are left empty. Returns nullptr, or a static description of the malformed field.
const char *parse_record_state(json_value record, puzzle_state *state, constraint_set *constraints);

// Parses "cells" into `cells`, and zeroes the items that it lacks. Returns false if `record` has no
// "cells", which means that its puzzle came from a text.
bool parse_record_cells(json_value record, record_cell cells[MAX_CELLS]);

// Returns the number under `key`, or 0 if there is none. The locale must have a decimal point.
double record_get_number(json_value record, const char *key);

// Returns the cells that the list under `key` names, in a grid of `size` x `size` cells.
cell_set record_get_cells(json_value record, const char *key, int size);

// Returns whether the value under `key` is true.
bool record_get_boolean(json_value record, const char *key);

// Sets `*text` to an unescaped copy of the string under `key`, which the caller frees, or to
// nullptr if that is absent or empty. Returns false if out of memory.
[[nodiscard]] bool record_duplicate_string(json_value record, const char *key, char **text);

// Returns whether `record` has the status "no-grid".
bool record_is_no_grid(json_value record);

#endif
