// Writes the results of proofreading as JSON lines. docs/proofreading.md describes their fields.
#ifndef NINE_PROOFREAD_FINDING_RECORD_H
#define NINE_PROOFREAD_FINDING_RECORD_H

#include "core/base/json_writer.h"
#include "core/proofread/findings.h"

// Writes a line with the type, grids, repair and message of `finding`.
void write_finding_record(json_writer *writer, const book_finding *finding);

// Writes an "unchecked" line with `text`, the result of format_skipped_check().
void write_skipped_check_record(json_writer *writer, const char *text);

#endif
