// Writes a stored record again after its caption or its puzzle has changed.
#ifndef NINE_FORMATS_RECORD_UPDATE_H
#define NINE_FORMATS_RECORD_UPDATE_H

#include "core/base/json_scanner.h"
#include "core/formats/record_writer.h"

// Writes `record` to `stream` as one line, with the fields of `caption`. Unless `corrected_state`
// is nullptr, the fields that depend on the puzzle come from it and from `invalid_cells`, and
// "corrected" is added. All other fields are copied, and their order is preserved. Returns false if
// out of memory.
[[nodiscard]] bool write_updated_record(FILE *stream, json_value record, record_caption caption,
                                        const puzzle_state *corrected_state,
                                        cell_set invalid_cells);

#endif
