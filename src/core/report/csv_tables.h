// The outputs for spreadsheets. Both return false if out of memory, and leave write errors in
// `stream`.
#ifndef NINE_REPORT_CSV_TABLES_H
#define NINE_REPORT_CSV_TABLES_H

#include "core/report/collection.h"

#include <stdio.h>

// Writes TABLE_FILE: a row for each grid and error.
[[nodiscard]] bool write_results_table(const grid_collection *collection, FILE *stream);

// Writes MARKS_FILE: a row for each of `collection->sheets`.
[[nodiscard]] bool write_marks_table(const grid_collection *collection, FILE *stream);

#endif
