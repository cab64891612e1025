// REPORT_FILE: a single HTML file without scripts or external resources.
#ifndef NINE_REPORT_REPORT_H
#define NINE_REPORT_REPORT_H

#include "core/report/collection.h"
#include "core/report/crop_source.h"

// Returns false if out of memory. Write errors are left in `stream`.
[[nodiscard]] bool write_report(const grid_collection *collection, crop_source crops, FILE *stream);

#endif
