// The outputs for programs, with one item on each line. Write errors are left in `stream`.
#ifndef NINE_REPORT_LINE_OUTPUTS_H
#define NINE_REPORT_LINE_OUTPUTS_H

#include "core/report/collection.h"

#include <stdio.h>

// Writes the stored `line` of a record as a line of results.jsonl, updated for corrections and
// repaired captions. `grids` are the items of its page. Returns false if out of memory.
[[nodiscard]] bool write_final_record(page_records grids, const char *line, FILE *stream);

// Returns false if out of memory.
typedef bool table_writer(const grid_collection *collection, FILE *stream);

// Returns the function that writes the file with this `name`, which is FINDINGS_FILE, PUZZLES_FILE,
// TABLE_FILE or MARKS_FILE. Returns nullptr for any other.
table_writer *find_table_writer(const char *name);

#endif
